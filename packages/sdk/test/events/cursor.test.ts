import { keccak256, numberToHex } from "viem";
import { expect, test } from "vitest";
import { cursorsOf, DEEPEST_REORG, moveTo, readCursor } from "../../src/events/cursor.ts";

const hashOf = (number) => keccak256(numberToHex(number, { size: 32 }));
const deployment = { chainId: 1, startBlockHash: hashOf(0), contracts: { InteractionLedger: "0x01" } };
const scope = { deployment, agentId: 7 };
const cursorOf = cursorsOf(scope);
const start = { firstBlock: 1, trail: [] };
const cursor = cursorOf(moveTo(start, { number: 9, hash: hashOf(9) }, 2));

test("a cursor stays short, and undoes at most four times as many blocks as a reorg did", () => {
  let place = start;
  let longest = 0;
  for (let number = 1; number < 40_000; number++) {
    place = moveTo(place, { number, hash: hashOf(number) });
    longest = Math.max(longest, place.trail.length);
    if (number > 300 && number % 97 !== 0) continue;
    for (const depth of [1, 2, 3, 17, 100, DEEPEST_REORG].filter((it) => it < number)) {
      const standing = place.trail.find((mark) => mark.number <= number - depth);
      expect(number - standing.number).toBeLessThanOrEqual(4 * depth);
    }
  }
  // The released format holds no more.
  expect(longest).toBeLessThanOrEqual(16);
  expect(readCursor(cursorOf(place), scope)).toEqual(place);
});

test("a cursor that was stored by this version can still be read", () => {
  expect(cursor).toMatchInlineSnapshot(`"1.c8b19feefcfd.7.1.2.9-6e1540171b6c"`);
  expect(readCursor(cursor, scope)).toMatchObject({ trail: [{ number: 9 }], logIndex: 2 });
});

test.each([
  ["empty", "", scope, "invalid_input"],
  ["cut short", cursor.slice(0, -1), scope, "invalid_input"],
  ["of a later version", `2${cursor.slice(1)}`, scope, "unsupported_version"],
  ["of another agent", cursor, { deployment, agentId: 8 }, "invalid_input"],
  ["of one agent, for all", cursor, { deployment }, "invalid_input"],
  ["of another chain", cursor, { ...scope, deployment: { ...deployment, chainId: 2 } }, "wrong_chain"],
])("a cursor that is %s is refused", (_, text, given, code) => {
  expect(() => readCursor(text, given)).toThrow(expect.objectContaining({ code }));
});
