import { fromBytes } from "./bytes.ts";
import { Fault, placed, TemplateError } from "./errors.ts";
import { bareNil, type FunctionName, functionFor, notAFunction } from "./functions.ts";
import { Scope } from "./scope.ts";
import {
  fieldOf,
  integer,
  itemsOf,
  keysOf,
  type Shapes,
  scalar,
  stepsOf,
  turn,
  union,
  unknownField,
} from "./shapes.ts";
import { parseTemplate } from "./syntax/parse.ts";
import type { Command, Control, Node, Operand, Pipeline } from "./syntax/tree.ts";
import { integerOf } from "./values.ts";

const MOST_PASSES = 16;

/** `literal` is there for text that the template spells out, since `index` can use it as a field's name. */
type Argument = { at: number; shapes: Shapes; literal?: string };

type Variable = { shapes: Shapes };

/**
 * Refuses, with a `TemplateError`, a template that has a syntax error, uses anything unsupported, or names a
 * field that a turn's data does not have. It needs no data, and checks every branch.
 */
export function checkTemplate(source: string): void {
  const nodes = parseTemplate(source);
  const scope = new Scope<Variable>();
  // A loop can carry an assignment back to an earlier line. So variables gather their shapes over several
  // passes, and only the pass in which none grows can tell that a field is unknown.
  const declared = new Map<Pipeline, Variable[]>();
  let hasGrown = false;
  let firstFault: { at: number; fault: () => Fault } | undefined;
  let blamed = 0;

  function nonEmpty(shapes: Shapes, at: number, fault: () => Fault): Shapes {
    if (shapes.size === 0) firstFault ??= { at, fault };
    return shapes;
  }

  function readField(shapes: Shapes, { at, name }: { at: number; name: string }): Shapes {
    return nonEmpty(fieldOf(shapes, name), at, () => unknownField(shapes, name));
  }

  function readIndex(shapes: Shapes, { at, literal }: Argument): Shapes {
    if (literal !== undefined) return readField(shapes, { at, name: literal });
    return nonEmpty(itemsOf(shapes), at, () => new Fault("Cannot index an integer. Remove this index."));
  }

  function call(head: Operand & { name: FunctionName }, args: Argument[]): Shapes {
    blamed = head.at;
    functionFor(head.name, args.length);
    const first = args[0]?.shapes ?? scalar;
    if (head.name === "and" || head.name === "or") return union(args.map(({ shapes }) => shapes));
    if (head.name === "index") return args.slice(1).reduce(readIndex, first);
    if (head.name === "slice") return first;
    return head.name === "len" ? integer : scalar;
  }

  function checkTerm(term: Operand, dot: Shapes): Shapes {
    blamed = term.at;
    switch (term.kind) {
      case "dot":
        return dot;
      case "literal":
        return integerOf(term.value) === undefined ? scalar : integer;
      case "variable":
        return scope.find(term.name).shapes;
      case "function":
        return call(term, []);
      case "group":
        return checkCommands(term.pipeline, dot, true);
    }
  }

  function checkOperand(operand: Operand, dot: Shapes): Argument {
    const shapes = operand.fields.reduce(readField, checkTerm(operand, dot));
    const value = operand.kind === "literal" ? operand.value : undefined;
    return { at: operand.at, shapes, literal: typeof value === "string" ? fromBytes(value) : undefined };
  }

  function checkCommand({ head, args }: Command, piped: Argument[], dot: Shapes): Argument {
    if (head.kind === "function" && head.fields.length === 0)
      return { at: head.at, shapes: call(head, [...args.map((arg) => checkOperand(arg, dot)), ...piped]) };
    blamed = head.at;
    if (head.kind === "literal" && head.value === undefined) throw bareNil();
    if (args.length + piped.length > 0) throw notAFunction();
    return checkOperand(head, dot);
  }

  function checkCommands(pipeline: Pipeline, dot: Shapes, binds: boolean): Shapes {
    let piped: Argument[] = [];
    for (const command of pipeline.commands) piped = [checkCommand(command, piped, dot)];
    const shapes = piped[0]?.shapes ?? scalar;
    if (binds) bind(pipeline, [shapes]);
    return shapes;
  }

  function bind(pipeline: Pipeline, values: Shapes[], isFresh = !pipeline.assigns): void {
    blamed = pipeline.at;
    const variables = declared.get(pipeline) ?? [];
    declared.set(pipeline, variables);
    for (const [i, name] of pipeline.variables.entries()) {
      const shapes = values[i] ?? scalar;
      variables[i] ??= { shapes };
      if (isFresh) scope.declare(name, variables[i]);
      const variable = scope.find(name);
      const before = variable.shapes.size;
      variable.shapes = union([variable.shapes, shapes]);
      hasGrown ||= variable.shapes.size > before;
    }
  }

  function checkRange({ pipeline, body, otherwise }: Control, dot: Shapes): void {
    const shapes = checkCommands(pipeline, dot, false);
    const notIterable = (): Fault =>
      new Fault("Cannot range over this value. Use a list, a map or an integer.");
    const items = nonEmpty(stepsOf(shapes), pipeline.at, notIterable);
    bind(pipeline, pipeline.variables.length === 2 ? [keysOf(shapes), items] : [items]);
    checkNodes(body, items);
    checkNodes(otherwise, dot);
  }

  function checkBranch({ kind, pipeline, body, otherwise }: Control, dot: Shapes): void {
    const shapes = checkCommands(pipeline, dot, true);
    checkNodes(body, kind === "with" ? shapes : dot);
    checkNodes(otherwise, dot);
  }

  function checkNodes(list: Node[], dot: Shapes): void {
    const own = new Set<string>();
    scope.block(() => {
      for (const node of list) {
        if ("body" in node) scope.block(() => (node.kind === "range" ? checkRange : checkBranch)(node, dot));
        if (node.kind !== "action") continue;
        const { variables, assigns } = node.pipeline;
        // In the block that declared a variable, an assignment is sure to replace what it held.
        const isFresh = !assigns || variables.every((name) => own.has(name));
        bind(node.pipeline, [checkCommands(node.pipeline, dot, false)], isFresh);
        if (isFresh) for (const name of variables) own.add(name);
      }
    });
  }

  function checkAll(): void {
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      hasGrown = false;
      firstFault = undefined;
      checkNodes(nodes, turn);
      if (!hasGrown) return;
    }
    throw new Fault(
      "The template assigns too many variables to each other to be checked. Use fewer variables.",
    );
  }

  scope.declare("$", { shapes: turn });
  placed(source, () => blamed, checkAll);
  if (firstFault) throw new TemplateError(source, firstFault.at, firstFault.fault().message);
}
