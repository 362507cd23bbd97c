import { hash } from "node:crypto";
import { extname } from "node:path";
import { notRead } from "@quorate/bills";
import {
  type Listing,
  MAX_BILL_FILES,
  MAX_LEFT_OUT,
  MAX_LISTED_MESSAGES,
  MAX_READING_LENGTH,
  messageNameOf,
  type Observation,
  type Reading,
  type SourceQuery,
  sourceFailures,
} from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { type Address, type Hash, keccak256, zeroHash } from "viem";
import { type Folder, listFolder, readMessage } from "./folder.ts";
import type { File } from "./formats/extract.ts";
import { contentOf, tableOf } from "./text.ts";

/** A folder that this server serves, to the agents that `owner` has granted it. */
export type Source = { id: string; owner: Address; folder: string };

/** `original` is the hash of the file that the text came from, or zero. */
export type Answer = { observation: Observation; original: Hash };

type Stamp = Pick<Reading, "observed_at" | "permission_scope">;
type Failure = { failure: keyof typeof sourceFailures };

type Message = { text: string; attachments?: Hash[]; original: Hash };

const CACHED_CHARACTERS = 32_000_000;
const RETRY_MS = 30_000;

/** By a file's content, so that nothing is parsed twice. Executors that ask for a file at once share one parse. */
const parsed = new LRUCache<string, Message | Failure, File>({
  maxSize: CACHED_CHARACTERS,
  sizeCalculation: (message) => 1_000 + ("text" in message ? message.text.length : 0),
  ignoreFetchAbort: true,
  async fetchMethod(_key, _stale, { context, options }) {
    const message = await parse(context);
    // The parser may only have run out of time on a busy machine.
    if ("failure" in message) options.ttl = RETRY_MS;
    return message;
  },
});

export function failed({ failure }: Failure): Answer {
  return { observation: sourceFailures[failure], original: zeroHash };
}

/** Answers a query that is already known to be permitted, from the folder as it is now. */
export async function answer(source: Source, query: SourceQuery, stamp: Stamp): Promise<Answer> {
  const succeeded = (output: Reading | Listing, original: Hash = zeroHash): Answer => ({
    observation: { ok: true, output },
    original,
  });
  const folder = await listFolder(source.folder).catch(() => undefined);
  if (!folder) return failed({ failure: "closed" });
  const { names } = folder;

  if (query.kind === "list") {
    const { after } = query;
    const start =
      after === undefined ? 0 : names.findLastIndex((name) => `${source.id}/${name}` <= after) + 1;
    const end = start + MAX_LISTED_MESSAGES;
    const page = {
      message_ids: names.slice(start, end).map((name) => `${source.id}/${name}`),
      more: names.length > end,
    };
    return succeeded({ source_id: source.id, ...stamp, ...page, ...(start === 0 && leftOutOf(folder)) });
  }

  if (query.kind === "read" && messageNameOf(query.id) === "") {
    const whole = await readAll(source, names);
    return "failure" in whole
      ? failed(whole)
      : succeeded({ source_id: source.id, ...stamp, ...whole, ...leftOutOf(folder) });
  }

  const name = folder.pick(messageNameOf(query.id));
  if (name === undefined) return failed({ failure: "missing" });
  const message = await (query.kind === "table" ? readRows : readOne)(source, name);
  if ("failure" in message) return failed(message);
  const { original, ...content } = message;
  return succeeded({ source_id: `${source.id}/${name}`, ...stamp, ...content }, original);
}

async function readOne({ folder }: Source, name: string): Promise<Message | Failure> {
  const bytes = await readMessage(folder, name).catch(() => null);
  if (!bytes) return { failure: bytes === null ? "unreadable" : "tooLong" };
  const key = `${hash("sha256", bytes)}${extname(name)}`;
  return parsed.forceFetch(key, { context: { name, bytes } });
}

async function readRows({ folder }: Source, name: string): Promise<Message | Failure> {
  const bytes = await readMessage(folder, name).catch(() => null);
  if (!bytes) return { failure: bytes === null ? "unreadable" : "tooLong" };
  const table = await tableOf({ name, bytes });
  if (!table) return { failure: "unreadable" };
  const text = JSON.stringify(table);
  return text.length > MAX_READING_LENGTH ? { failure: "tooLong" } : { text, original: keccak256(bytes) };
}

async function parse(file: File): Promise<Message | Failure> {
  const content = await contentOf(file);
  if (!content) return { failure: "unreadable" };
  if (content.text.length > MAX_READING_LENGTH) return { failure: "tooLong" };
  const attachments = [...new Set(content.attachments)].slice(0, MAX_BILL_FILES - 1);
  return {
    text: content.text,
    original: keccak256(file.bytes),
    ...(attachments.length > 0 && { attachments }),
  };
}

/** Every message under its ID. One that cannot be read says so in its place, and a text too long is never cut. */
async function readAll(
  source: Source,
  names: readonly string[],
): Promise<Pick<Reading, "text" | "messages"> | Failure> {
  if (names.length > MAX_LISTED_MESSAGES) return { failure: "tooLong" };
  const messages: Reading["messages"] = [];
  let text = "";
  for (const name of names) {
    const id = `${source.id}/${name}`;
    const message = await readOne(source, name);
    text += `${text && "\n\n"}# ${id}\n\n`;
    if ("failure" in message) {
      text += notRead(
        "This file",
        message.failure === "tooLong" ? "it is too long" : "it is damaged, locked or has no text",
      );
    } else {
      const files = [message.original, ...(message.attachments ?? [])];
      messages.push({ source_id: id, start: text.length, end: text.length + message.text.length, files });
      text += message.text;
    }
    if (text.length > MAX_READING_LENGTH) return { failure: "tooLong" };
  }
  return { text, messages };
}

function leftOutOf({ leftOut }: Folder): Pick<Listing, "left_out"> {
  const names = leftOut.slice(0, MAX_LEFT_OUT).map((name) => name.slice(0, 400).toWellFormed());
  return names.length > 0 ? { left_out: { count: leftOut.length, names } } : {};
}
