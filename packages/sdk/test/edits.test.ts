import { ETH, hashDecisionKey } from "@quorate/protocol";
import { expect, test } from "vitest";
import { findEdited } from "../src/runs/edits.ts";
import { parseRun } from "../src/runs/lines.ts";

const [ana, bo] = ["1", "2"].map((digit) => `0x${digit.repeat(40)}`);
const row = (payee, amount, reference) => ({ payee, asset: ETH, amount: BigInt(amount), reference });
const linesOf = (payments) => parseRun({ key: "may", payments }).lines;

test.each([
  ["a reference added", [row(ana, 5)], [row(ana, 5, "A")], 1],
  ["a reference removed", [row(ana, 5, "A")], [row(ana, 5)], 1],
  ["a reference that lost its zeros", [row(ana, 5, "0042")], [row(ana, 5, "42")], 1],
  ["a reference and its amount changed", [row(ana, 5, "A")], [row(ana, 6, "B")], 1],
  ["a payee's new address", [row(ana, 5)], [row(bo, 5)], 1],
  ["a new address and amount for one reference", [row(ana, 5, "A")], [row(bo, 6, "a")], 1],
  ["a second bill beside the first", [row(ana, 5, "A")], [row(ana, 5, "a"), row(ana, 5, "B")], 0],
  ["a colleague on the same pay", [row(ana, 5)], [row(ana, 5), row(bo, 5)], 0],
  ["a row that is like none that has gone", [row(ana, 5, "A")], [row(bo, 6, "B")], 0],
])("suspects an edit, or none, in %s", (_, before, after, count) => {
  const sent = linesOf(before).map((line) => ({ ...line, key: hashDecisionKey(line.key) }));
  expect(findEdited(linesOf(after), sent, hashDecisionKey)).toHaveLength(count);
});
