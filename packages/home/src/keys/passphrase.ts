import { closeSync, openSync, readFileSync, readSync, writeSync } from "node:fs";
import { invalidInput, QuorateError } from "@quorate/protocol";

// A passphrase is never an argument, which every user of the machine could read.

const SHORTEST = 8;
const [INTERRUPT, END_OF_FILE, ERASE_LINE] = [3, 4, 21];
const ERASE = [8, 127];
const ENTER = [10, 13];

export const HOW_TO_GIVE = "Set QUORATE_PASSPHRASE_FILE or QUORATE_PASSPHRASE, or run this in a terminal.";

/** What was typed, or read from a file. The environment's passphrase is not kept, since it can be read again. */
let typed: string | undefined;

/** The passphrase that is known without asking. */
export function givenPassphrase(): string | undefined {
  const { QUORATE_PASSPHRASE_FILE: file, QUORATE_PASSPHRASE: text } = process.env;
  if (typed !== undefined || !file) return typed ?? (text || undefined);
  try {
    // Kept, since the file may be a pipe that gives it once.
    typed = readFileSync(file, "utf8").replace(/\r?\n$/, "");
    return typed;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw invalidInput(
      `The file that QUORATE_PASSPHRASE_FILE names cannot be read (${code}). Check the path.`,
    );
  }
}

/** The passphrase that opens `what`. It is asked for at most once. */
export function requirePassphrase(what: string): string {
  const given = givenPassphrase();
  if (given !== undefined) return given;
  typed = ask(`Passphrase for ${what}: `);
  if (typed !== undefined) return typed;
  throw new QuorateError("unauthenticated", `A passphrase is needed to open ${what}. ${HOW_TO_GIVE}`);
}

/** A passphrase to protect `what` with, or nothing if none is given or typed. */
export function choosePassphrase(what: string): string | undefined {
  const given = givenPassphrase();
  const passphrase = given ?? (ask(`Choose a passphrase for ${what}: `) || undefined);
  if (passphrase === undefined) return undefined;
  if (passphrase.length < SHORTEST) {
    throw invalidInput(`The passphrase is too short. Choose one of at least ${SHORTEST} characters.`);
  }
  if (given !== undefined) return given;
  if (ask("Type it again: ") !== passphrase) {
    throw invalidInput("The two passphrases differ. Run the command again.");
  }
  typed = passphrase;
  return passphrase;
}

/** Blocks until a line is typed, unseen. It lets a key be opened at the moment when it is first needed. */
function ask(question: string): string | undefined {
  if (!process.stdin.isTTY || !process.stderr.isTTY) return undefined;
  const terminal = openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r");
  process.stdin.setRawMode(true);
  try {
    writeSync(process.stderr.fd, question);
    let line = Buffer.alloc(0);
    for (const key = Buffer.alloc(1); readSync(terminal, key) === 1; ) {
      const byte = key.readUInt8();
      if (ENTER.includes(byte)) return line.toString();
      if (byte === INTERRUPT || byte === END_OF_FILE) break;
      if (byte === ERASE_LINE) line = Buffer.alloc(0);
      else if (ERASE.includes(byte)) line = Buffer.from([...line.toString()].slice(0, -1).join(""));
      else line = Buffer.concat([line, key]);
    }
    throw invalidInput("No passphrase was typed. Run the command again.");
  } finally {
    process.stdin.setRawMode(false);
    closeSync(terminal);
    writeSync(process.stderr.fd, "\n");
  }
}
