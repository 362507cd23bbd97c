import { createInterface } from "node:readline";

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
  /** Asks for a yes or a no. It is there only if a person is at a terminal. */
  ask?(question: string): Promise<boolean>;
  /** Likewise for a line of text. */
  prompt?(question: string): Promise<string>;
  /** Makes the exit code 1, and prints `error` if the result has not said it all. */
  fail(error?: { code: string; message: string }): void;
};

type Stream = { write(text: string): unknown; isTTY?: boolean };

/** The part of a process that a command answers through. */
export type Terminal = {
  stdin?: Keyboard;
  stdout: Stream;
  stderr: Stream;
  exitCode?: number | string | null | undefined;
};

type Keyboard = NodeJS.ReadableStream & { isTTY?: boolean };

async function readLine(input: Keyboard): Promise<string> {
  const lines = createInterface({ input, terminal: false });
  const { value = "" } = input.readable ? await lines[Symbol.asyncIterator]().next() : {};
  lines.close();
  return value.trim();
}

export function createOutput(isJson: boolean, terminal: Terminal): Output {
  const { stdout, stderr } = terminal;
  // A script that captures the output is never asked, even if it was started from a terminal.
  const keyboard = stdout.isTTY && stderr.isTTY ? terminal.stdin : undefined;
  const write = (stream: Stream, lines: readonly string[]): void =>
    void stream.write(lines.map((line) => `${neutralize(line)}\n`).join(""));
  const asJson = (value: unknown): string[] => [
    JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? item.toString() : item)),
  ];
  return {
    isJson,
    result: (json, lines) => write(stdout, isJson ? asJson(json) : lines),
    say: (...lines) => write(isJson ? stderr : stdout, lines),
    progress: (message) => write(stderr, [message]),
    ...(keyboard?.isTTY && {
      async ask(question: string) {
        stderr.write(`${neutralize(question)} [y/N] `);
        return /^y(es)?$/i.test(await readLine(keyboard));
      },
      prompt(question: string) {
        stderr.write(`${neutralize(question)} `);
        return readLine(keyboard);
      },
    }),
    fail(error) {
      terminal.exitCode = 1;
      if (!error) return;
      if (isJson) write(stdout, asJson({ error }));
      else write(stderr, [error.message]);
    },
  };
}
