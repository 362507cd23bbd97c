import { describe, expect, test } from "vitest";
import { fillBatch, fillRefusals, validUntilOf } from "../src/machine/batch.ts";

describe("a commit", () => {
  const fill = (...requests) =>
    fillBatch(requests.map((request, index) => ({ request, index }))).map(({ index }) => index);

  test("carries one interaction for each session, and one verdict", () => {
    const proposal = {};
    expect(
      fill({ session: "a" }, { session: "a" }, { session: "b", proposal }, { session: "c", proposal }),
    ).toEqual([0, 2]);
  });

  test("puts first the one request that expects the head", () => {
    expect(
      fill({ session: "a" }, { session: "b", expectedHead: "h" }, { session: "c", expectedHead: "h" }),
    ).toEqual([1, 0]);
  });

  test("carries at most 32", () => {
    expect(fill(...Array.from({ length: 40 }, (_, session) => ({ session })))).toHaveLength(32);
  });
});

describe("a commit's refusals", () => {
  const due = (deadline) => ({ request: { deadline } });

  test("never shorten the life of a certificate that carries answers", () => {
    const refusals = [due(101), due(150), due(900)];
    expect(fillRefusals(refusals, { answers: [due(150)], longest: 220 })).toEqual([due(150), due(900)]);
    expect(fillRefusals(refusals, { answers: [due(400)], longest: 220 })).toEqual([due(900)]);
  });

  test("go alone in a certificate that ends with the first of them", () => {
    const refusals = fillRefusals([due(900), due(101)], { answers: [], longest: 220 });
    expect(validUntilOf(220, refusals)).toBe(101);
  });
});
