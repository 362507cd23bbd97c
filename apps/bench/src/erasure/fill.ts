// Fills an executor's store directly. The rows have the shape and size of real ones, but are not signed.
import { type Database, storeTexts } from "@quorate/host";
import type { Search } from "@quorate/memory";
import { randomHash, sessionOf } from "@quorate/protocol";
import type { Kysely } from "kysely";
import { utterance } from "../network.ts";

const AGENT = 1;
const BATCH = 1_000;
const HEADER = "0".repeat(1_200);
const PADDING = "0".repeat(300);

/** The grant that every interaction rests on, which is not revoked. */
const STANDING = 1_000;

/** A word that only the text under one grant has. */
export const markerOf = (grantId: number): string => `zq${"abcdefghijklmnopqrstuvwxyz"[grantId]}markerzq`;

/** Grants 1 to `grants` each have `each` of the interactions, spread evenly over the history. */
export async function fill(
  database: Database,
  search: Search,
  { interactions, grants, each }: { interactions: number; grants: number; each: number },
): Promise<void> {
  const store = database as unknown as Kysely<
    Record<"records" | "parts" | "part_grants", Record<string, unknown>>
  >;
  const gap = Math.floor(interactions / each);
  for (let done = 0; done < interactions; done += BATCH) {
    const seqs = Array.from({ length: Math.min(BATCH, interactions - done) }, (_, index) => done + index + 1);
    const sessionAt = (seq: number) => sessionOf(AGENT, String(Math.floor(seq / 20)));
    const passages = seqs.flatMap((seq) => {
      const own = seq <= gap * each && seq % gap <= grants ? seq % gap : 0;
      const common = { seq, session: sessionAt(seq), time: seq, grants: own ? [own, STANDING] : [STANDING] };
      return [
        { ...common, part: 0, speaker: "asker", text: `${utterance(seq)} ${own ? markerOf(own) : ""}` },
        { ...common, part: 1, speaker: "agent", text: "Noted." },
      ];
    });
    const records = seqs.map((seq) => {
      const hash = randomHash();
      const hashes = { hash, executor: hash, head: hash, tx_hash: hash, request_id: hash };
      return {
        agent_id: AGENT,
        seq,
        ...hashes,
        block_number: seq,
        whole: 1,
        header: HEADER,
        session: sessionAt(seq),
      };
    });
    await store.transaction().execute(async (all) => {
      const texts = passages.map(({ text, grants }) => ({ text: JSON.stringify([text, PADDING]), grants }));
      const bodies = await storeTexts(all, texts);
      await all.insertInto("records").values(records).execute();
      const parts = passages.map(({ seq, part }, index) => ({
        agent_id: AGENT,
        seq,
        part,
        body: bodies[index],
      }));
      await all.insertInto("parts").values(parts).execute();
      const rests = passages.flatMap(({ seq, part, grants }) =>
        grants.map((grant_id) => ({ agent_id: AGENT, seq, part, grant_id })),
      );
      await all.insertInto("part_grants").values(rests).execute();
    });
    await search.add(AGENT, passages, done + seqs.length);
  }
}
