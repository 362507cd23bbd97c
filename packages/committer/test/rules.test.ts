import { describe, expect, test } from "vitest";
import { fillBatch, fillRefusals, validUntilOf } from "../src/batch.ts";
import { nextInLine } from "../src/lead/dispatch.ts";
import { tally } from "../src/lead/tally.ts";
import { createTurns } from "../src/lead/turns.ts";

describe("a job's tally", () => {
  const executors = ["a", "b", "c"];
  const settings = { graceMs: 10, retryMs: 100, jobTimeoutMs: 1_000 };
  const vote = (executor, status, verdict) => ({
    at: 0,
    check: status && { status },
    candidate: { header: { executor, verdict, job: { basis: 0 } }, parts: [] },
  });
  const ballots = {
    valid: (executor) => vote(executor, "valid"),
    invalid: (executor) => vote(executor, "invalid"),
    unchecked: (executor) => vote(executor),
    approve: (executor) => vote(executor, "valid", { approved: true }),
    reject: (executor) => vote(executor, "valid", { approved: false }),
    flag: (executor) => vote(executor, "valid", { approved: true, needsHuman: true }),
    forget(executor) {
      const ballot = vote(executor, "valid");
      ballot.candidate.parts = [{ kind: "tool", call: { directive: { type: "forget", seq: 1 } } }];
      return ballot;
    },
    failed: () => ({ at: 0, reason: "outage", final: false }),
    final: () => ({ at: 0, reason: "no such lobe", final: true }),
  };
  const tallyOf = (states, now, { round = 1, rejectedBy = [] } = {}) => {
    const pairs = states.split(" ").map((state, index) => [executors[index], state]);
    return tally({
      executors,
      ballots: new Map(pairs.flatMap(([it, state]) => (ballots[state] ? [[it, ballots[state](it)]] : []))),
      rejectedBy: new Set(rejectedBy),
      isPresent: (executor) => new Map(pairs).get(executor) !== "away",
      round,
      openedAt: 0,
      now,
      settings,
    });
  };
  const statusOf = (...args) => tallyOf(...args).status;

  test.each([
    ["valid valid valid", 0, "chosen"],
    ["valid valid invalid", 0, "chosen"],
    ["valid valid away", 0, "chosen"],
    ["valid valid thinking", 9, "running"],
    ["valid valid thinking", 10, "chosen"],
    ["valid unchecked failed", 500, "running"],
    ["valid failed failed", 99, "resting"],
    ["valid failed failed", 100, "spent"],
    ["valid failed thinking", 99, "running"],
    ["valid failed thinking", 100, "spent"],
    ["failed thinking thinking", 999, "running"],
    ["valid final thinking", 999, "running"],
    ["valid invalid away", 100, "spent"],
    ["approve reject away", 999, "resting"],
    ["failed away away", 999, "resting"],
    ["valid thinking thinking", 1_000, "spent"],
    ["final valid thinking", 0, "running"],
    ["final final thinking", 0, "hopeless"],
    ["valid forget thinking", 999, "running"],
    ["valid forget valid", 0, "chosen"],
    ["valid forget away", 100, "spent"],
    ["approve flag thinking", 499, "running"],
    ["approve flag thinking", 500, "chosen"],
    ["flag flag thinking", 10, "chosen"],
  ])("of %s at %i ms is %s", (states, now, expected) => {
    expect(statusOf(states, now)).toBe(expected);
  });

  test.each([
    ["valid forget thinking", 999, 1, false],
    ["valid forget thinking", 1_000, 1, true],
    ["valid forget away", 0, 1, true],
    ["valid forget failed", 0, 1, false],
    ["valid forget failed", 0, 2, true],
    ["approve reject away", 1_000, 1, false],
  ])("of %s at %i ms in round %i is a split: %s", (states, now, round, expected) => {
    expect(tallyOf(states, now, { round }).isSplit ?? false).toBe(expected);
  });

  test("rests twice as long after each round", () => {
    expect([399, 400].map((now) => statusOf("failed failed failed", now, { round: 3 }))).toEqual([
      "resting",
      "spent",
    ]);
  });

  test("does not count the approval of an executor that has rejected the request", () => {
    expect(statusOf("approve approve failed", 0)).toBe("chosen");
    expect(statusOf("approve approve failed", 0, { rejectedBy: ["b"] })).toBe("resting");
  });
});

describe("a commit", () => {
  const fill = (...requests) =>
    fillBatch(requests.map((request, index) => ({ request, index }))).map(({ index }) => index);

  test("carries one interaction for each session, and one verdict", () => {
    const proposal = {};
    expect(
      fill({ session: "a" }, { session: "a" }, { session: "b", proposal }, { session: "c", proposal }),
    ).toEqual([0, 2]);
  });

  test("puts first the one request that expects the head", () => {
    expect(
      fill({ session: "a" }, { session: "b", expectedHead: "h" }, { session: "c", expectedHead: "h" }),
    ).toEqual([1, 0]);
  });

  test("carries at most 32", () => {
    expect(fill(...Array.from({ length: 40 }, (_, session) => ({ session })))).toHaveLength(32);
  });
});

describe("the next jobs", () => {
  const standing = (id, status, session, triedAt) => ({
    status,
    pending: { id, request: { session }, receivedAt: id, rounds: triedAt ? [{ openedAt: triedAt }] : [] },
  });
  const next = (...standings) => nextInLine(standings).map(({ id }) => id);

  test("wait for a running job of their session, and not for a resting one", () => {
    expect(next(standing(1, "running", "a"), standing(2, "spent", "a"), standing(3, "spent", "b"))).toEqual([
      3,
    ]);
    expect(next(standing(1, "resting", "a"), standing(2, "spent", "a"))).toEqual([2]);
  });

  test("go to the request that has waited longest since its last try", () => {
    expect(next(standing(1, "spent", "a", 9), standing(2, "spent", "a"))).toEqual([2]);
  });
});

test("a member leads work once it has waited its time without a break", () => {
  const turns = createTurns();
  const pass = (now, ...works) => {
    turns.begin(100, now);
    return works.map(turns.isMine);
  };
  expect([pass(0, "a", "b"), pass(50, "a"), pass(100, "a", "b")]).toEqual([
    [false, false],
    [false],
    [true, false],
  ]);
});

describe("a commit's refusals", () => {
  const due = (deadline) => ({ request: { deadline } });

  test("never shorten the life of a certificate that carries answers", () => {
    const refusals = [due(101), due(150), due(900)];
    expect(fillRefusals(refusals, { answers: [due(150)], longest: 220 })).toEqual([due(150), due(900)]);
    expect(fillRefusals(refusals, { answers: [due(400)], longest: 220 })).toEqual([due(900)]);
  });

  test("go alone in a certificate that ends with the first of them", () => {
    const refusals = fillRefusals([due(900), due(101)], { answers: [], longest: 220 });
    expect(validUntilOf(220, refusals)).toBe(101);
  });
});
