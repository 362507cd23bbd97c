import type { Turn } from "../lobe.ts";
import { asksForBalance, describeBalances } from "./balances.ts";
import { obeyBuyOrder } from "./buy.ts";
import { obeyDueOrder } from "./due.ts";
import { obeyMemoryOrder } from "./orders.ts";
import { obeyPayOrder } from "./pay.ts";
import { quotesFor } from "./quotes.ts";
import { obeySourceOrder } from "./sources.ts";
import { obeyWebOrder } from "./web.ts";
import { isQuestion, sentencesOf } from "./words.ts";

/** Answers a request that has no proposal, from the chain and from memory. */
export async function answer(turn: Turn): Promise<string> {
  const { text } = turn.request;
  const obeyed =
    (await obeyBuyOrder(turn)) ??
    (await obeyMemoryOrder(turn)) ??
    (await obeyWebOrder(turn)) ??
    (await obeySourceOrder(turn)) ??
    (await obeyDueOrder(turn)) ??
    (await obeyPayOrder(turn));
  if (obeyed !== undefined) return obeyed;
  const lines = asksForBalance(text) ? await describeBalances(turn) : [];
  const isAsking = lines.length > 0 || sentencesOf(text).some(isQuestion);
  // An earlier question adds nothing to a balance or to a statement.
  const quotes = await quotesFor(turn, { questions: isAsking && lines.length === 0 });

  if (!isAsking) lines.push("Noted.");
  if (quotes.length > 0) lines.push(isAsking ? "From my memory:" : "Related, from my memory:", ...quotes);
  return lines.join("\n") || "I know nothing about that: nothing in my memory matches it.";
}
