import { noAction, randomHash } from "@quorate/protocol";
import { describe, expect, test } from "vitest";
import { createGate, openSearch } from "../src/index.ts";
import { useHistories } from "./history.ts";

const { chain, newHistory } = await useHistories();
const directive = (directive) => ({
  name: directive.type,
  input: {},
  observation: { ok: true, output: {} },
  directive,
});

const history = await newHistory();
await history.commit(
  await history.recordOf("The vault code is 4471.", { session: "a" }),
  await history.recordOf("The vault is inspected in March.", { session: "b" }),
  await history.recordOf("The old vault key is under the mat.", { session: "a" }),
  await history.recordOf("Drop that.", { session: "a", calls: [directive({ type: "forget", seq: 3 })] }),
  await history.recordOf("Summarise.", {
    calls: [directive({ type: "remember", text: "Zebras are invoiced yearly." })],
  }),
);
await history.sync();
const place = (fields) => history.placeOf({ session: "c", basis: 5, ...fields });
const recall = (text, fields, recent = []) =>
  history.replica.recall(place(fields), { text, agentName: "agent", recent });
const found = async (...args) => (await recall(...args)).map(({ item }) => item.seq).sort();

describe("recall", () => {
  test.each([
    ["the vault", {}, [1, 2]],
    ["the vault", { basis: 3 }, [1, 2, 3]],
    ["the vault", { memoryFrom: 2 }, [2]],
    ["the vault", { session: "b", memory: { scope: "session" } }, [2]],
    ["the vault", { memory: { scope: "session" } }, []],
    ["the vault", { genesis: ["The vault is in Zurich."] }, [0, 1, 2]],
    ["the vault code", { memory: { recall: 1 } }, [1]],
    ["the vault", { memory: { recall: 0 } }, []],
    ["the vault", { memory: { recallTokens: 6 } }, [1]],
    ["when is the vault inspected by the auditors of the canton", { memory: { threshold: 0.99 } }, []],
    ["the weather tomorrow", {}, []],
  ])("of %j with %j gives interactions %j", async (text, fields, expected) => {
    expect([...new Set(await found(text, fields))]).toEqual(expected);
  });

  test("finds a note, labelled as the agent's interpretation", async () => {
    const [{ item }] = await recall("zebras");
    expect(item).toMatchObject({ seq: 5, part: 2, author: "agent", kind: "interpretation" });
  });

  test("leaves out what short-term memory holds, and that leaves out what was forgotten", async () => {
    const recent = await history.replica.recent(place({ session: "a" }));
    expect([...new Set(recent.map(({ item }) => item.seq))]).toEqual([1, 4]);
    expect(await found("the vault code", { session: "a" }, recent)).not.toContain(1);
  });

  test("keeps an interaction that an earlier record said to forget", async () => {
    const { commit, recordOf, sync, replica, placeOf } = await newHistory();
    await commit(
      await recordOf("Plant.", { calls: [directive({ type: "forget", seq: 2 })] }),
      await recordOf("Mine."),
    );
    await sync();
    expect((await replica.recent(placeOf({ basis: 2 }))).map(({ item }) => item.seq)).toContain(2);
  });

  test("loses what a reorg dropped", async () => {
    const { say, sync, replica, placeOf } = await newHistory();
    const texts = async (text) =>
      (await replica.recall(placeOf({ basis: 1 }), { text, agentName: "agent", recent: [] })).map(
        ({ item }) => item.text,
      );
    const id = await chain.testClient.snapshot();
    await say("Apples are red.");
    await sync();
    expect(await texts("apples")).toContain("Apples are red.");
    await chain.testClient.revert({ id });
    await say("Pears are green.");
    await sync();
    expect([await texts("apples"), await texts("pears")]).toEqual([
      [],
      expect.arrayContaining(["Pears are green."]),
    ]);
  });
});

describe("a committer's check of what was recalled", async () => {
  const salt = randomHash();
  const all = await recall("the vault", { basis: 3, salt, genesis: ["The vault is in Zurich."] });
  const [genesis, code, march, key] = [0, 1, 2, 3].map(
    (seq) => all.find(({ item }) => item.seq === seq).shown,
  );
  const check = async (shown, fields) => {
    const at = place({ salt, genesis: ["The vault is in Zurich."], ...fields });
    const { check } = await history.replica.checkRecalled(at, shown);
    return check.reason ?? check.status;
  };

  test("accepts any honest choice, in any order", async () => {
    const choices = [[genesis, code, march], [march, code], []];
    expect(await Promise.all(choices.map((shown) => check(shown)))).toEqual(["valid", "valid", "valid"]);
  });

  test.each([
    ["altered", [{ ...code, digest: randomHash() }], {}, /interaction 1 is not what was said/],
    ["cut out of its sentence unsaid", [{ ...code, span: [0, 9] }], {}, /is not what was said/],
    ["invented", [{ ...code, seq: 77 }], {}, /interaction 77 is not in this agent's history/],
    ["from a part that is not there", [{ ...code, part: 9 }], {}, /nothing that was said or read/],
    ["from invented genesis memory", [{ ...genesis, part: 1 }], {}, /not in the genesis memory/],
    ["from after the basis", [march], { basis: 1 }, /not in this agent's history/],
    ["forgotten", [key], {}, /interaction 3 was forgotten/],
    ["out of scope", [march], { session: "a", memory: { scope: "session" } }, /from another session/],
    ["one too many", [code, march], { memory: { recall: 1 } }, /more than the definition allows/],
    ["too long", [code, march], { memory: { recallTokens: 10 } }, /more than the definition allows/],
  ])("refuses a snippet that is %s", async (_, shown, fields, reason) => {
    expect(await check(shown, fields)).toMatch(reason);
  });

  test("refuses another agent's snippet, even of the same words", async () => {
    const other = await newHistory();
    await other.say("The vault code is 4471.", { session: "a" });
    await other.sync();
    const [{ shown }] = await other.replica.recent(other.placeOf({ session: "a" }));
    expect(await check([shown])).toMatch(/is not what was said/);
  });
});

test.each([
  [{ status: "live", askers: "agent" }, { kind: "prompt", agentId: 1, asker: "ann" }, false],
  [{ status: "live", askers: "agent" }, { kind: "prompt", agentId: 2, asker: "ann" }, true],
  [{ status: "live", askers: ["ann"] }, { kind: "prompt", agentId: 2, asker: "ann" }, false],
  [{ status: "live", askers: ["ann"] }, { kind: "prompt", agentId: 1, asker: "bob" }, true],
  [{ status: "live", askers: ["ann"] }, { kind: "reader" }, false],
  [{ status: "live", askers: "agent" }, { kind: "public" }, true],
  [{ status: "expired", askers: "agent" }, { kind: "reader" }, true],
  [{ status: "revoked", askers: "agent" }, { kind: "prompt", agentId: 1, asker: "ann" }, true],
  [{ status: "live", askers: "agent", grantId: 8 }, { kind: "reader" }, true],
])("the gate, for a grant to agent 1 that is %j and the viewer %j, hides: %s", (state, viewer, expected) => {
  expect(createGate([{ grantId: 7, agentId: 1, ...state }], viewer)(7)).toBe(expected);
});

/** A history of `texts`, each in a session of its own, and a way to ask what it recalls. */
async function told(...texts) {
  const history = await newHistory();
  await history.commit(
    ...(await Promise.all(texts.map((text, at) => history.recordOf(text, { session: `${at}` })))),
  );
  await history.sync();
  const place = (fields) => history.placeOf({ basis: texts.length, ...fields });
  const seqsFor = async (text, fields) =>
    (await history.replica.recall(place(fields), { text, agentName: "agent", recent: [] }))
      .filter(({ item }) => item.part === 0)
      .map(({ item }) => item.seq);
  return { ...history, seqsFor };
}

test("a correction in other words than the question's is recalled first", async () => {
  const { seqsFor } = await told(
    "The cleaner's monthly fee is 300.",
    "From today we give the cleaner 350, not 300.",
    "The gardener now gets 200.",
  );
  expect(await seqsFor("What is the monthly fee?")).toEqual([2, 1]);
  expect(await seqsFor("What is the monthly fee?", { basis: 1 })).toEqual([1]);
});

test("a name or symbol that is joined to a word in another script is recalled", async () => {
  const texts = [
    "Nimbus에게 보냈습니다",
    "دفعنا بـUSDC أمس",
    "שילמנו לBrandt",
    "Говорил с Okaforом",
    "EURCで払う",
    "ได้DAIแล้ว",
  ];
  const { seqsFor } = await told(...texts);
  for (const [index, name] of ["Nimbus", "USDC를", "Brandt", "Okafor", "EURC", "DAI"].entries()) {
    expect(await seqsFor(name), name).toEqual([index + 1]);
  }
});

test("an index from before words were divided by script is built again", async () => {
  const { database, agentId, seqsFor } = await told("Nimbus에게 보냈습니다");
  const search = await openSearch({ database });
  await seqsFor("Nimbus");
  await search.add(
    agentId + 1,
    [{ seq: 1, part: 0, session: "0x", speaker: "a", time: 1, text: "Plain." }],
    1,
  );
  await database
    .updateTable("search_postings")
    .set({ term: "nimbus에게" })
    .where("term", "=", "nimbu")
    .execute();
  await database
    .updateTable("schema_versions")
    .set({ version: 1 })
    .where("owner", "in", ["search", "pgvector"])
    .execute();
  expect(await seqsFor("Nimbus")).toEqual([]);

  await openSearch({ database });
  expect(await search.indexedTo(agentId + 1)).toBe(1);
  expect(await seqsFor("Nimbus")).toEqual([1]);
});

test("past verdicts come without a key that rests on a grant, whomever the grant covers", async () => {
  const { commit, recordOf, sync, replica, placeOf } = await newHistory();
  const verdict = {
    key: randomHash(),
    attempt: 1,
    approved: false,
    needsHuman: false,
    deadline: 1,
    action: noAction,
    bounds: [],
  };
  const decided = (key, fields) =>
    recordOf("", {
      verdict,
      asked: { proposal: { key, attempt: 1, action: noAction, toleranceBps: 0 }, ...fields },
    });
  await commit(
    await decided("first"),
    await recordOf('"verdict":'),
    await decided("mail/1", { grants: [1] }),
    await decided("last"),
  );
  await sync();
  const keysFor = async (wanted, isHidden) =>
    (await replica.verdicts({ ...placeOf({ basis: 4 }), isHidden }, wanted)).map(({ seq, key }) => [
      seq,
      key,
    ]);

  expect(await keysFor({ last: 2, seqs: [] }, () => true)).toEqual([
    [3, undefined],
    [4, "last"],
  ]);
  expect(await keysFor({ last: 1, seqs: [1, 2, 3] }, () => false)).toEqual([
    [1, "first"],
    [3, undefined],
    [4, "last"],
  ]);
});
