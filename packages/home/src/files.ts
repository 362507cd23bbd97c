import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { QuorateError, readJson, toJson } from "@quorate/protocol";
import { z } from "zod";

/** Where everything in a home lives. */
export const paths = {
  /** The deployment, the RPC's URL, and what agent files get by default. */
  network: (home: string): string => join(home, "network.json"),
  /** The home's keys, each bound to its deployment. */
  keys: (home: string): string => join(home, "keys"),
  key: (home: string, name: string): string => join(paths.keys(home), `${name}.json`),
  /** Its committers' shares of their committees' keys. A share cannot be made again. */
  shares: (home: string): string => join(home, "shares"),
  share: (home: string, name: string): string => join(paths.shares(home), `${name}.json`),
  /** The folders that it serves as sources. */
  sources: (home: string): string => join(home, "sources.json"),
  triggers: (home: string, definitionHash: string): string =>
    join(home, "triggers", `${definitionHash}.json`),
  /** The hash of the policy that an agent file last set, by which `agent update` notices a change from elsewhere. */
  policies: (home: string): string => join(home, "policies"),
  policy: (home: string, name: string): string => join(paths.policies(home), `${name}.json`),
  /** Its webhooks, with their secrets. */
  webhooks: (home: string): string => join(home, "webhooks.json"),
  /** The bearer token for Chat Completions and A2A. Delete the file to end the token. */
  chatToken: (home: string): string => join(home, "chat-token"),
  /** Each role's SQLite store, and the local network's chain. They are not encrypted. */
  data: (home: string): string => join(home, "data"),
  store: (home: string, name: string): string => join(paths.data(home), `${name}.sqlite`),
  chain: (home: string): string => join(paths.data(home), "chain.sqlite"),
  lock: (home: string, name: string): string => join(home, "locks", name),
  lastBlock: (home: string): string => join(home, "last-block"),
  /** The local network's log, as JSON lines. */
  log: (home: string): string => join(home, "dev.log"),
  // Exists only while the local network is first being set up.
  unfinished: (home: string): string => join(home, "unfinished.json"),
};

/** A path as one word of a command that a person will paste into a shell. */
export function shellPath(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

export function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const message = `The folder ${path} cannot be made (${code}). Choose another with --home.`;
    throw new QuorateError("invalid_input", message, { cause });
  }
}

/** Writes JSON that only its owner can read. After a crash the file is whole, old or new. */
export function writePrivateJson(path: string, value: unknown): void {
  makePrivateFolder(dirname(path));
  const partial = `${path}.${randomUUID()}.partial`;
  writeFileSync(partial, `${JSON.stringify(toJson(value), null, 2)}\n`, { mode: 0o600, flush: true });
  renameSync(partial, path);
}

const LaterVersion = z.object({ version: z.int().min(2) });

/** Reads one of a home's files, or gives `undefined` if it is absent. Errors never quote it: it may be a key. */
export function readHomeJson<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): z.output<Schema> | undefined {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    throw new QuorateError("forbidden", `${path} cannot be read (${code}). Check who owns it.`, { cause });
  }
  const value = readJson(schema, text);
  if (value !== undefined) return value;
  throw readJson(LaterVersion, text)
    ? new QuorateError("unsupported_version", `${path} is from a later version of Quorate. Upgrade Quorate.`)
    : damaged(path);
}

export function damaged(path: string): QuorateError {
  return new QuorateError(
    "corrupt",
    `${path} is missing or damaged. Restore it from a backup, or start afresh with another --home.`,
  );
}
