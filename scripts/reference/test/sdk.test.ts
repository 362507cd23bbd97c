import { expect, test } from "vitest";
import { adviceTable } from "../src/errors.ts";
import { checkExamples, examplesOf } from "../src/sdk/examples.ts";
import { findGaps } from "../src/sdk/page.ts";
import { readModule } from "../src/sdk/read.ts";

const module = readModule(`
type Limits = {
  /** In base units. */
  most: bigint | undefined;
};
/** What to pay. */
export type Payment = Limits & { memo?: string };
export type Status =
  /** It was paid. Do nothing. */
  | "paid"
  | "late";
/**
 * Pays.
 *
 * @example
 * if (ready)
 *   pay({ most: 1n });
 */
export function pay({ most }: Payment, limits: Limits = { most }): boolean { return !limits; }
export function refund(): void {}
`);
const typeNamed = (name) => module.types.find((it) => it.name === name);

test("reads signatures, examples and fields, and the types that they name", () => {
  expect(module.values.find(({ name }) => name === "pay")).toEqual({
    name: "pay",
    summary: "Pays.",
    signature: "function pay(args: Payment, limits?: Limits): boolean",
    example: "if (ready)\n  pay({ most: 1n });",
  });
  expect(typeNamed("Payment").fields).toEqual([
    { name: "most", type: "bigint | undefined", summary: "In base units." },
    { name: "memo?", type: "string", summary: "" },
  ]);
  expect(typeNamed("Limits").isExported).toBe(false);
});

test("an export needs a comment and a place, and one that users start from needs an example", () => {
  expect(findGaps(module, [{ title: "Paying", start: ["refund"], more: ["gone"] }])).toEqual([
    "refund has no doc comment.",
    "Status has no doc comment.",
    "refund has no @example.",
    "pay has no place in jobs.ts.",
    "gone is in jobs.ts, and is not exported.",
  ]);
});

test("an error code needs a meaning and advice", () => {
  const status = typeNamed("Status");
  expect(() => adviceTable("status", status)).toThrow('"late" of Status needs a doc comment');
  expect(adviceTable("status", { ...status, literals: status.literals.slice(0, 1) })).toContain(
    "| `paid` | It was paid. | Do nothing. |",
  );
});

test("an example that does not fit the real SDK is refused", () => {
  const values = [
    { name: "ask", example: 'await ask(connection, nodes, { agentId, text: "Hello" });' },
    { name: "propose", example: 'await propose(connection, nodes, { agentId, key: "invoice-42" });' },
    { name: "getAgent", example: "await getAgent(connection, status);" },
    { name: "audit", example: "await audit(connection.rpcUrl, nodes, { agentId });" },
  ];
  expect(checkExamples(examplesOf({ values, types: [] }))).toEqual([
    expect.stringMatching(/^The example of propose .*ProposeOptions/),
    expect.stringMatching(/^The example of getAgent .*Cannot find name 'status'/),
    expect.stringMatching(/^The example of audit .*'rpcUrl' does not exist/),
  ]);
}, 120_000);
