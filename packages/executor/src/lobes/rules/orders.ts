import type { Turn } from "../lobe.ts";
import { keywordsOf } from "./words.ts";

const REMEMBER = /^\s*(?:please\s+)?remember\b(?:\s+that\b)?[\s:,]*(\S.*)$/is;
const FORGET = /^\s*(?:please\s+)?forget\b(?:\s+(?:that|about)\b)?[\s:,]*(\S.*)$/is;
const BY_NUMBER = /^(?:interaction\s*)?#?(\d+)\W*$/i;

/** Carries out "remember …" and "forget …", or gives `undefined` for any other request. */
export async function obeyMemoryOrder(turn: Turn): Promise<string | undefined> {
  const { text } = turn.request;
  if (text.trimEnd().endsWith("?")) return undefined;

  const note = REMEMBER.exec(text)?.[1];
  if (note !== undefined) {
    const { ok } = await turn.call("remember", { text: note });
    return ok ? "Noted, and kept in long-term memory." : "Noted.";
  }

  const subject = FORGET.exec(text)?.[1];
  if (subject === undefined) return undefined;
  const lines = [];
  for (const seq of interactionsAbout(turn, subject)) {
    const observation = await turn.call("forget", { seq });
    lines.push(observation.ok ? `I have forgotten interaction ${seq}.` : observation.message);
  }
  return (
    lines.join("\n") || 'I have nothing in mind about that. Give its number, as in "forget interaction 3".'
  );
}

/** The interaction with that number, or each in memory that has every word of the subject. */
function interactionsAbout({ memory }: Turn, subject: string): number[] {
  const number = BY_NUMBER.exec(subject)?.[1];
  if (number !== undefined) return [Number(number)];
  const wanted = keywordsOf(subject);
  const matching = [...memory.recent, ...memory.recalled].filter(
    ({ seq, text }) => seq > 0 && wanted.size > 0 && wanted.isSubsetOf(keywordsOf(text)),
  );
  return [...new Set(matching.map(({ seq }) => seq))].sort((a, b) => a - b);
}
