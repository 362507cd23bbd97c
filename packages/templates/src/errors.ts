import { type ErrorCode, QuorateError } from "@quorate/protocol";

const EXCERPT_LENGTH = 40;

/** A fault in a template, at a line and a column that both count from 1. */
export class TemplateError extends QuorateError {
  readonly line: number;
  readonly column: number;

  constructor(source: string, offset: number, message: string, code: ErrorCode = "invalid_input") {
    const lines = source.slice(0, offset).split("\n");
    const column = [...(lines.at(-1) ?? "")].length + 1;
    super(code, `Line ${lines.length}, column ${column}: ${message}`);
    this.line = lines.length;
    this.column = column;
  }
}

/** Thrown by code that cannot know its place in the template. {@link placed} gives it one. */
export class Fault extends QuorateError {
  constructor(message: string, code: ErrorCode = "invalid_input") {
    super(code, message);
  }
}

/** Runs `work`, and reports a {@link Fault} at the offset that it had reached. */
export function placed<Result>(source: string, offset: () => number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? new TemplateError(source, offset(), error.message, error.code) : error;
  }
}

/** A piece of a template, short enough for a one-line message. */
export function excerpt(text: string): string {
  const short = text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
  return JSON.stringify(short).replace(/[\p{C}\u2028\u2029]/gu, "\ufffd");
}
