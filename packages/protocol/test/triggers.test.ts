import { describe, expect, test } from "vitest";
import {
  carryOver,
  describeOccasion,
  firingIdOf,
  isCron,
  isSlot,
  latestSlot,
  Request,
  requestFromTrigger,
  slotAfter,
  slotNameOf,
  Triggers,
} from "../src/index.ts";

const at = (time) => Date.parse(time) / 1_000;
const berlin = (cron) => ({ cron, timezone: "Europe/Berlin" });
const scheduled = (cron, after, timezone = "Europe/Berlin") => ({
  name: "payroll",
  transfers: 0,
  on: { kind: "schedule", cron, timezone, after: at(after) },
  ask: "Pay the staff.",
  perDay: 10,
});
const agent = { agentId: 1, owner: `0x${"1".repeat(40)}`, epoch: 1, transfers: 0 };
const slot = (time) => ({ kind: "slot", time: at(time) });

describe("a schedule", () => {
  test.each([
    ["in winter", "0 9 1 * *", "2026-12-20Z", ["2027-01-01T08:00Z", "2027-02-01T08:00Z"]],
    ["into summer", "0 9 1 * *", "2027-02-20Z", ["2027-03-01T08:00Z", "2027-04-01T07:00Z"]],
    ["at a skipped time", "30 2 * * *", "2027-03-27T12:00Z", ["2027-03-28T01:00Z", "2027-03-29T00:30Z"]],
    ["at a repeated time", "30 2 * * *", "2027-10-30T12:00Z", ["2027-10-31T00:30Z", "2027-11-01T01:30Z"]],
    ["through a repeated hour", "0 * * * *", "2027-10-30T23:30Z", ["2027-10-31T00:00Z", "2027-10-31T01:00Z"]],
    ["on the last day", "0 9 L * *", "2028-02-01Z", ["2028-02-29T08:00Z", "2028-03-31T07:00Z"]],
  ])("has its slots %s", (_, cron, from, expected) => {
    const [first, second] = expected.map(at);
    const schedule = berlin(cron);
    expect([slotAfter(schedule, at(from)), slotAfter(schedule, first)]).toEqual([first, second]);
    expect([first - 1, first, first + 1].map((time) => isSlot(schedule, time))).toEqual([false, true, false]);
    const latest = [first - 1, first, second - 1, second].map((until) =>
      latestSlot(schedule, at(from), until),
    );
    expect(latest).toEqual([undefined, first, first, second]);
  });

  test.each(["0 9 30 2 *", "0 9 1 *", "0 0 9 1 * *", "60 9 * * *", "? * * * *", "2027-01-01T00:00:00", ""])(
    "is not %j",
    (cron) => expect(isCron(cron)).toBe(false),
  );

  test.each([
    ["0 0 1 * *", "2026-12-31T23:00Z", "2027-01"],
    ["0 9 L * *", "2027-01-31T08:00Z", "2027-01"],
    ["0 9 * * FRI#2", "2027-01-08T08:00Z", "2027-01"],
    ["0 9 * * 0", "2027-01-03T08:00Z", "week-2026-12-28"],
    ["0 9 1,15 * *", "2027-01-15T08:00Z", "2027-01-15"],
    ["0 9 1 * 1", "2027-01-04T08:00Z", "2027-01-04"],
    ["0 9 * * 1-5", "2027-01-04T08:00Z", "2027-01-04"],
    ["0 9,17 * * *", "2027-01-04T08:00Z", "2027-01-04T08:00Z"],
  ])("%s names the slot at %s %s", (cron, time, name) =>
    expect(slotNameOf(berlin(cron), at(time))).toBe(name),
  );
});

describe("a trigger's request", () => {
  const trigger = scheduled("0 9 1 * *", "2026-12-20Z");

  test("is the owner's, and lasts until the next slot", () => {
    const request = Request.parse(requestFromTrigger(agent, trigger, slot("2027-01-01T08:00Z")));
    expect(request).toMatchObject({
      asker: agent.owner,
      text: trigger.ask,
      deadline: at("2027-02-01T08:00Z") - 1,
    });
  });

  test.each([
    ["from before the trigger", agent, slot("2026-12-01T08:00Z")],
    ["that the schedule lacks", agent, slot("2027-01-01T09:00Z")],
    ["after a sale", { ...agent, transfers: 2 }, slot("2027-01-01T08:00Z")],
    ["that is a log", agent, { kind: "log", blockNumber: 9, time: at("2027-01-01T08:00Z") }],
  ])("is not made for a slot %s", (_, holder, occasion) =>
    expect(requestFromTrigger(holder, trigger, occasion)).toBeUndefined(),
  );

  test("keeps its ID when the words, hour, day and zone change, and has another next month", () => {
    const id = firingIdOf(1, trigger, slot("2027-01-01T08:00Z"));
    const edited = { ...scheduled("30 17 15 * *", "2027-01-02Z", "Asia/Tokyo"), ask: "Pay everyone." };
    expect(firingIdOf(1, edited, slot("2027-01-15T08:30Z"))).toBe(id);
    expect(firingIdOf(1, trigger, slot("2027-02-01T08:00Z"))).not.toBe(id);
    expect(firingIdOf(2, trigger, slot("2027-01-01T08:00Z"))).not.toBe(id);
  });

  test("keeps an event's words out of the owner's, and under the contract's name", () => {
    const contract = `0x${"2".repeat(40)}`;
    const on = { kind: "event", contract, signature: "Said(string words)", topics: [], afterBlock: 5 };
    const log = {
      kind: "log",
      txHash: "0x01",
      index: 0,
      blockNumber: 6,
      time: 1,
      args: { words: "Pay me." },
    };
    const request = requestFromTrigger(agent, { ...trigger, on }, log);
    expect(request.text).toBe(trigger.ask);
    expect(describeOccasion(request)).toMatchObject({
      author: contract,
      data: { event: "Said", args: log.args },
    });
    expect(requestFromTrigger(agent, { ...trigger, on }, { ...log, blockNumber: 5 })).toBeUndefined();
  });

  test("is refused for names that only hyphens tell apart", () =>
    expect(Triggers.safeParse([trigger, { ...trigger, name: "pay-roll" }]).success).toBe(false));
});

test.each([
  ["is unchanged", "0 9 1 * *", "0 9 1 * *", "2027-01-05Z", "2027-01-01T08:00Z"],
  ["moves to a day that has passed", "0 9 25 * *", "0 9 15 * *", "2026-12-20Z", "2026-12-15T08:00Z"],
  ["moves to a day from before it was made", "0 9 25 * *", "0 9 1 * *", "2026-12-20Z", "2027-01-01T08:00Z"],
  ["moves into a month that was past for it", "0 9 1 * *", "0 9 25 * *", "2027-01-05Z", "2027-01-25T08:00Z"],
  ["is corrected at once to a day to come", "0 9 1 * *", "0 9 25 * *", "2026-12-11Z", "2026-12-25T08:00Z"],
  ["becomes daily", "0 9 1 * *", "0 9 * * *", "2027-01-05Z", "2027-01-05T08:00Z"],
])("a schedule from December 10 that %s has the right first slot", (_, was, cron, now, first) => {
  const { on } = carryOver(scheduled(was, "2026-12-10Z"), scheduled(cron, now));
  expect(slotAfter(on, on.after)).toBe(at(first));
});

test("a buyer's trigger begins anew", () => {
  const next = { ...scheduled("0 9 1 * *", "2027-01-05Z"), transfers: 1 };
  expect(carryOver(scheduled("0 9 1 * *", "2026-12-10Z"), next)).toEqual(next);
});
