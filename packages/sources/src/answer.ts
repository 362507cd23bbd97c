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
  type Standings,
  sourceFailures,
} from "@quorate/protocol";
import { LRUCache } from "lru-cache";
import { type Address, type Hash, keccak256, zeroHash } from "viem";
import { type Folder, listFolder, readMessage } from "./folder.ts";
import type { File } from "./formats/extract.ts";
import { sift } from "./sift.ts";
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
export async function answer(
  source: Source,
  query: SourceQuery,
  stamp: Stamp,
  standings?: Standings,
): Promise<Answer> {
  const succeeded = (output: Reading | Listing, original: Hash = zeroHash): Answer => ({
    observation: { ok: true, output },
    original,
  });
  const folder = await listFolder(source.folder).catch(() => undefined);
  if (!folder) return failed({ failure: "closed" });

  if (query.kind === "list" || (query.kind === "read" && messageNameOf(query.id) === "")) {
    const { after, sieve } = query;
    const shown = sieve && standings && (await sift(source, folder.names, { ...sieve, standings }));
    const { names } = shown ?? folder;
    const idOf = (name: string): string => `${source.id}/${name}`;
    const start = after === undefined ? 0 : names.findLastIndex((name) => idOf(name) <= after) + 1;
    const page = names.slice(start, start + MAX_LISTED_MESSAGES);
    const about = { source_id: source.id, ...stamp, ...(start === 0 && leftOutOf(folder)) };
    if (query.kind === "list") {
      const more = names.length > start + page.length;
      return succeeded({ ...about, message_ids: page.map(idOf), more, ...shown?.describe(page) });
    }

    if (!shown && page.length < names.length) return failed({ failure: "tooLong" });
    const { text, messages, unread, taken } = await readPage(source, page);
    const more = names.length > start + taken.length;
    if (!shown) return more ? failed({ failure: "tooLong" }) : succeeded({ ...about, text, messages });
    const rest = {
      ...(unread.length > 0 && { unread }),
      ...(more && { more_after: idOf(taken.at(-1) ?? "") }),
    };
    return succeeded({ ...about, text, messages, ...shown.describe(taken), ...rest });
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

type Page = Required<Pick<Reading, "text" | "messages" | "unread">> & { taken: string[] };

/** As many whole messages as fit, each under its ID. One that cannot be read says so in its place. */
async function readPage(source: Source, names: readonly string[]): Promise<Page> {
  const page: Page = { text: "", messages: [], unread: [], taken: [] };
  for (const name of names) {
    const id = `${source.id}/${name}`;
    const heading = `${page.text && "\n\n"}# ${id}\n\n`;
    const read = await readOne(source, name);
    const isTooLong = "text" in read && `# ${id}\n\n`.length + read.text.length > MAX_READING_LENGTH;
    const message: Message | Failure = isTooLong ? { failure: "tooLong" } : read;
    const text = "text" in message ? message.text : describeFailure(message);
    const start = page.text.length + heading.length;
    if (start + text.length > MAX_READING_LENGTH) break;
    if ("failure" in message) page.unread.push(id);
    else {
      const files = [message.original, ...(message.attachments ?? [])];
      page.messages.push({ source_id: id, start, end: start + text.length, files });
    }
    page.text += heading + text;
    page.taken.push(name);
  }
  return page;
}

function describeFailure({ failure }: Failure): string {
  return notRead(
    "This file",
    failure === "tooLong" ? "it is too long" : "it is damaged, locked or has no text",
  );
}

function leftOutOf({ leftOut }: Folder): Pick<Listing, "left_out"> {
  const names = leftOut.slice(0, MAX_LEFT_OUT).map((name) => name.slice(0, 400).toWellFormed());
  return names.length > 0 ? { left_out: { count: leftOut.length, names } } : {};
}
