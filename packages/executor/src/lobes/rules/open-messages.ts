// Finds the source that holds an agent's bills, and reads those of its messages that are neither paid nor held.
import { Listing, type MessageStatus, Reading, type Sifted, sourceIdOf } from "@quorate/protocol";
import { SourceList } from "@quorate/tools";
import type { Turn } from "../lobe.ts";
import { has, read } from "./sources.ts";

/** A record has room for only so much. */
const MAX_PAGES = 5;

/** One with no `text` could not be read. */
export type OpenMessage = { id: string; text?: string; status?: MessageStatus | undefined };

type Open = { messages: OpenMessage[]; counts: Sifted["counts"] | undefined; notes: string[] };
type Page = { messages: OpenMessage[]; about: Reading | Listing; after: string | undefined };
type Refusal = { why: string };

/** The source whose mail set the request off, else the one that triggers watch, else the only one. It is never picked from several. */
export async function sourceOfBills(turn: Turn): Promise<string | Refusal> {
  const { origin } = turn.request;
  if (origin.kind === "trigger" && origin.trigger.on.kind === "source") return origin.trigger.on.sourceId;
  const { triggers = [] } = turn.definition;
  const watched = triggers.flatMap(({ on, ask }) =>
    on.kind === "source" && /\bpay\b/i.test(ask) ? on.sourceId : [],
  );
  const granted =
    watched.length === 0 && has(turn, "list_messages") ? await turn.call("list_messages", {}) : undefined;
  const sources = granted?.ok ? SourceList.parse(granted.output).sources.map((it) => it.source_id) : watched;
  if (granted && sources.length === 0) return { why: "I may read no source for you." };

  const tables = new Set(triggers.map(({ pay }) => pay && sourceIdOf(pay.table)));
  const [only, other] = new Set(sources.length > 1 ? sources.filter((it) => !tables.has(it)) : sources);
  return only && !other ? only : { why: 'Say which source holds the bills: "pay what is due in SOURCE".' };
}

export async function readOpen(turn: Turn, source: string): Promise<Open | Refusal> {
  const isWhole = has(turn, "read_source");
  const pages: Page[] = [];
  do {
    const page = await (isWhole ? readPage(turn, source, pages.at(-1)?.after) : readEach(turn, source));
    if ("why" in page) return page;
    pages.push(page);
  } while (isWhole && pages.at(-1)?.after && pages.length < MAX_PAGES);

  const { counts, left_out: leftOut } = pages[0]?.about ?? {};
  const names = leftOut?.names.map((name) => JSON.stringify(name)).join(", ");
  const notes = [
    ...(leftOut ? [`It has ${leftOut.count} in no format that can be read, such as ${names}.`] : []),
    ...(pages.at(-1)?.after
      ? ["It has more open messages than I read at once. Move away what will never be paid."]
      : []),
  ];
  return { messages: pages.flatMap(({ messages }) => messages), counts, notes };
}

async function readPage({ call }: Turn, source: string, after: string | undefined): Promise<Page | Refusal> {
  const observation = await call("read_source", { source_id: source, show: "open", ...(after && { after }) });
  if (!observation.ok) return { why: observation.message };
  const about = Reading.parse(observation.output);
  const { text, messages = [], unread = [], statuses } = about;
  const readable = messages.map(({ source_id: id, start, end }) => ({
    id,
    text: text.slice(start, end),
    status: statuses?.[id],
  }));
  return { messages: [...readable, ...unread.map((id) => ({ id }))], about, after: about.more_after };
}

/** Without `read_source` each is a call of its own, so one that cannot be read may stop the run. */
async function readEach(turn: Turn, source: string): Promise<Page | Refusal> {
  const listed = await turn.call("list_messages", { source_id: source });
  if (!listed.ok) return { why: listed.message };
  const about = Listing.parse(listed.output);
  const messages: OpenMessage[] = [];
  for (const id of about.message_ids) {
    const observation = await read(turn, id);
    const content = observation.ok && { text: Reading.parse(observation.output).text };
    messages.push({ id, ...content, status: about.statuses?.[id] });
  }
  return { messages, about, after: about.more ? about.message_ids.at(-1) : undefined };
}
