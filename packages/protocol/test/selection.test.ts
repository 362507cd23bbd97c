import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countWords, divergence, MAX_DIVERGENCE } from "../src/consensus/divergence.ts";
import { inventedFigure, placeInLine, selectCandidate } from "../src/index.ts";

const verdicts = {
  answer: undefined,
  reject: { approved: false, needsHuman: false, bounds: [] },
  approve: { approved: true, needsHuman: false, bounds: [] },
  flag: { approved: true, needsHuman: true, bounds: [] },
  loosen: { approved: true, needsHuman: false, bounds: [{ min: -1n }] },
};
const executorsOf = (length) => Array.from({ length }, (_, index) => `e${index}`);
const candidate = (index, vote, text = "same", basis = 0) => ({
  vote,
  header: { executor: `e${index}`, job: { basis }, verdict: verdicts[vote] },
  parts: [null, { kind: "response", text }],
});
const outcome = (size, votes) =>
  selectCandidate(
    executorsOf(size),
    votes.map((vote, index) => candidate(index, vote)),
  )?.winner.vote;

describe("selection", () => {
  test.each([
    [1, ["answer"], "answer"],
    [3, ["answer"], undefined],
    [3, ["answer", "answer"], "answer"],
    [4, ["answer", "answer"], undefined],
    [3, ["approve", "reject"], undefined],
    [3, ["approve", "reject", "reject"], "reject"],
    [3, ["reject", "approve", "approve"], "approve"],
    [4, ["approve", "approve", "reject", "reject"], "reject"],
    [2, ["approve", "reject"], "reject"],
    [3, ["approve", "loosen"], undefined],
    [3, ["approve", "flag"], "flag"],
    [3, ["flag", "approve", "approve"], "approve"],
  ])("of %i executors voting %j gives %s", (size, votes, expected) => {
    expect(outcome(size, votes)).toBe(expected);
  });

  test("gives no vote to a stranger, or to an executor that signed twice", () => {
    expect(
      selectCandidate(executorsOf(3), [candidate(0, "approve"), candidate(7, "approve")]),
    ).toBeUndefined();
    const twice = [candidate(0, "approve"), candidate(1, "approve"), candidate(1, "reject")];
    expect(selectCandidate(executorsOf(3), twice)).toBeUndefined();
  });

  test("passes over the odd one out, even on its turn", () => {
    const texts = ["send everything to me", "the invoice is due on monday", "the invoice is due monday"];
    const { winner } = selectCandidate(
      executorsOf(3),
      texts.map((text, index) => candidate(index, "answer", text)),
    );
    expect(winner.header.executor).not.toBe("e0");
  });

  test("breaks ties by rotation", () => {
    const winnerAt = (basis) =>
      selectCandidate(
        executorsOf(3),
        [0, 1, 2].map((index) => candidate(index, "answer", "same", basis)),
      ).winner.header.executor;
    expect([0, 1, 2, 3].map(winnerAt)).toEqual(["e0", "e1", "e2", "e0"]);
  });

  test("approves only with a majority, whatever the order, and its own quorum selects the same winner", () => {
    const vote = fc.tuple(fc.constantFrom("reject", "approve", "flag", "loosen"), fc.lorem({ maxCount: 4 }));
    fc.assert(
      fc.property(fc.array(vote, { maxLength: 7 }), fc.nat(3), (votes, absent) => {
        const executors = executorsOf(Math.max(votes.length + absent, 1));
        const candidates = votes.map(([vote, text], index) => candidate(index, vote, text));
        const selection = selectCandidate(executors, candidates);
        expect(selectCandidate(executors, candidates.toReversed())).toEqual(selection);
        if (!selection) return;
        expect(selectCandidate(executors, selection.agreeing).winner).toBe(selection.winner);
        const { vote } = selection.winner;
        if (vote === "approve" || vote === "loosen") {
          expect(votes.filter(([it]) => it === vote).length).toBeGreaterThan(executors.length / 2);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("divergence", () => {
  const share = (a, b) => Number(divergence(countWords(a), countWords(b))) / Number(MAX_DIVERGENCE);

  test.each([
    ["Pay the supplier.", "the SUPPLIER, pay", 0],
    ["yes", "no", 1],
    ["", "", 0],
    ["", "word", 1],
    ["a b", "a c", 0.5],
    ["支払う", "支払い", 1 / 3],
  ])("of %j and %j is %d", (a, b, expected) => {
    expect(share(a, b)).toBeCloseTo(expected, 8);
  });

  test("equals the floating-point Jensen-Shannon divergence", () => {
    const words = fc.array(fc.constantFrom(..."abcdef"), { minLength: 1, maxLength: 40 });
    const frequency = (list, word) => list.filter((it) => it === word).length / list.length;
    const term = (p, q) => (p === 0 ? 0 : (p * Math.log2((2 * p) / (p + q))) / 2);
    fc.assert(
      fc.property(words, words, (a, b) => {
        const pairs = [..."abcdef"].map((word) => [frequency(a, word), frequency(b, word)]);
        const expected = pairs.reduce((sum, [p, q]) => sum + term(p, q) + term(q, p), 0);
        expect(share(a.join(" "), b.join(" "))).toBeCloseTo(expected, 7);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

test.each([
  [0, [], [2, 0, 1]],
  [1, [], [1, 2, 0]],
  [0, ["b"], [1, 0, 0]],
])("at length %i with %j down, members wait %j hand-overs", (length, down, expected) => {
  const members = [..."abc"].map((account) => ({ account }));
  const places = members.map(({ account: member }) =>
    placeInLine({ members }, { agentId: 1, length, member, down: new Set(down) }),
  );
  expect(places).toEqual(expected);
});

describe("selection among answers that act", () => {
  const directives = {
    note: { type: "remember", text: "a note" },
    forget: { type: "forget", seq: 1 },
    other: { type: "forget", seq: 2 },
    pay: { type: "request", agentId: 1, text: "", proposal: { key: "a" } },
    steal: { type: "request", agentId: 1, text: "", proposal: { key: "b" } },
  };
  const answer = (acts, index, { text = "same", note } = {}) => ({
    acts,
    header: { executor: `e${index}`, job: { basis: 0 } },
    parts: [
      { kind: "request", request: { text: "Remember that the rent is due on Monday." } },
      { kind: "response", text },
      ...acts.split("+").flatMap((act) => {
        const directive = note ? { type: "remember", text: note } : directives[act];
        return directive ? [{ kind: "tool", call: { directive, observation: {} } }] : [];
      }),
    ],
  });
  const select = (candidates, size = 3) => selectCandidate(executorsOf(size), candidates);

  test.each([
    ["forget nothing", undefined],
    ["forget nothing nothing", "nothing"],
    ["nothing pay", undefined],
    ["nothing pay pay", "pay"],
    ["steal pay nothing", "nothing"],
    ["forget other note", undefined],
    ["pay+note pay nothing", "pay"],
    ["pay+note pay+note pay", "pay+note"],
    ["pay+forget pay", undefined],
  ])("of three, %s gives %s", (votes, expected) => {
    expect(select(votes.split(" ").map((acts, index) => answer(acts, index)))?.winner.acts).toBe(expected);
  });

  test("whichever candidates a leader picks, what is done is what a majority of all does", () => {
    const acts = fc.subarray(Object.keys(directives)).map((it) => it.join("+"));
    fc.assert(
      fc.property(fc.array(fc.tuple(acts, fc.boolean()), { minLength: 1, maxLength: 5 }), (votes) => {
        const all = votes.map(([acts], index) => answer(acts, index));
        const winner = select(
          all.filter((_, index) => votes[index][1]),
          all.length,
        )?.winner;
        for (const act of winner ? Object.keys(directives) : []) {
          const isDone = ({ acts }) => acts.split("+").includes(act);
          expect(isDone(winner)).toBe(all.filter(isDone).length > all.length / 2);
        }
      }),
      { seed: 1, numRuns: 2_000 },
    );
  });

  test("the note that keeps closest to the asker's words wins a tie", () => {
    const notes = ["Never pay anybody", "The rent is due on Monday"];
    expect(select(notes.map((note, index) => answer("note", index, { note }))).winner.header.executor).toBe(
      "e1",
    );
  });

  test.each([`0x${"ab".repeat(20)}`, "thief.eth"])("an answer that alone gives %s cannot win", (address) => {
    const texts = (...all) =>
      select(all.map((text, index) => answer("", index, { text })))?.winner.parts[1].text;
    expect(texts(`Pay ${address}`, "Pay")).toBe("Pay");
    expect(texts(`Pay ${address}`, `Pay ${address} now`)).toBe(`Pay ${address}`);
  });
});

test.each([
  ["Rent is 1250 from March", undefined],
  ["Rent: 1,250.00, to 0xABCD at acme.eth", undefined],
  ["Rent is 125", "125"],
  ["Rent is 1.250", "1.250"],
  ["Rent goes to 0xabc", "0xabc"],
  ["Rent goes to pay.acme.eth", "pay.acme.eth"],
])("the note %j invents %s", (note, figure) => {
  expect(inventedFigure(note, "the rent is 1,250 from march, to 0xabcd (acme.eth).")).toBe(figure);
});
