import { sql } from "kysely";
import { numberToHex } from "viem";
import { onTestFinished } from "vitest";
import { openSearch } from "../../src/search/index.ts";
import { newDatabase } from "../store.ts";

export const AGENT = 1;
export const NOON = Date.UTC(2025, 4, 3, 12) / 1_000;
export const sessionOf = (number) => numberToHex(number, { size: 32 });

/** A search, and short ways to fill it and ask it. By default each interaction has a session of its own. */
export async function start({ database, ...options } = {}) {
  database ??= await newDatabase();
  const search = await openSearch({ database, ...options });
  onTestFinished(() => search.close());

  /** Each interaction is a request's text, or `{ texts: [request, response], session, speaker, time }`. */
  async function say(...interactions) {
    let seq = await search.indexedTo(AGENT);
    const passages = interactions.flatMap((each) => {
      seq++;
      const given = typeof each === "string" ? { texts: [each] } : each;
      const { texts, session = 1_000 + seq, speaker = "0xb0b", time = NOON } = given;
      const place = { seq, session: sessionOf(session), time };
      return texts.map((text, part) => ({ ...place, part, speaker: part ? "agent" : speaker, text }));
    });
    await search.add(AGENT, passages, seq);
  }
  const find = (text, query = {}) =>
    search.find(AGENT, { text, fromSeq: 1, toSeq: 1e9, genesis: [], threshold: 0.2, limit: 5, ...query });
  const seqs = async (text, query?) => (await find(text, query)).map(({ seq }) => seq);
  return { database, search, say, find, seqs };
}

/** Every row of every table, in an order that does not depend on how it got there. */
export async function dump(database) {
  const tables = {};
  for (const { name } of await database.introspection.getTables()) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(database);
    tables[name] = rows.map((row) => JSON.stringify(row)).sort();
  }
  return tables;
}

/** An embedder that knows which words go together, and gives each other text a direction of its own. */
export function topics(name, groups) {
  return {
    name,
    embed: async (texts) =>
      texts.map((text) => {
        const vector = new Float32Array(100 + groups.length);
        const topic = groups.findIndex((group) => group.test(text));
        vector[topic >= 0 ? 100 + topic : text.length % 100] = 1;
        return vector;
      }),
  };
}

export function chatter(count) {
  const things = ["printer", "roadmap", "invoice", "lunch", "meeting", "deploy", "ticket"];
  return Array.from({ length: count }, (_, at) => `The ${things[at % 7]} for team t${at} is ready.`);
}
