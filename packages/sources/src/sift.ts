// Sorts a folder's messages by what has become of them, so that a lobe need not be shown those that are paid.
import {
  type MessageStatus,
  markOf,
  type Show,
  type Sifted,
  type Standings,
  showOf,
  statusesByMark,
} from "@quorate/protocol";
import type { Source } from "./answer.ts";
import { hashAll, stampAll } from "./files.ts";

export type Sieve = { show: Show; standings: Standings };

/** The names to show, and what to say of any page of them. */
export type Shown = { names: readonly string[]; describe(page: readonly string[]): Partial<Sifted> };

export async function sift(
  { id, folder }: Source,
  names: readonly string[],
  { show, standings }: Sieve,
): Promise<Shown> {
  const byMark = statusesByMark(standings);
  const hashes = byMark.size > 0 ? await hashAll(folder, await stampAll(folder, names)) : [];
  const counts = { open: 0, held: 0, paid: 0 };
  const shown = new Map<string, MessageStatus | undefined>();
  for (const [index, name] of names.entries()) {
    const hash = hashes[index];
    const status = hash ? byMark.get(markOf(hash)) : undefined;
    counts[showOf(status)]++;
    if (show === "all" || show === showOf(status)) shown.set(name, status);
  }
  return {
    names: [...shown.keys()],
    describe(page) {
      const statuses = page.flatMap((name) => (shown.get(name) ? [[`${id}/${name}`, shown.get(name)]] : []));
      return { counts, statuses: Object.fromEntries(statuses) };
    },
  };
}
