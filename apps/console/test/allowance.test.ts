import { expect, test } from "vitest";
import { stillOwed } from "../src/pages/decision/allowance.ts";

test.each([
  ["it has not begun", 70n, undefined, 500n],
  ["its prompt was never answered", 70n, "nothing", 500n],
  ["its prompt was answered after a reload", 570n, "nothing", 0n],
  ["it was sent, and is not mined", 70n, "all", 0n],
  ["it was sent, and the mandate has drawn since", 20n, "all", 0n],
  ["the allowance was set to zero first", 0n, "zero", 570n],
  ["the zero is not mined", 70n, "zero", 500n],
  ["the mandate has drawn all that there was", 0n, "nothing", 500n],
])("an allowance of 70 is raised once for a run of 500, when %s", (_, held, sent, owed) => {
  expect(stillOwed(500n, held, sent && { version: 1, from: 70n, sent })).toBe(owed);
});
