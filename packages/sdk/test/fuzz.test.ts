import { errorsAbi } from "@quorate/contracts";
import { isQuorateError } from "@quorate/protocol";
import fc from "fast-check";
import {
  concat,
  encodeAbiParameters,
  keccak256,
  maxUint256,
  numberToHex,
  toFunctionSelector,
  toHex,
} from "viem";
import { describe, expect, test } from "vitest";
import { describeRevert, toRevertError } from "../src/chain/reverts.ts";
import { cursorsOf, moveTo, readCursor } from "../src/events/cursor.ts";

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 8, numRuns });

describe("a revert", () => {
  const signatures = errorsAbi.map(({ name, inputs }) => `${name}(${inputs.map(({ type }) => type)})`);
  const selector = fc.constantFrom("Error(string)", "Panic(uint256)", ...signatures).map(toFunctionSelector);
  // Small words pass for offsets, lengths and enums, and large ones for dates that no calendar has.
  const word = fc
    .oneof(
      fc.constantFrom(0n, 1n, 32n, 64n, 255n, 2n ** 40n, 2n ** 53n, maxUint256),
      fc.bigInt(0n, maxUint256),
    )
    .map((it) => numberToHex(it, { size: 32 }));

  function expectPlain(data) {
    for (const text of [describeRevert(data), toRevertError(data).message]) {
      expect(text).toMatch(/^[^\p{Cc}\u2028-\u202e]{10,2000}$/u);
      expect(text).not.toMatch(/undefined|NaN|Invalid Date|\[object/);
    }
  }

  test("with any arguments, or any bytes at all, is one plain line", () => {
    const known = fc.tuple(selector, fc.array(word, { minLength: 2, maxLength: 5 }));
    const data = fc.oneof(
      { arbitrary: known.map(([head, words]) => concat([head, ...words])), weight: 9 },
      { arbitrary: fc.uint8Array().map((bytes) => toHex(bytes)), weight: 1 },
    );
    check(1_000, data, expectPlain);
  });

  test("with any text is one plain line", () => {
    const text = fc.string({ unit: fc.constantFrom(...'a"\\\n\r\x1b\x9b\u202e😀'), size: "large" });
    check(500, selector, text, (head, text) => {
      const types = [{ type: "string" }];
      for (const it of [head, toFunctionSelector("Error(string)")]) {
        expectPlain(concat([it, encodeAbiParameters(types, [text])]));
      }
    });
  });
});

describe("a cursor", () => {
  const deployment = {
    chainId: 1,
    startBlockHash: keccak256("0x"),
    contracts: { InteractionLedger: "0x01" },
  };
  const scope = { deployment, agentId: 7 };
  const cursorOf = cursorsOf(scope);
  const step = fc.record({
    blocks: fc.oneof(fc.nat(3), fc.nat(100_000)),
    logIndex: fc.option(fc.nat(5_000), { nil: undefined }),
  });
  const place = fc.array(step, { minLength: 1, maxLength: 30 }).map((steps) =>
    steps.reduce(
      (from, { blocks, logIndex }) => {
        const number = (from.trail[0]?.number ?? 1) + blocks;
        return moveTo(from, { number, hash: numberToHex(number * 2 ** 20, { size: 6 }) }, logIndex);
      },
      { firstBlock: 1, trail: [] },
    ),
  );

  test("is read back as it was written", () =>
    check(300, place, (it) => void expect(readCursor(cursorOf(it), scope)).toEqual(it)));

  test("that was damaged gets its own error, or is a place that can be written again", () => {
    const put = fc.oneof(fc.constantFrom(...".-029f", "end", "9".repeat(20)), fc.string({ maxLength: 2 }));
    check(1_000, place, fc.nat(60), fc.nat(20), put, (it, at, cut, put) => {
      const whole = cursorOf(it);
      let read: unknown;
      try {
        read = readCursor(whole.slice(0, at) + put + whole.slice(at + cut), scope);
      } catch (error) {
        if (isQuorateError(error, "invalid_input", "wrong_chain", "unsupported_version")) return;
        throw error;
      }
      expect(readCursor(cursorOf(read), scope)).toEqual(read);
    });
  });
});
