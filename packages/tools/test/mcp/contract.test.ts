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
  [{ type: ["string", "null"], minLength: 1 }, [null, "a"], ["", 1, undefined]],
  [{ type: "string", pattern: "^(?!\\.)(?!.*\\.\\.)[\\u0061-z.]+$" }, ["a.b"], [".a", "a..b", "A"]],
  [{ type: "object", additionalProperties: false }, [{}], [{ a: 1 }, []]],
  [{ type: "object", additionalProperties: { type: "number" } }, [{ a: 1 }], [{ a: "1" }]],
])("%j takes what fits it, and nothing else", (field, fitting, unfit) => {
  const contract = compileContract(withField(field), "input");
  expect([...fitting, ...unfit].filter((x) => contract.safeParse({ x }).success)).toEqual(fitting);
});

const Tree = z.object({
  get children() {
    return z.array(Tree);
  },
});
const kind = (name) => z.object({ kind: z.literal(name) });

test.each(
  [
    [z.string().nullable(), ["a", null], [1, undefined]],
    [z.number().positive().lt(10).multipleOf(0.5), [0.5, 9.5], [0, 10, 0.3]],
    [z.literal([1, "a", null]), [1, "a", null], [2]],
    [z.unknown(), [1, null, {}], []],
    [z.email(), ["a@b.co"], ["a..b@c.co"]],
    [z.hostname(), ["a.example"], ["-a", "a.".repeat(200)]],
    [z.iso.datetime({ offset: true }), ["2027-01-15T08:00:00+01:00"], ["2027-02-30T08:00:00Z"]],
    [z.iso.duration(), ["P1DT2H"], ["P", "1D"]],
    [z.string().startsWith("a").endsWith("b"), ["ab"], ["a", "b"]],
    [z.tuple([z.string()], z.number()), [["a", 1]], [[], [1], ["a", "b"]]],
    [z.record(z.enum(["a"]), z.number()), [{ a: 1 }], [{}, { a: 1, b: 1 }, { a: "1" }]],
    [z.discriminatedUnion("kind", [kind("cat"), kind("dog")]), [{ kind: "dog" }], [{ kind: "cow" }]],
    [z.json(), [{ a: [1, null] }], [undefined]],
    [Tree, [{ children: [{ children: [] }] }], [{ children: [{}] }]],
  ].flatMap((row, index) => ["draft-7", "draft-2020-12"].map((target) => [index, target, ...row])),
)("zod's schema %i, as %s, is checked as zod would", (_, target, field, fitting, unfit) => {
  const written = JSON.parse(JSON.stringify(z.toJSONSchema(z.object({ x: field }), { target })));
  const contract = compileContract(written, "input");
  expect([...fitting, ...unfit].filter((x) => contract.safeParse({ x }).success)).toEqual(fitting);
  const { $schema, ...shown } = z.toJSONSchema(contract, { io: "input", unrepresentable: "any" });
  expect({ ...shown, $schema: written.$schema }).toEqual(written);
});

// As pydantic 2.13 writes them.
test.each([
  [{ type: "string", pattern: "^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$" }, ["-1.50"], ["", "+.", "1e"]],
  [
    { type: "string", pattern: "^(?!^[-+.]*$)[+-]?0*(?:\\d{0,3}|(?=[\\d.]{1,6}0*$)\\d{0,3}\\.\\d{0,2}0*$)" },
    ["1.50"],
    ["."],
  ],
  [{ type: "array", items: { type: "integer" }, uniqueItems: true }, [[1, 2]], [[1, 1]]],
  [{ type: "array", items: {} }, [[1, "a"]], [{}]],
  [{ type: "object", patternProperties: { "^a": { type: "integer" } } }, [{ a: 1, b: "" }], [{ ab: "" }]],
  [{ type: "object", additionalProperties: true, minProperties: 1 }, [{ a: 1 }], [{}]],
  [{ type: "string", format: "password", writeOnly: true }, ["a"], [1]],
  [{ title: "X" }, [1, null], [undefined]],
])("pydantic's %j takes what fits it, and nothing else", (field, fitting, unfit) => {
  const contract = compileContract(withField(field), "input");
  expect([...fitting, ...unfit].filter((x) => contract.safeParse({ x }).success)).toEqual(fitting);
});

test("a recursive model may be the root, as pydantic writes it", () => {
  const node = { type: "object", properties: { next: { $ref: "#/$defs/Node" } } };
  const contract = compileContract({ $defs: { Node: node }, $ref: "#/$defs/Node" }, "input");
  const chain = (depth) => (depth === 0 ? {} : { next: chain(depth - 1) });
  const values = [chain(30), { next: 1 }, chain(2_000), chain(30)];
  expect(values.map((value) => contract.safeParse(value).success)).toEqual([true, false, false, true]);
});

test("references that double at each step, or go round, give their answer", () => {
  const twice = (name) => ({ anyOf: [{ $ref: `#/$defs/${name}` }, { $ref: `#/$defs/${name}` }] });
  const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, step) => [step, twice((step + 1) % 40)]));
  expect(compileContract({ ...withField(twice(0)), $defs }, "input").safeParse({ x: 1 }).success).toBe(false);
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
  [{ $ref: "#/$defs/missing" }, /"input.x" has "\$ref"/],
  [{ $ref: "#/constructor" }, /"input.x" has "\$ref"/],
  [{ type: "number", pattern: "a" }, /has "pattern"/],
  [{ if: {} }, /has "if"/],
  [{ type: "string", pattern: "^(?!a)b|c" }, /not RE2/],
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
