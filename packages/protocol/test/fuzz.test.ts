import fc from "fast-check";
import { getAddress } from "viem";
import { describe, expect, test } from "vitest";
import { foldId, formatAccessToken, messageNameOf, parseAccessToken, sourceIdOf } from "../src/index.ts";

const check = (...property) => fc.assert(fc.property(...property), { seed: 8, numRuns: 500 });
const hexOf = (length) =>
  fc.uint8Array({ minLength: length, maxLength: length }).map((it) => `0x${Buffer.from(it).toString("hex")}`);
const noise = fc.string({ unit: "binary", maxLength: 3 });

describe("an access token", () => {
  const token = fc.record({
    caller: hexOf(20).map((it) => getAddress(it)),
    expires: fc.integer({ min: 0, max: 2 ** 40 - 1 }),
    signature: hexOf(65),
  });

  test("is read back as it was written", () =>
    check(token, (it) => void expect(parseAccessToken(formatAccessToken(it))).toEqual(it)));

  test("that was damaged is not read, or is read as what it says", () => {
    const put = fc.oneof(noise, fc.constantFrom(".", "0", "e9", "9".repeat(400), "\n", "_"));
    check(token, fc.nat(200), fc.nat(3), put, (it, at, cut, put) => {
      const whole = formatAccessToken(it);
      const header = whole.slice(0, at) + put + whole.slice(at + cut);
      const read = parseAccessToken(header);
      if (!read) return;
      expect(formatAccessToken(read).toLowerCase()).toBe(header.toLowerCase().replace(/\.0+(?=\d)/, "."));
    });
  });
});

test("a message's ID names no source, or is a well-formed source's ID and a name with nothing left over", () => {
  const piece = fc.constantFrom(..."mail A 0 - -- / .. .txt İ K é".split(" "), " ", "\n", "a".repeat(62));
  check(fc.array(fc.oneof(piece, piece, piece, noise), { maxLength: 5 }), (pieces) => {
    const id = pieces.join("");
    const [source, name] = [sourceIdOf(id), messageNameOf(id)];
    expect(id.trim().endsWith(name)).toBe(true);
    if (source === undefined) return;
    expect(source).toMatch(/^[a-z\d-]{1,63}$/);
    expect(foldId(id.includes("/") ? `${source}/${name}` : source)).toBe(foldId(id));
  });
});
