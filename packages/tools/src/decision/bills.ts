// What is known of the bill behind a proposal: this one, or one in history.
import {
  type Bill,
  billOfHeader,
  billOfRequest,
  invoiceNumbersIn,
  type KnownBill,
  MAX_REFERENCE_LENGTH,
  numberOf,
} from "@quorate/protocol";
import { type Message, messagesIn } from "@quorate/sdk/internal";
import type { History, PastProposal } from "../tool.ts";

export { type Message, messagesIn };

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
