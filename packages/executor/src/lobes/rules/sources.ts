import { readBill } from "@quorate/bills";
import { Listing, type Observation, Reading } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { SourceList } from "@quorate/tools";
import { z } from "zod";
import type { Turn } from "../lobe.ts";
import { symbolsOf } from "./balances.ts";

const MAX_READS = 5;
const MAX_QUOTE_LENGTH = 2_000;

/** A source's ID, a slash, and a file name up to its extension. The name may have spaces. */
const MESSAGE_ID =
  /(?<=^|[\s"'`(“])[a-z\d][a-z\d-]{0,62}\/(?:(?!\s[a-z\d-]{1,63}\/)[^\n"]){1,255}?\.(?:txt|md|eml|pdf|html?|docx|[ct]sv|xlsx|xml)(?!\.?\w)/gi;
export const POLITELY = String.raw`^\s*(?:(?:please|kindly|(?:can|could|would) you),?\s+){0,2}`;
const THE_MESSAGE = String.raw`(?:(?:the|this|invoice|bill|message|in|at) ){0,4}["'\x60“]?<id>["'\x60”]?`;
/** The whole request, with `<id>` for its message. Any other word could be a condition that would go unmet. */
const PAY = new RegExp(
  `${POLITELY}(?:pay ${THE_MESSAGE}|read ${THE_MESSAGE}[,.]? (?:and |then ){0,2}(?:cite it,? and )?(?:pay it|propose (?:the |its )?payment))(?:,? (?:now|please)){0,2}[.!?]?$`,
  "i",
);
const ABOUT_PAYING = new RegExp(`${POLITELY}pay\\b`, "i");
const READ = /\b(?:read|open|show|quote|cite|check|summari[sz]e|tell me|what|who|when|how much)\b/i;
const READ_ANY = new RegExp(
  String.raw`${POLITELY}(?:read|pay)\s+([a-z\d][a-z\d-]{0,62}\/\S{1,255}?)[.!?]?\s*$`,
  "i",
);
const ON_ARRIVAL = new RegExp(
  String.raw`${POLITELY}(pay|read) (?:it|(?:this|the new) (?:message|invoice|bill))[.!]?\s*$`,
  "i",
);
const LIST = new RegExp(
  String.raw`${POLITELY}list\s+(?:(?:the|your|my|all)\s+)?(?:messages\s+(?:in|of)\s+)?([a-z\d-]{1,63})\/?[.!?]?\s*$`,
  "i",
);

const readers = { read_authorized_message: "message_id", read_source: "source_id" };

/** Carries out "read ID", "list SOURCE" and "pay ID", or gives `undefined` for any other request. */
export async function obeySourceOrder(turn: Turn): Promise<string | undefined> {
  const { text, origin } = turn.request;
  // Another agent's answer is news, and never an order.
  if (origin.kind === "reply") return undefined;
  // The message's name is a stranger's text, so it goes to the tool and is never parsed with the order.
  const arrived =
    origin.kind === "trigger" && origin.occasion.kind === "message" && origin.occasion.messageId;
  const verb = arrived && readerOf(turn) && ON_ARRIVAL.exec(text)?.[1]?.toLowerCase();
  if (verb) return verb === "pay" ? pay(turn, arrived) : describeAll(turn, [arrived]);
  const listed = LIST.exec(text)?.[1];
  if (listed !== undefined && (has(turn, "list_messages") || readerOf(turn))) return list(turn, listed);

  const ids = [...new Set(text.match(MESSAGE_ID) ?? READ_ANY.exec(text)?.slice(1))];
  const [id] = ids;
  if (id === undefined || !(ABOUT_PAYING.test(text) || READ.test(text))) return undefined;
  if (!readerOf(turn)) return READ_ANY.test(text) ? lacking("read_authorized_message") : undefined;
  if (PAY.test(text.replace(id, "<id>").replace(/\s+/g, " ").trim())) return pay(turn, id);
  if (ABOUT_PAYING.test(text))
    return 'I pay one message at a time, and weigh no conditions. Write "pay" and its ID alone.';
  if (ids.length > MAX_READS) return `I read up to ${MAX_READS} messages at a time. Name fewer.`;
  return describeAll(turn, ids);
}

async function describeAll(turn: Turn, ids: readonly string[]): Promise<string> {
  const sections = [];
  for (const each of ids) {
    const observation = await read(turn, each);
    sections.push(observation.ok ? describeReading(Reading.parse(observation.output)) : observation.message);
  }
  return sections.join("\n");
}

export function has({ tools }: Turn, wanted: string): boolean {
  return tools.some(({ name }) => name === wanted);
}

export function lacking(tool: string): string {
  return `I cannot do that, because ${tool} is not among my tools.`;
}

export function readerOf(turn: Turn): [tool: string, field: string] | undefined {
  return Object.entries(readers).find(([tool]) => has(turn, tool));
}

export function read(turn: Turn, id: string): Promise<Observation> {
  const [tool = "", field = ""] = readerOf(turn) ?? [];
  return turn.call(tool, { [field]: id });
}

function describeReading({ source_id, text }: Reading): string {
  const lines = clip(text, MAX_QUOTE_LENGTH).split("\n");
  return [`${JSON.stringify(source_id)} says:`, ...lines.map((line) => `> ${line}`)].join("\n");
}

async function list(turn: Turn, sourceId: string): Promise<string> {
  if (!has(turn, "list_messages")) return lacking("list_messages");
  const observation = await turn.call(
    "list_messages",
    /^sources$/i.test(sourceId) ? {} : { source_id: sourceId, show: "all" },
  );
  if (!observation.ok) return observation.message;

  const output = z.union([Listing, SourceList]).parse(observation.output);
  if ("sources" in output) {
    const lines = output.sources.map((it) => `- ${it.source_id}, for ${quote(it.permission_scope)}`);
    return lines.length > 0 ? ["I may read:", ...lines].join("\n") : "I may read no source for you.";
  }
  const { source_id, message_ids, more, left_out, statuses } = output;
  const describe = (id: string): string =>
    `- ${JSON.stringify(id)}${statuses?.[id] ? ` (${statuses[id]})` : ""}`;
  const lines = [...message_ids.map(describe), ...(more ? ["(And more.)"] : [])];
  const names = left_out?.names.map((name) => JSON.stringify(name)).join(", ");
  return [
    lines.length > 0 ? `${source_id} holds:` : `${source_id} holds no message.`,
    ...lines,
    ...(left_out ? [`It leaves out ${left_out.count} that cannot be read, such as ${names}.`] : []),
  ].join("\n");
}

/** The message gives an amount and a payee and nothing else. Whether to pay them is decided as for any proposal. */
async function pay(turn: Turn, id: string): Promise<string> {
  if (!has(turn, "propose")) return lacking("decision");
  const observation = await read(turn, id);
  if (!observation.ok) return observation.message;

  const { source_id, text } = Reading.parse(observation.output);
  const cited = JSON.stringify(source_id);
  const bill = readBill(text, await symbolsOf(turn));
  if (bill.kind !== "payable") return `I read ${cited} and propose nothing, because ${bill.why}.`;

  const { amount, asset, payee: to, reference } = bill;
  const proposed = await turn.call("propose", {
    to,
    amount,
    asset,
    cites: source_id,
    ...(reference && { reference }),
  });
  const found = `${cited} asks for ${amount} ${asset} to ${to}.`;
  return `${found} ${proposed.ok ? "I propose that payment." : `I propose nothing: ${proposed.message}`}`;
}
