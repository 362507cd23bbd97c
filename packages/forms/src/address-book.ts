import { type BookEntry, faultOfEntries } from "@quorate/protocol";
import { normalize } from "viem/ens";

/** By ENSIP-15, which knows which letters of different scripts look alike. */
function isConfusable(name: string): boolean {
  const words = name.split(/[ _'&.-]+/).filter((word) => /\P{ASCII}/u.test(word));
  try {
    for (const word of words) normalize(word);
    return words.some((word) => word.normalize("NFKC") !== word);
  } catch {
    return true;
  }
}

/** The first entry that a person may not put in a book, and why, as a clause to follow its name. */
export function faultOfBook(entries: readonly BookEntry[]): { index: number; fault: string } | undefined {
  const found = faultOfEntries(entries);
  if (found) return found;
  const index = entries.findIndex(({ name }) => isConfusable(name));
  return index < 0
    ? undefined
    : { index, fault: "has look-alike letters from another script. Type it again, in one script" };
}

/** A book's order, so that the same names make the same book. */
export const byName = (a: BookEntry, b: BookEntry): number => (a.name < b.name ? -1 : 1);
