import type { FunctionName } from "../functions.ts";
import type { Value } from "../values.ts";

// `at` is an offset into the source.

export type Term =
  | { kind: "dot" }
  | { kind: "literal"; value: Value }
  | { kind: "variable"; name: string }
  | { kind: "function"; name: FunctionName }
  | { kind: "group"; pipeline: Pipeline };

/** `key` is the name as a map holds it, in bytes. */
export type Field = { at: number; name: string; key: string };

/** A term and the fields that follow it. `.A.B` is the dot and two fields. */
export type Operand = Term & { at: number; fields: Field[] };

/** One stage of a pipeline. Unless it is the first, the stage before gives it one more argument. */
export type Command = { head: Operand; args: Operand[] };

export type Pipeline = {
  at: number;
  /** Declared with `:=`, or assigned with `=`. Only `range` can have two. */
  variables: string[];
  assigns: boolean;
  commands: Command[];
};

export type Control = {
  kind: "if" | "with" | "range";
  at: number;
  pipeline: Pipeline;
  body: Node[];
  otherwise: Node[];
};

export type Node =
  | { kind: "text"; at: number; bytes: string }
  | { kind: "action"; at: number; pipeline: Pipeline }
  | { kind: "break" | "continue"; at: number }
  | Control;
