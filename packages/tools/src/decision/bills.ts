// What is known of the bill behind a proposal: this one, or one in history.
import {
  type Bill,
  billOfHeader,
  billOfRequest,
  invoiceNumbersIn,
  type KnownBill,
  MAX_REFERENCE_LENGTH,
  messageNameOf,
  numberOf,
  Reading,
  SourceEvidence,
  type ToolCall,
} from "@quorate/protocol";
import { type Hash, zeroHash } from "viem";
import type { History, PastProposal } from "../tool.ts";

export type Message = { id: string; text: string; files: Hash[] };

/** The messages that a run has read. A whole source is none, since it would be a second key, but each message in it is one. */
export function messagesIn(calls: readonly ToolCall[]): Message[] {
  const messages = calls.flatMap(({ grants, observation, evidence }) => {
    const reading = grants && observation.ok ? Reading.safeParse(observation.output).data : undefined;
    if (!reading) return [];
    if (!messageNameOf(reading.source_id)) {
      const { text, messages = [] } = reading;
      return messages.map(({ source_id: id, start, end, files }) => ({
        id,
        text: text.slice(start, end),
        files,
      }));
    }
    const original = SourceEvidence.safeParse(evidence).data?.original ?? zeroHash;
    const files = [original, ...(reading.attachments ?? [])].filter((file) => file !== zeroHash);
    return [{ id: reading.source_id, text: reading.text, files }];
  });
  return [...new Map(messages.map((message) => [message.id, message])).values()];
}

/** The bill in a message. The message's own invoice number counts too, if it has just one. */
export function billIn({ text, files }: Message, reference?: string): Bill {
  const [only, other] = invoiceNumbersIn(text);
  const own = other === undefined ? only : undefined;
  const [first, second] = [reference, own].filter((it) => it && it.length <= MAX_REFERENCE_LENGTH);
  return {
    ...(first && { reference: first }),
    ...(first && second && numberOf(first) !== numberOf(second) && { invoice: second }),
    ...(files.length > 0 && { files }),
  };
}

export async function billOfPast(history: History, { header, request }: PastProposal): Promise<KnownBill> {
  if (!request) return billOfHeader(header);
  const known = billOfRequest(request);
  const { origin, agentId, grants, proposal } = request;
  const isOwn = origin.kind === "directive" && origin.cause.header.job.agentId === agentId;
  if (!isOwn || !grants || proposal?.bill || known.reference) return known;
  // An older record says what it cited only in the interaction that proposed it.
  const cited = messagesIn(await history.callsOf(origin.cause.seq)).find(({ id }) => id === known.key);
  return { ...known, ...(cited && billIn(cited)) };
}
