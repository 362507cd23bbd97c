import {
  type Listing,
  MAX_LISTED_MESSAGES,
  MAX_READING_LENGTH,
  messageNameOf,
  type Observation,
  type Reading,
  type SourceQuery,
  singleFlight,
  sourceFailures,
} from "@quorate/protocol";
import { type Address, type Hash, keccak256, zeroHash } from "viem";
import { listFolder, pickName, readMessage } from "./folder.ts";
import { attachmentsOf, textOf } from "./text.ts";

/** A folder that this server serves, to the agents that `owner` has granted it. */
export type Source = { id: string; owner: Address; folder: string };

/** `original` is the hash of the file that the text came from, or zero. */
export type Answer = { observation: Observation; original: Hash };

type Stamp = Pick<Reading, "observed_at" | "permission_scope">;
type Failure = { failure: keyof typeof sourceFailures };

/** Extractions under way. An agent's executors ask for the same file at once, and share one. */
const extracting = new Map<string, Promise<string | undefined>>();

export function failed({ failure }: Failure): Answer {
  return { observation: sourceFailures[failure], original: zeroHash };
}

/** Answers a query that is already known to be permitted, from the folder as it is now. */
export async function answer(source: Source, query: SourceQuery, stamp: Stamp): Promise<Answer> {
  const succeeded = (output: Reading | Listing, original: Hash = zeroHash): Answer => ({
    observation: { ok: true, output },
    original,
  });
  const names = await listFolder(source.folder).catch(() => undefined);
  if (!names) return failed({ failure: "closed" });

  if (query.kind === "list") {
    const ids = names.map((name) => `${source.id}/${name}`).filter((id) => id > (query.after ?? ""));
    const page = { message_ids: ids.slice(0, MAX_LISTED_MESSAGES), more: ids.length > MAX_LISTED_MESSAGES };
    return succeeded({ source_id: source.id, ...stamp, ...page });
  }

  if (messageNameOf(query.id) === "") {
    const whole = await readAll(source, names);
    return "failure" in whole ? failed(whole) : succeeded({ source_id: source.id, ...stamp, ...whole });
  }

  const name = pickName(names, messageNameOf(query.id));
  if (name === undefined) return failed({ failure: "missing" });
  const message = await readOne(source, name);
  if ("failure" in message) return failed(message);
  const { original, ...content } = message;
  return succeeded({ source_id: `${source.id}/${name}`, ...stamp, ...content }, original);
}

async function readOne(
  { folder }: Source,
  name: string,
): Promise<{ text: string; attachments?: Hash[]; original: Hash } | Failure> {
  const bytes = await readMessage(folder, name).catch(() => null);
  if (!bytes) return { failure: bytes === null ? "unreadable" : "tooLong" };
  const original = keccak256(bytes);
  const key = `${original} ${name}`;
  const text = await singleFlight(extracting, key, () => textOf(name, bytes));
  if (text === undefined) return { failure: "unreadable" };
  if (text.length > MAX_READING_LENGTH) return { failure: "tooLong" };
  const attachments = await attachmentsOf(name, bytes);
  return { text, original, ...(attachments.length > 0 && { attachments }) };
}

/** Every message under its ID. It is all or nothing, so that no lobe takes a part for the whole. */
async function readAll(source: Source, names: readonly string[]): Promise<{ text: string } | Failure> {
  if (names.length > MAX_LISTED_MESSAGES) return { failure: "tooLong" };
  let text = "";
  for (const name of names) {
    const message = await readOne(source, name);
    if ("failure" in message) return message;
    text += `${text && "\n\n"}# ${source.id}/${name}\n\n${message.text}`;
    if (text.length > MAX_READING_LENGTH) return { failure: "tooLong" };
  }
  return { text };
}
