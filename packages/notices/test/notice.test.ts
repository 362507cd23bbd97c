import { noAction, randomHash } from "@quorate/protocol";
import { expect, test } from "vitest";
import { noticesOf, reminderTime, stillStands } from "../src/notice.ts";

const seen = {
  decisionId: randomHash(),
  attempt: 1,
  action: noAction,
  bounds: [],
  remindAt: 100,
  decidedAt: 7,
};

test.each([
  [{ status: "awaiting-human" }, 99, ["held"]],
  [{ status: "awaiting-human" }, 100, ["held", "expiring"]],
  [{ status: "approved" }, 100, []],
  [{ status: "approved", awaitsFunder: "0x1" }, 99, ["held"]],
  [{ status: "executed" }, 100, ["executed"]],
  [{ status: "rejected" }, 100, ["rejected"]],
  [{ status: "expired" }, 100, ["cancelled"]],
])("%j at %i is told as %j", (fields, time, types) => {
  expect(noticesOf({ ...seen, ...fields }, time).map(({ type }) => type)).toEqual(types);
});

test("an ID stays when a verdict moves to another block, and not when its attempt or terms change", () => {
  const idOf = (fields) => noticesOf({ ...seen, status: "executed", ...fields }, 0)[0].id;
  expect(idOf({ decidedAt: 8 })).toBe(idOf({}));
  expect(new Set([{}, { attempt: 2 }, { action: { ...noAction, value: 1n } }].map(idOf)).size).toBe(3);
});

test("the reminder is a day before the deadline, or half way to a nearer one", () => {
  expect([reminderTime(0, 7 * 86_400), reminderTime(0, 3_600)]).toEqual([6 * 86_400, 1_800]);
});

test.each([
  ["awaiting-human", { status: "executed" }, true],
  ["awaiting-human", { status: "awaiting-human", decidedAt: 8 }, false],
  ["awaiting-human", undefined, false],
  ["executed", { status: "awaiting-human" }, false],
  ["executed", { status: "executed", attempt: 2 }, false],
  ["rejected", { status: "executed", attempt: 2 }, true],
  ["cancelled", { status: "awaiting-human" }, false],
  ["expired", { status: "cancelled" }, true],
])("what was %s, and is now %j, stands: %s", (status, now, stands) => {
  expect(stillStands({ ...seen, status }, now && { ...seen, ...now })).toBe(stands);
});
