import { CustomTool, CustomTools } from "@quorate/protocol";
import { expect, test } from "vitest";
import { z } from "zod";
import { compileContract } from "../../src/mcp/contract.ts";

const withField = (field) => ({ type: "object", properties: { x: field }, required: ["x"] });
const nested = (depth) => (depth === 0 ? { type: "null" } : { type: "array", items: nested(depth - 1) });

test.each([
  [{ type: "string", minLength: 1, maxLength: 2 }, ["a", "😀😀"], ["", "abc", 1]],
  [{ type: "string", enum: ["a", "b"] }, ["b"], ["c"]],
  [{ type: "string", pattern: "^0x[0-9a-f]{2}$" }, ["0xab"], ["0xabc", "0xab\n"]],
  [{ type: "integer", minimum: 0, maximum: 2 }, [0, 2], [-1, 3, 0.5, "1"]],
  [{ type: "number", enum: [0.5] }, [0.5], [1]],
  [
    { type: "array", items: { type: "boolean" }, minItems: 1, maxItems: 2 },
    [[true]],
    [[], [1], [true, true, true]],
  ],
  [{ anyOf: [{ type: "null" }, { type: "string" }] }, [null, "a"], [1, undefined]],
  [{ type: "object", additionalProperties: false }, [{}], [{ a: 1 }, []]],
  [{ type: "object", additionalProperties: { type: "number" } }, [{ a: 1 }], [{ a: "1" }]],
])("%j takes what fits it, and nothing else", (field, fitting, unfit) => {
  const contract = compileContract(withField(field), "input");
  expect([...fitting, ...unfit].filter((x) => contract.safeParse({ x }).success)).toEqual(fitting);
});

test("a contract adds and drops nothing, and a model sees it as it was written", () => {
  const written = { type: "object", properties: { x: { type: "number", default: 1, description: "An x" } } };
  const contract = compileContract(written, "input");
  expect(contract.parse({ y: 2 })).toEqual({ y: 2 });
  const { $schema: _, ...shown } = z.toJSONSchema(contract, { io: "input", unrepresentable: "any" });
  expect(shown).toEqual(written);
});

test("a pattern that would make a backtracking engine run for ever gives its answer", () => {
  const contract = compileContract(withField({ type: "string", pattern: "^(a+)+$" }), "input");
  expect(contract.safeParse({ x: `${"a".repeat(16_000)}!` }).success).toBe(false);
});

test.each([
  [{ $ref: "other.json" }, /"input.x" has "\$ref"/],
  [{ type: "string", $ref: "#" }, /"input.x" has "\$ref"/],
  [{ type: "number", pattern: "a" }, /has "pattern"/],
  [{}, /has no "type"/],
  [{ type: "text" }, /"input.x.type" cannot be used \(expected one of string/],
  [{ type: "string", pattern: "(a)\\1" }, /not RE2/],
  [{ type: "string", pattern: "a{900}b{900}" }, /too slow/],
  [{ type: "object", required: ["y"] }, /requires "y"/],
  [{ type: "object", properties: { toString: { type: "null" } } }, /reserved/],
  [nested(7), /nested more than 8 deep/],
])("the schema %j is refused", (field, message) => {
  expect(() => compileContract(withField(field), "input")).toThrow(message);
});

const declared = {
  server: "fx",
  tool: "rate",
  description: "A rate.",
  input: { type: "object" },
  verification: "rerun",
};

test.each([
  { command: "sh" },
  { url: "http://127.0.0.1" },
  { server: "../fx" },
  { tool: "a".repeat(61) },
  { verification: "signed", output: { type: "object" } },
  { signer: `0x${"1".repeat(40)}` },
  { input: { type: "object", description: "a".repeat(8_192) } },
])("a definition cannot declare a tool with change %#", (change) => {
  expect(CustomTool.safeParse(declared).success).toBe(true);
  expect(CustomTool.safeParse({ ...declared, ...change }).success).toBe(false);
});

test("two tools cannot reach the lobe under one name", () => {
  expect(CustomTools.safeParse(["a.b", "a_b"].map((tool) => ({ ...declared, tool }))).success).toBe(false);
});
