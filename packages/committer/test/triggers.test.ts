import { expect, test } from "vitest";
import { logCallsPerDay } from "../src/triggers/logs.ts";
import { outcomeOf } from "../src/triggers/outcome.ts";
import { slotsIn } from "../src/triggers/slots.ts";

const HOUR = 3_600;
const hourly = { cron: "0 * * * *", timezone: "UTC" };

test.each([
  ["no slot", HOUR - 1, undefined],
  ["one", HOUR, { due: HOUR, missed: [], isCut: false }],
  ["three", 3 * HOUR + 5, { due: 3 * HOUR, missed: [HOUR, 2 * HOUR], isCut: false }],
  [
    "a year of them",
    8_760 * HOUR,
    { due: 8_760 * HOUR, missed: expect.objectContaining({ length: 100 }), isCut: true },
  ],
])("an outage over %s leaves the latest due, and the rest missed", (_, until, expected) =>
  expect(slotsIn(hourly, 0, until)).toEqual(expected),
);

const recordOf = ({ pay, call = {}, proposes } = {}) => ({
  header: { proposes },
  parts: [
    { kind: "request", request: { origin: { kind: "trigger", trigger: { pay } } } },
    { kind: "response", text: "" },
    { kind: "tool", call },
  ],
});
const order = { pay: { table: "payroll/staff.csv" }, proposes: "0x01" };
const leavesOut = { directive: { type: "request", run: { leftOut: ["A secret row."] } } };

test.each([
  ["only answers", {}, [], "answered"],
  ["has its run approved", order, ["approved"], "answered"],
  ["awaits one verdict of two", order, ["rejected", "waiting"], "sent"],
  ["is stopped", { call: { stop: "A secret." } }, [], "failed A source could not be read"],
  ["has one run of two rejected", order, ["approved", "rejected"], "failed What it proposed was rejected"],
  ["is overtaken by an edit", order, ["outdated"], "failed The agent was changed"],
  ["is an order that proposes nothing", { pay: order.pay }, [], "failed It proposed no payment"],
  ["is an order that leaves a row out", { ...order, call: leavesOut }, ["approved"], "failed Some lines"],
])("a trigger that %s is reported so, in none of the record's words", (_, record, fates, expected) => {
  const said = Object.values(outcomeOf(recordOf(record), fates)).join(" ");
  expect(said).toContain(expected);
  expect(said).not.toContain("secret");
});

test.each([
  [12_000, 10, 1_329],
  [2_000, 10, 4_320],
  [200, 10, 43_200],
  [200, 500, 1_329],
])("an event trigger on %d ms blocks, with %d in a call, costs %d calls a day", (blockMs, span, calls) =>
  expect(Math.round(logCallsPerDay({ blockMs, span, idleMs: 13_000 }))).toBe(calls),
);
