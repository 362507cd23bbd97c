import { distance } from "fastest-levenshtein";

const QUOTED_LENGTH = 80;

/** What someone typed, short enough for one line. Anything shaped like a private key is left out. */
export function quote(text: string): string {
  if (/^\s*(0x)?[0-9a-f]{64}\s*$/i.test(text)) return "A 32-byte value";
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}

/** The known word that is fewest edits from `typed`, whatever the letter case. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const editsTo = (word: string): number => distance(typed.toLowerCase(), word.toLowerCase());
  return known.toSorted((a, b) => editsTo(a) - editsTo(b))[0];
}
