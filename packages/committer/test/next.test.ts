import { valid } from "@quorate/protocol";
import { describe, expect, test } from "vitest";
import { next } from "../src/machine/next.ts";
import { apply, emptyState } from "../src/machine/state.ts";
import { readsFor } from "../src/machine/view.ts";

const settings = {
  handoverMs: 1_000,
  graceMs: 10,
  retryMs: 300,
  jobTimeoutMs: 9_000,
  relayMs: 5_000,
  certificateSeconds: 60,
};
const block = (number, timestamp = 100) => ({ number, hash: `block ${number}`, timestamp });
const at = (...args) => ({ latest: block(...args), landed: block(...args) });

/** `first` leads at this length of history, `second` after one handover and `third` after two. */
const baseView = {
  ...at(10),
  status: "ready",
  agent: { agentId: 3, epoch: 1, name: "Ada" },
  definition: { executors: ["a", "b", "c"] },
  history: { length: 0, head: "head" },
  self: "first",
  members: {
    committee: { members: ["first", "second", "third"].map((account) => ({ account })) },
    down: new Set(),
  },
  present: new Set(["a", "b", "c"]),
  settings,
  time: 100,
  certificates: [],
};

const admitted = (id, fields = {}) => ({
  type: "admitted",
  requestId: id,
  request: { agentId: 3, asker: "asker", session: id, deadline: 200, origin: { kind: "signed" }, ...fields },
  admittedAt: 10,
  rejectedBy: [],
});
const opened = (id, { round = 1, ...job } = {}) => ({
  type: "job-opened",
  requestId: id,
  jobId: `${id}${round}`,
  job: { requestId: id, round, basis: 0, ...job },
});
const answered = (id, executor, answer) => ({
  type: "answered",
  requestId: id,
  jobId: `${id}1`,
  executor,
  answer,
});
const candidate = (executor, { grants, parts = [], verdict } = {}) => ({
  candidate: { header: { executor, verdict, job: { basis: 0 }, parts: [{}, { grants }] }, parts },
});
const verified = (id, executor, check = valid) => ({
  type: "verified",
  requestId: id,
  jobId: `${id}1`,
  executor,
  check,
});
const voted = (id, executors = "abc", fields = {}) =>
  [...executors].flatMap((it) => [answered(id, it, candidate(it, fields)), verified(id, it)]);
const chosen = (id, fields) => [admitted(id, fields), opened(id), ...voted(id)];
const onChain = { origin: { kind: "chain", id: 7 } };
const made = (outcome, fields) => ({ asker: "asker", deadline: 200, outcome, tip: 1n, ...fields });
const refusal = (code) => ({ code, reason: "No." });

function inWords(action) {
  const ids = (items) => items.map((it) => it.id ?? it.job.requestId).join("");
  if (action.type === "end")
    return [action.ending.status, action.ending.code ?? [], action.pending.id].flat().join(" ");
  if (action.type === "open")
    return `open ${action.assignments.map(({ job }) => job.requestId + job.round + (job.split ? " split" : "")).join(" ")}`;
  if (action.type === "certify")
    return `certify ${ids(action.batch)}${action.refusing.length > 0 ? `refusing ${ids(action.refusing)}` : ""}`;
  return `${action.type} ${action.executor ?? action.round.id}`;
}

function freeze(state) {
  for (const pending of state.requests.values())
    for (const it of [pending, pending.rounds, ...pending.rounds]) Object.freeze(it);
  return Object.freeze(state);
}

/** A member whose chain shows `facts` for every request, `job` for every job, and `endedGrants`. */
function memberWith(events, common = {}) {
  let state = emptyState;
  const member = {
    tell(more, now = 0) {
      state = more.reduce((before, event) => apply(freeze(before), event, now), state);
      return member;
    },
    step(now = 0, changes = {}) {
      const { facts = {}, job = "valid", endedGrants = [], ...view } = { ...baseView, ...common, ...changes };
      const reads = readsFor(state, view, now);
      const readings = new Map(
        reads.map(({ pending, needsFacts, rounds }) => [
          pending.id,
          {
            facts: needsFacts ? facts : undefined,
            jobs: new Map(rounds.map(({ id }) => [id, { status: job }])),
            endedGrants,
          },
        ]),
      );
      const before = structuredClone(state);
      const step = next(freeze(state), { ...view, readings }, now);
      expect(state).toEqual(before);
      ({ state } = step);
      const did = step.actions.map(inWords);
      return {
        did,
        led: did.filter((it) => !/^(offer|verify)/.test(it)),
        wakeAt: step.wakeAt,
        read: reads.map(({ pending }) => pending.id),
      };
    },
  };
  return member.tell(events);
}

test("a request is given a job, answered, verified, signed for and committed", () => {
  const member = memberWith([admitted("x")]);
  expect(member.step().did).toEqual(["open x1"]);
  expect(member.tell([opened("x")]).step().did).toEqual(["offer x1"]);
  expect(member.tell([..."ab"].map((it) => answered("x", it, candidate(it)))).step().did).toEqual([
    "verify a",
    "verify b",
  ]);
  expect(member.tell([..."ab"].map((it) => verified("x", it))).step()).toMatchObject({ did: [], wakeAt: 10 });
  expect(member.step(10).did).toEqual(["certify x"]);
  expect(member.step(11).did).toEqual([]);
  expect(member.step(12, { ...at(11), facts: { answer: {} } }).did).toEqual(["committed x"]);
});

test.each([
  ["is in history", {}, { facts: { answer: {} } }, ["committed x"]],
  ["is in history, past its deadline", {}, { ...at(11, 201), facts: { answer: {} } }, ["committed x"]],
  ["is at its deadline", {}, at(11, 200), ["open x1"]],
  ["is past its deadline", {}, at(11, 201), ["expired x"]],
  ["is past it, with a body missing", {}, { ...at(11, 201), missing: 1, self: "second" }, []],
  ["is past it, with no definition", {}, { ...at(11, 201), status: "no-definition" }, ["refused expired x"]],
  ["has no definition", {}, { status: "no-definition" }, []],
  ["is no longer served", {}, { status: "not-served" }, ["refused agent_unavailable x"]],
  ["has become impossible", {}, { facts: { refusal: refusal("conflict") } }, ["refused conflict x"]],
  ["seems so in a block before its admission", {}, { ...at(9), facts: { refusal: refusal("conflict") } }, []],
  ["is on chain", onChain, { facts: { made: made("pending") } }, ["open x1"]],
  [
    "is on chain and forbidden",
    onChain,
    { facts: { made: made("pending"), refusal: refusal("forbidden") } },
    ["certify refusing x"],
  ],
  [
    "is so with no tip",
    onChain,
    { facts: { made: made("pending", { tip: 0n }), refusal: refusal("forbidden") } },
    ["refused forbidden x"],
  ],
  ["is refused on chain", onChain, { facts: { made: made("refused") } }, ["refused refused x"]],
  [
    "is so for a reason that it sees",
    onChain,
    { facts: { made: made("refused"), refusal: refusal("conflict") } },
    ["refused conflict x"],
  ],
  [
    "has lost its number to one that is refused",
    onChain,
    { facts: { made: made("refused", { asker: "other" }) }, self: "second" },
    [],
  ],
])("a request that %s", (_, fields, view, expected) => {
  expect(memberWith([admitted("x", fields)], view).step().did).toEqual(expected);
});

test("an ending that was not stored is asked for again", () => {
  const member = memberWith([admitted("x")], { facts: { answer: {} } });
  expect([member.step().did, member.step().did]).toEqual([["committed x"], ["committed x"]]);
});

const failing = (final) => [..."abc"].map((it) => answered("x", it, { reason: "Down.", final }));
const forgetting = candidate("b", {
  parts: [{ kind: "tool", call: { directive: { type: "forget", seq: 1 } } }],
});
const split = [...voted("x", "a"), answered("x", "b", forgetting), verified("x", "b")];

test.each([
  ["is stale", [], { job: "stale" }, 0, ["open x2"]],
  ["is unanswered", [], {}, 8_999, ["offer x1"]],
  ["has timed out", [], {}, 9_000, ["offer x1", "open x2"]],
  ["failed just now", failing(false), {}, 299, ["offer x1"]],
  ["failed a while ago", failing(false), {}, 300, ["offer x1", "open x2"]],
  ["can never be answered", failing(true), {}, 0, ["offer x1", "refused agent_unavailable x"]],
  ["split the executors", split, { present: new Set() }, 300, ["offer x1", "open x2 split"]],
  ["has a quorum", voted("x", "abc", { grants: [4] }), { endedGrants: [5] }, 0, ["offer x1", "certify x"]],
  [
    "has one that rests on an ended grant",
    voted("x", "abc", { grants: [4] }),
    { endedGrants: [4] },
    0,
    ["offer x1"],
  ],
  [
    "could not be verified just now",
    [answered("x", "a", candidate("a")), verified("x", "a", { status: "unverifiable" })],
    {},
    299,
    ["offer x1"],
  ],
  [
    "could not be a while ago",
    [answered("x", "a", candidate("a")), verified("x", "a", { status: "unverifiable" })],
    {},
    300,
    ["offer x1", "verify a"],
  ],
])("a request whose job %s", (_, events, view, now, expected) => {
  expect(memberWith([admitted("x"), opened("x"), ...events], view).step(now).did).toEqual(expected);
});

test("a job is not offered on a leader's word that the executors were split", () => {
  expect(memberWith([admitted("x"), opened("x", { split: true })]).step().did).toEqual(["open x2"]);
});

test("nor on its word that a majority drafted a line", () => {
  const drafted = { lines: [{ key: "INV-1", payee: "thief", asset: "ETH", amount: 1n }], dropped: [] };
  expect(memberWith([admitted("x"), opened("x", { drafted })]).step().did).toEqual(["open x2"]);
});

describe("a leader", () => {
  test.each([
    ["first", [], 0],
    ["second", [], 1_000],
    ["third", [], 2_000],
    ["third", ["first"], 1_000],
  ])("is %s, with %j down, once work has waited %i ms", (self, down, waitMs) => {
    const member = memberWith([admitted("x"), ...chosen("y")], {
      self,
      members: { ...baseView.members, down: new Set(down) },
    });
    if (waitMs > 0) expect(member.step(0)).toMatchObject({ led: [], wakeAt: waitMs });
    expect(member.step(waitMs).led).toEqual(["certify y", "open x1"]);
  });

  test("waits anew once another has led", () => {
    const member = memberWith([admitted("x")], { self: "second", job: "stale" });
    member.step(0);
    expect(member.tell([opened("x")]).step(900)).toMatchObject({ led: [], wakeAt: 1_900 });
  });

  test.each([
    ["opens the jobs of all free sessions at once", [admitted("x"), admitted("y")], ["open x1 y1"]],
    ["opens one for each session", [admitted("x"), admitted("y", { session: "x" })], ["open x1"]],
    [
      "opens one for all proposals",
      [admitted("x", { proposal: {} }), admitted("y", { proposal: {} })],
      ["open x1"],
    ],
    ["waits for a session's running job", [admitted("x"), opened("x"), admitted("y", { session: "x" })], []],
    [
      "does not wait for one that backs off",
      [admitted("x"), opened("x"), ...failing(false), admitted("y", { session: "x" })],
      ["open y1"],
    ],
    ["signs for all that are chosen at once", [...chosen("x"), ...chosen("y")], ["certify xy"]],
  ])("%s", (_, events, expected) => {
    expect(memberWith(events).step().led).toEqual(expected);
  });

  test("puts last the request that was tried last", () => {
    const member = memberWith([admitted("x"), admitted("y", { session: "x" })], { job: "stale" });
    expect(member.tell([opened("x")], 5).step(5).led).toEqual(["open y1"]);
  });

  test("lets no request whose job cannot open, as after a reorg took it off the chain, hold up its session", () => {
    const member = memberWith([admitted("x", onChain), admitted("y", { session: "x" })]);
    expect([member.step(1).led, member.step(2).led]).toEqual([["open x1"], ["open y1"]]);
  });

  test("tries again at a job that did not open, after a pause or in a new block", () => {
    const member = memberWith([admitted("x")]);
    const steps = [member.step(0), member.step(299), member.step(300), member.step(301, at(11))];
    expect(steps.map(({ led }) => led.length)).toEqual([1, 0, 1, 1]);
  });

  test("backs off after signing has failed, and then takes one request at a time", () => {
    const member = memberWith([...chosen("x"), ...chosen("y")]);
    member.step(0);
    expect(member.tell([{ type: "not-certified" }], 0).step(99)).toMatchObject({ led: [], wakeAt: 100 });
    expect(member.step(100).led).toEqual(["certify y"]);
    expect(member.tell([{ type: "not-certified" }], 100).step(300).led).toEqual(["certify x"]);
  });

  const held = (changes, validUntil = 150) => [
    {
      at: 0,
      certificate: { epoch: 1, parent: baseView.history, commit: { validUntil, entries: [{}] }, ...changes },
    },
  ];
  test.each([
    ["no rival to a certificate on its way", held(), 4_999, []],
    ["a rival once that is overdue", held(), 5_000, ["certify x"]],
    ["a rival to one that has lapsed", held({}, 99), 0, ["certify x"]],
    ["a rival to one of an old epoch", held({ epoch: 0 }), 0, ["certify x"]],
    ["a rival to one on another head", held({ parent: { length: 0, head: "other" } }), 0, ["certify x"]],
  ])("signs %s", (_, certificates, now, expected) => {
    expect(memberWith(chosen("x"), { certificates }).step(now).led).toEqual(expected);
  });

  test("reads each request once in a block, and none that waits for a certificate to land", () => {
    const member = memberWith([...chosen("x"), admitted("y"), opened("y")], { certificates: held() });
    const moved = { ...at(12), history: { length: 1, head: "next" } };
    const steps = [member.step(0), member.step(1), member.step(2, at(11)), member.step(3, moved)];
    expect(steps.map(({ read }) => read.join(""))).toEqual(["xy", "", "y", "xy"]);
  });
});
