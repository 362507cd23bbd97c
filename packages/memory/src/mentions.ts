// An index of the addresses and hashes in verdicts' headers, so that the rule on repeats reads no others.
import type { Hex } from "viem";
import { batches } from "./search/store/tables.ts";
import type { Store } from "./tables.ts";

/** Each hex string in a header's JSON, but for the digests of its memory. */
const HEX = /(?<!"digest":)"0x([0-9a-f]{40,})"/gi;
const SELECTOR_DIGITS = 8;

/** What an address or a hash is filed under. An address and the ABI word that holds it end alike. */
const tailOf = (digits: string): string => digits.slice(-16).toLowerCase();

function wordsIn(digits: string): string[] {
  const isCall = digits.length !== 40 && digits.length !== 64;
  return isCall ? (digits.slice(SELECTOR_DIGITS).match(/.{64}/g) ?? []) : [digits];
}

/** Files a header's addresses and hashes, and each ABI word of its action. It takes text, which may be damaged. */
export async function addMentions(store: Store, agentId: number, seq: number, header: string): Promise<void> {
  const words = [...header.matchAll(HEX)].flatMap(([, digits = ""]) => wordsIn(digits));
  for (const tails of batches([...new Set(words.map(tailOf))])) {
    await store
      .insertInto("mentions")
      .values(tails.map((tail) => ({ agent_id: agentId, tail, seq })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** The interactions whose verdicts' headers may hold any of these addresses and hashes. Oldest first. */
export async function findMentions(store: Store, agentId: number, sought: readonly Hex[]): Promise<number[]> {
  const seqs = new Set<number>();
  const query = store.selectFrom("mentions").select("seq").where("agent_id", "=", agentId);
  for (const tails of batches([...new Set(sought.map(tailOf))])) {
    for (const { seq } of await query.where("tail", "in", tails).execute()) seqs.add(seq);
  }
  return [...seqs].sort((a, b) => a - b);
}
