import { expect, test } from "vitest";
import { firstPage, stringify } from "../src/index.ts";

test("a full page of the longest requests is cut to what a caller will read", () => {
  // JSON spells each of these characters in six bytes.
  const longest = { text: "\u0001".repeat(200_000) };
  expect(64 * stringify(longest).length).toBeGreaterThan(64 * 2 ** 20);
  expect(firstPage(Array(64).fill(longest))).toHaveLength(1);
});

test("a page holds all of many small items, and a first item of any size", () => {
  expect(firstPage(Array(64).fill({ text: "Hello." }))).toHaveLength(64);
  expect(firstPage(["x".repeat(3_000_000), "y"])).toHaveLength(1);
  expect(firstPage([])).toEqual([]);
});
