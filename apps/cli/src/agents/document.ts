import { readFileSync } from "node:fs";
import { isQuorateError, QuorateError } from "@quorate/protocol";
import { type Document, isMap, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { invalid } from "../input/invalid.ts";

export type Path = readonly PropertyKey[];

/** A YAML or JSON file in which every scalar is the text that was typed. */
export type SourceDocument = {
  value: unknown;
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
    throw invalid(
      `${file} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}. Check the path.`,
    );
  }
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw invalid(`${file} is not Unicode text. Save it as UTF-8.`);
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

export function readDocument(file: string): SourceDocument {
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
    const problem = fault.code === "MULTIPLE_DOCS" ? "A second document starts here" : fault.message;
    throw invalid(
      `${place(fault.pos[0])}: ${problem}. Mend the YAML there; text with ": " in it needs quotes.`,
    );
  }
  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    throw invalid(
      `${file}: ${(error as Error).message}. Mend the alias, or put text that starts with * in quotes.`,
    );
  }

  const errorAt = (path: Path, message: string, code: QuorateError["code"] = "invalid_input"): QuorateError =>
    new QuorateError(code, `${place(offsetOf(document, path))}: ${message}`);
  return {
    value,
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
