import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseAmount, splitAmount } from "@quorate/home/parse/amount";
import { formatDuration, parseDuration } from "@quorate/home/parse/duration";
import { isQuorateError } from "@quorate/protocol";
import fc from "fast-check";
import { decodeFunctionData, formatUnits, maxUint256, parseAbiItem } from "viem";
import { afterAll, describe, expect, test } from "vitest";
import { readAgentFile } from "../src/agents/file.ts";
import { encodeCall, parseSelector } from "../src/input/call.ts";

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 8, numRuns });

/** Text made of a grammar's own pieces, which gets further than random text does, with some of that too. */
const textOf = (...pieces) =>
  fc
    .array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...pieces), weight: 12 },
        { arbitrary: fc.string({ unit: "binary", maxLength: 2 }), weight: 1 },
      ),
      { maxLength: 7 },
    )
    .map((parts) => parts.join(""));

/** The parser's value, or `undefined` after its own error. Any other error fails the test. */
function attempt(parse) {
  try {
    return parse();
  } catch (error) {
    if (!isQuorateError(error, "invalid_input")) throw error;
    expect(error.message).toMatch(/^[^\n\r]+\. [^\n\r]+$/);
    return undefined;
  }
}

describe("an amount", () => {
  const decimals = fc.integer({ min: 0, max: 36 });
  const typed = textOf(..."0 1 5 000 . , _ - + e % ETH 0x ٣".split(" "), " ", "\n", "9".repeat(40));

  test("is refused, or is exactly the digits that were typed", () =>
    check(2_000, typed, decimals, (text, decimals) => {
      const { amount } = splitAmount(text);
      const value = attempt(() => parseAmount(amount, { symbol: "T", decimals }));
      if (value === undefined) return;
      const [whole, fraction = ""] = amount.replace(/[\s_]/g, "").split(".");
      expect(value * 10n ** BigInt(fraction.length)).toBe(BigInt(whole + fraction) * 10n ** BigInt(decimals));
    }));

  test("is read back as it is printed", () =>
    check(300, fc.bigInt(0n, maxUint256), decimals, (value, decimals) => {
      const { amount, asset } = splitAmount(`${formatUnits(value, decimals)} USDC`);
      expect([parseAmount(amount, { symbol: asset, decimals }), asset]).toEqual([value, "USDC"]);
    }));
});

test("a duration is refused, or is whole seconds that are read back as they are printed", () =>
  check(2_000, textOf(..."0 1 30 9999999999 . - s m h d w ms days Hours".split(" "), " "), (text) => {
    const seconds = attempt(() => parseDuration(text));
    if (seconds === undefined) return;
    expect(Number.isSafeInteger(seconds) && seconds > 0).toBe(true);
    expect(parseDuration(formatDuration(seconds))).toBe(seconds);
  }));

describe("a call", () => {
  const base = "uint uint8 int256 uint7 bool address string bytes bytes2 bytes33 function fixed tuple ()";
  const type = fc
    .tuple(
      fc.constantFrom(...base.split(" "), "(bool,uint8)", "(string[])"),
      fc.constantFrom("", "", "", "[]", "[2]", "[0]", "[][]", "[4000000000]", "[99999999999]", " to"),
    )
    .map((parts) => parts.join(""));
  const value = fc.oneof(
    fc.constantFrom("1", "-1", "true", "0x1234", "[]", "[1, 2]", "[true, 1]", "[[]]", `0x${"ab".repeat(20)}`),
    textOf(..."[ ] , 1 256 - 0x true &a *a { } : ' !!int".split(" "), " ", "\n"),
  );

  test("is refused, or is data that its signature decodes", () =>
    check(1_500, fc.array(fc.tuple(type, value), { maxLength: 2 }), (pairs) => {
      const signature = `f(${pairs.map(([type]) => type)})`;
      const values = pairs.map(([, value]) => value);
      const data = attempt(() => encodeCall(signature, values));
      if (data === undefined) return;
      const abi = [parseAbiItem(`function ${signature}`)];
      expect(decodeFunctionData({ abi, data }).args ?? []).toHaveLength(pairs.length);
    }));

  test("has a signature that is refused, or gives four bytes", () =>
    check(
      1_000,
      textOf(..."f function ( ) ) , uint [ ] view returns 0x a9059cbb".split(" "), " "),
      (text) => {
        expect(attempt(() => parseSelector(text)) ?? "0x00000000").toMatch(/^0x[\da-f]{8}$/);
      },
    ));
});

describe("an agent file", () => {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  const file = join(folder, "agent.yaml");
  afterAll(() => rmSync(folder, { recursive: true }));

  function read(text) {
    writeFileSync(file, text);
    return attempt(() => readAgentFile(file));
  }

  const examples = ["treasury.yaml", "alice-clone.yaml", "helpdesk.json"].map((name) =>
    readFileSync(new URL(`../../../examples/${name}`, import.meta.url), "utf8"),
  );
  const slip = fc.record({
    at: fc.nat(),
    cut: fc.constantFrom(0, 0, 1, 5, 40),
    put: textOf(
      ...`: - [ ] { } " ' # &a *a !x | ? --- <<: __proto__: null`.split(" "),
      " ",
      "\n",
      "\t",
      "\0",
    ),
  });

  test("with slips in it is refused, or names an agent", () =>
    check(400, fc.constantFrom(...examples), fc.array(slip, { maxLength: 3 }), (example, slips) => {
      const text = slips.reduce((rest, { at, cut, put }) => {
        const start = at % (rest.length + 1);
        return rest.slice(0, start) + put + rest.slice(start + cut);
      }, example);
      expect(read(text)?.fields.name ?? "").toBeTypeOf("string");
    }));

  const doubling = Array.from({ length: 40 }, (_, at) => `k${at + 1}: &k${at + 1} [*k${at}, *k${at}]`);
  test.each([
    ["nests without end", `name: ${"[".repeat(5_000)}${"]".repeat(5_000)}`],
    ["holds itself", "name: a\nguidance: &a [*a]"],
    ["doubles with each line", ["k0: &k0 [x]", ...doubling].join("\n")],
  ])("that %s is refused", (_, text) => expect(read(text)).toBeUndefined());
});
