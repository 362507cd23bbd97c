import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { split } from "../../src/search/text/spans.ts";
import { AGENT, chatter, dump, NOON, sessionOf, start, topics } from "./support.ts";

const question = "Where is the vault key?";

describe.each([
  ["by words", undefined],
  ["with a model", topics("keys", [/vault|safe/])],
])("%s", (_, embedder) => {
  async function filled(...interactions) {
    const index = await start({ embedder });
    await index.say(...interactions);
    await index.search.embedded();
    return index;
  }
  const talk = (...texts) => texts.map((text) => ({ texts: [text], session: 1 }));

  test("a hidden part neither comes back nor lends", async () => {
    const { seqs } = await filled(...talk("Hello.", "The vault key is upstairs.", "Thanks."));
    expect((await seqs(question)).toSorted()).toEqual([1, 2, 3]);
    const hidden = (seq) => seq === 0 || seq === 2;
    expect(await seqs(question, { hidden, genesis: ["The vault is shut."] })).toEqual([]);
  });

  test("a part beyond the bounds neither comes back nor lends", async () => {
    const { seqs } = await filled(...talk("Hello.", "The vault key is upstairs.", "Thanks."));
    expect(await seqs(question, { toSeq: 1 })).toEqual([]);
    expect(await seqs(question, { fromSeq: 3 })).toEqual([]);
  });

  test("other sessions make no difference to a search of one", async () => {
    const around = (text) => [text, ...talk("The vault is shut."), text, ...talk("A key."), text];
    const quiet = await filled(...around("Nothing."));
    const loud = await filled(...around("The vault key is in the safe."));
    const query = { session: sessionOf(1) };
    expect((await loud.seqs(question, query)).toSorted()).toEqual([2, 4]);
    expect(await loud.find(question, query)).toEqual(await quiet.find(question, query));
    expect(await loud.find("What happened on 3 May?", { session: sessionOf(9) })).toEqual([]);
  });

  test("another agent finds none of it", async () => {
    const { search } = await filled("The vault key is upstairs.");
    const passage = { seq: 1, part: 0, session: sessionOf(1_001), speaker: "0xa", time: NOON, text: "Hi." };
    await search.add(2, [passage], 1);
    const query = { text: question, fromSeq: 1, toSeq: 1, genesis: [], threshold: 0.2, limit: 5 };
    expect(await search.find(2, query)).toEqual([]);
  });

  test("erasing leaves the rows of a store that never held the part", async () => {
    const request = "The vault key is upstairs.";
    const kept = await filled(...chatter(3), request);
    const erased = await filled(...chatter(3), { texts: [request, "Safe, printer, zebra. ".repeat(200)] });
    expect(await dump(erased.database)).not.toEqual(await dump(kept.database));

    // A node whose model has since been turned off must still erase its vectors.
    const { search } = await start({ database: erased.database });
    await search.erase(AGENT, [
      { seq: 4, part: 1 },
      { seq: 4, part: 1 },
      { seq: 9, part: 0 },
    ]);
    const left = await dump(erased.database);
    const expected = await dump(kept.database);
    // A row of sketches lists them in the order in which they were made.
    const sizes = (tables) => ({
      ...tables,
      search_sketches: tables.search_sketches.map((row) => row.split(",").length),
    });
    expect(sizes(left)).toEqual(sizes(expected));
    expect(await erased.find(question)).toEqual(await kept.find(question));
  });

  test("a reorg drops what came after it, and the new history takes its place", async () => {
    const { search, say, seqs } = await filled(...chatter(250), ...chatter(20), "The vault key is upstairs.");
    await search.truncate(AGENT, 250);
    expect(await search.indexedTo(AGENT)).toBe(250);
    await say(...chatter(20), "A zebra.");
    expect(await seqs(question)).toEqual([]);
    expect(await seqs("zebra")).toEqual([271]);
  });
});

test("adding skips what is in the index already", async () => {
  const { database, search, say } = await start();
  await say("One.", "Two.");
  const before = await dump(database);
  const passage = (seq) => ({
    seq,
    part: 0,
    session: sessionOf(1),
    speaker: "0xa",
    time: NOON,
    text: "Zebra.",
  });
  await search.add(AGENT, [passage(1)], 1);
  expect(await dump(database)).toEqual(before);
  await search.add(AGENT, [passage(2), passage(3)], 3);
  expect((await dump(database)).search_spans).toHaveLength(3);
});

test("a write that fails adds nothing", async () => {
  const { database, say } = await start();
  await sql`alter table search_agents add column disk_full integer default 1 check (disk_full = 0)`.execute(
    database,
  );
  const before = await dump(database);
  await expect(say("A zebra.")).rejects.toThrow("disk_full");
  expect(await dump(database)).toEqual(before);
});

test("finds the span of a long part that holds the answer", async () => {
  const { say, find } = await start();
  const filler = chatter(2_500).join(" ");
  const text = `${filler} The vault key is upstairs. ${filler}`;
  await say(text);
  const [{ span }] = await find(question);
  expect(text.slice(...span)).toContain("The vault key is upstairs.");
  expect(span[1] - span[0]).toBeLessThanOrEqual(1_000);
});

test("spans cover their text and never split a surrogate pair", () => {
  const run = fc.tuple(fc.constantFrom("😀", "𠮷", "a", " ", ". ", "\n\n", "。"), fc.nat(700));
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const text = runs.map(([unit, count]) => unit.repeat(count)).join("");
      const pieces = split(text).map((range) => text.slice(...range));
      expect(pieces.join("")).toBe(text);
      expect(pieces.every((piece) => piece.isWellFormed() && piece.length <= 1_000)).toBe(true);
    }),
    { seed: 1 },
  );
});

test.each([
  ["SQL and search syntax", `'); drop table search_spans; -- "zebra" NEAR(* %`],
  ["NUL and a lone surrogate", "zebra \0 \ud800"],
  ["names that objects have", "zebra __proto__ constructor"],
  ["one endless word", `zebra ${"y".repeat(199_000)}`],
  ["endless marks", `zebra e${"\u0301".repeat(199_000)}`],
  ["endless Chinese", `zebra ${"自行车".repeat(20_000)}`],
])("takes %s as text", async (_, text) => {
  const { say, seqs } = await start();
  await say(text, "");
  expect(await seqs("zebra")).toContain(1);
  expect(await seqs(text)).toContain(1);
});
