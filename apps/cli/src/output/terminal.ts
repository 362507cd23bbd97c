/** Controls, and the marks that reorder or break a line. Any of them can make text show what it does not say. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text that a terminal shows as one line and never obeys. Applied to JSON, it leaves the value as it was. */
export function neutralize(text: string): string {
  return text.replace(UNSAFE, escaped);
}

/** Someone's words, set off so that no line of them can pass for the command's own. */
export function quoted(text: string, indent = ""): string[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => `${indent}│ ${line.replaceAll("\t", "    ")}`.trimEnd());
}

/** Rows with their columns lined up. */
export function table(rows: readonly (readonly string[])[], indent = ""): string[] {
  const widthOf = (column: number): number =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = (rows[0] ?? []).map((_, column) => widthOf(column));
  return rows.map(
    (row) =>
      indent +
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
  );
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}

/** All that a command prints goes through here, so nothing reaches the terminal as it came. */
export type Output = {
  isJson: boolean;
  /** The command's answer: `json` under `--json`, and else `lines`. */
  result(json: unknown, lines: readonly string[]): void;
  /** Part of a long answer. Under `--json` it goes to standard error. */
  say(...lines: string[]): void;
  progress(message: string): void;
  fail(error: { code: string; message: string }): void;
};

export function createOutput(isJson: boolean): Output {
  const write = (stream: NodeJS.WriteStream, lines: readonly string[]): void =>
    void stream.write(lines.map((line) => `${neutralize(line)}\n`).join(""));
  const asJson = (value: unknown): string[] => [
    JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? item.toString() : item)),
  ];
  return {
    isJson,
    result: (json, lines) => write(process.stdout, isJson ? asJson(json) : lines),
    say: (...lines) => write(isJson ? process.stderr : process.stdout, lines),
    progress: (message) => write(process.stderr, [message]),
    fail: ({ code, message }) =>
      isJson ? write(process.stdout, asJson({ error: { code, message } })) : write(process.stderr, [message]),
  };
}
