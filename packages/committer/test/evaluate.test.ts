import { describe, expect, test } from "vitest";
import { count, evaluate } from "../src/machine/evaluate.ts";

describe("a job", () => {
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
  const evaluationOf = (states, now, { round = 1, rejectedBy = [] } = {}) => {
    const pairs = states.split(" ").map((state, index) => [executors[index], state]);
    const answers = new Map(
      pairs.flatMap(([it, state]) => (ballots[state] ? [[it, ballots[state](it)]] : [])),
    );
    const pending = { rejectedBy, tries: round };
    const job = { assignment: { job: { round } }, ballots: answers, openedAt: 0, offeredTo: executors };
    return evaluate(
      pending,
      { ...job, counted: count(pending, job) },
      { present: { has: (executor) => new Map(pairs).get(executor) !== "away" }, settings },
      (time) => now >= time,
    );
  };
  const statusOf = (...args) => evaluationOf(...args).status;

  test.each([
    ["valid valid valid", 0, "chosen"],
    ["valid valid invalid", 0, "chosen"],
    ["valid valid away", 0, "chosen"],
    ["valid valid thinking", 9, "running"],
    ["valid valid thinking", 10, "chosen"],
    ["valid unchecked failed", 500, "running"],
    ["valid failed failed", 99, "backing-off"],
    ["valid failed failed", 100, "needs-job"],
    ["valid failed thinking", 99, "running"],
    ["valid failed thinking", 100, "needs-job"],
    ["failed thinking thinking", 999, "running"],
    ["valid final thinking", 999, "running"],
    ["valid invalid away", 100, "needs-job"],
    ["approve reject away", 999, "backing-off"],
    ["failed away away", 999, "backing-off"],
    ["valid thinking thinking", 1_000, "needs-job"],
    ["final valid thinking", 0, "running"],
    ["final final thinking", 0, "failed"],
    ["valid forget thinking", 999, "running"],
    ["valid forget valid", 0, "chosen"],
    ["valid forget away", 100, "needs-job"],
    ["approve flag thinking", 499, "running"],
    ["approve flag thinking", 500, "chosen"],
    ["flag flag thinking", 10, "chosen"],
  ])("with %s at %i ms is %s", (states, now, expected) => {
    expect(statusOf(states, now)).toBe(expected);
  });

  test.each([
    ["valid forget thinking", 999, 1, false],
    ["valid forget thinking", 1_000, 1, true],
    ["valid forget away", 0, 1, true],
    ["valid forget failed", 0, 1, false],
    ["valid forget failed", 0, 2, true],
    ["approve reject away", 1_000, 1, false],
  ])("with %s at %i ms in round %i is a split: %s", (states, now, round, expected) => {
    expect(evaluationOf(states, now, { round }).isSplit ?? false).toBe(expected);
  });

  test("backs off twice as long after each round", () => {
    expect([399, 400].map((now) => statusOf("failed failed failed", now, { round: 3 }))).toEqual([
      "backing-off",
      "needs-job",
    ]);
  });

  test("does not count the approval of an executor that has rejected the request", () => {
    expect(statusOf("approve approve failed", 0)).toBe("chosen");
    expect(statusOf("approve approve failed", 0, { rejectedBy: ["b"] })).toBe("backing-off");
  });
});
