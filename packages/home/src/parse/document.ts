import { existsSync, readFileSync } from "node:fs";
import { invalidInput, isQuorateError, QuorateError } from "@quorate/protocol";
import {
  type Document,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type YAMLError,
} from "yaml";

export type Path = readonly PropertyKey[];

/** A YAML or JSON file in which every scalar is the text that was typed. */
export type SourceDocument = {
  value: unknown;
  /** The value at `path` as JSON would have it: a bare number, `true` or `false` is no longer text. */
  jsonAt(path: Path): unknown;
  /** An error that names the file, and the line of `path`. */
  errorAt(path: Path, message: string): QuorateError;
  /** Runs `read`, and places any fault that it finds with the input at `path`. */
  at<Value>(path: Path, read: () => Value | Promise<Value>): Promise<Value>;
};

export function readText(file: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    // Most commands take an agent's name, so it is often typed where its file is wanted.
    if (code === "ENOENT" && existsSync(`${file}.yaml`))
      throw invalidInput(`${file} does not exist. Did you mean ${file}.yaml?`);
    throw invalidInput(
      `${file} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}. Check the path.`,
    );
  }
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw invalidInput(`${file} is not Unicode text. Save it as UTF-8.`);
  }
}

/** Where the deepest part of `path` that the document has begins. For a key, that is the key itself. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const item = isSeq(node) ? node.items[Number(step)] : undefined;
    const start = ((pair?.key ?? item) as { range?: number[] } | undefined)?.range?.[0];
    if (start === undefined) break;
    offset = start;
    node = pair ? pair.value : item;
  }
  return offset;
}

/** The parser's own words, unless the line shows a slip that they would not point to. */
function explain({ code, message }: YAMLError, line: string): string {
  if (code === "MULTIPLE_DOCS") return "A second document starts here. Give each agent its own file.";
  if (line.startsWith("```")) return "This is a Markdown fence. Remove it, and the one that closes it.";
  if (/^\s*\/[/*]/.test(line)) return "This kind of comment is not JSON or YAML. Start it with # instead.";
  if (/(^|[:-])\s*\u00a0/.test(line)) return "The line has a no-break space. Replace it with a plain one.";
  return `${message}. Check the indentation, and put text that has ": " in it in quotes.`;
}

/** A scalar that would not survive as a number, such as an address or an amount in wei, stays text. */
function toTyped(document: Document): unknown {
  const typed = document.clone();
  visit(typed, {
    Scalar(key, node) {
      const text = node.source ?? "";
      if (key === "key" || node.type !== "PLAIN") return;
      const isNumber = /^-?\d{1,15}(\.\d{1,15})?$/.test(text);
      node.value = isNumber ? Number(text) : /^(true|false)$/.test(text) ? text === "true" : text;
    },
  });
  return typed.toJS();
}

export function readDocument(file: string): SourceDocument {
  const text = readText(file);
  const lineCounter = new LineCounter();
  // The failsafe schema keeps an unquoted address or amount from becoming a rounded number.
  const document = parseDocument(readText(file).replace(/\r\n?/g, "\n"), {
    schema: "failsafe",
    lineCounter,
    prettyErrors: false,
    stringKeys: true,
  });
  const place = (offset: number): string => `${file}, line ${lineCounter.linePos(offset).line}`;

  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const line = text.split("\n")[lineCounter.linePos(fault.pos[0]).line - 1] ?? "";
    throw invalidInput(`${place(fault.pos[0])}: ${explain(fault, line)}`);
  }
  visit(document, {
    // A null is a blank, and never the word.
    Scalar(key, node) {
      if (key !== "key" && node.type === "PLAIN" && /^(null|Null|NULL|~)$/.test(node.source ?? ""))
        node.value = "";
    },
  });
  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    throw invalidInput(
      `${file}: ${(error as Error).message}. Fix the alias, or put text that starts with * in quotes.`,
    );
  }

  const errorAt = (path: Path, message: string, code: QuorateError["code"] = "invalid_input"): QuorateError =>
    new QuorateError(code, `${place(offsetOf(document, path))}: ${message}`);
  return {
    value,
    jsonAt: (path) => path.reduce((parent, step) => Object(parent)[step], toTyped(document)),
    errorAt,
    async at(path, read) {
      try {
        return await read();
      } catch (error) {
        throw isQuorateError(error, "invalid_input", "not_found")
          ? errorAt(path, error.message, error.code)
          : error;
      }
    },
  };
}
