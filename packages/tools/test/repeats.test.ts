import {
  Action,
  ETH,
  hashDecisionKey,
  invoiceNumbersIn,
  likenessOf,
  REPEAT_SECONDS,
  randomHash,
} from "@quorate/protocol";
import { expect, test } from "vitest";
import { billIn, billOfPast } from "../src/decision/bills.ts";

const [alice, bob, token] = ["1", "2", "3"].map((digit) => `0x${digit.repeat(40)}`);
const [pdf, mail, other] = [randomHash(), randomHash(), randomHash()];
const LATE = REPEAT_SECONDS + 1;

function claim(bill, { time = 0, proposer = alice, scope, call, ...payment } = {}) {
  const transfer = call ? Action.parse(call) : { payee: bob, asset: ETH, amount: 5n, ...payment };
  return { transfer, bill, keyHash: hashDecisionKey(bill.key, scope), proposer, time };
}
const chosen = (key, terms) => claim({ key, reference: key, isChosen: true }, terms);
const said = (reference, terms) => claim({ key: reference, reference }, terms);
const bare = (terms) => claim({ key: randomHash() }, terms);
const cited = (name, text, files, { reference, taken, ...terms } = {}) =>
  claim({ key: `mail/${name}`, taken, ...billIn({ text, files }, reference) }, terms);
const first = cited("a.pdf", "Invoice INV-1", [pdf]);

test.each([
  ["two chosen keys", chosen("invoice-42"), chosen("42"), undefined],
  ["one chosen key, spelled anew", chosen("invoice-42"), chosen("Invoice ４２"), "terms"],
  ["that, for another amount", chosen("invoice-42"), chosen("Invoice 42", { amount: 6n }), undefined],
  ["two references", said("INV-1"), said("INV-2"), undefined],
  ["a reference, and none", said("INV-1"), bare(), "terms"],
  ["no reference, and a chosen key", bare(), chosen("march"), "terms"],
  ["another amount", bare(), bare({ amount: 6n }), undefined],
  ["another asset", bare(), bare({ asset: token }), undefined],
  ["another payee", said("1001"), said("1001", { payee: alice }), undefined],
  ["the 45th day", bare(), bare({ time: REPEAT_SECONDS }), "terms"],
  ["the day after", bare(), bare({ time: LATE }), undefined],
  [
    "an old bill, and a lobe that cites none",
    first,
    claim({ key: other, uncited: true }, { time: LATE }),
    "terms",
  ],
  ["a file, and its number", first, said("invoice 001"), "terms"],
  ["a file, and its number in a longer reference", first, said("Acme INV-1"), "terms"],
  ["a file, and its name", first, said("a.pdf"), "terms"],
  ["a file, and its number months later", first, said("INV-1", { time: LATE }), "reference"],
  ["a reminder with a fee", first, cited("b.txt", "INV-1 is late", [mail], { amount: 6n }), "reference"],
  ["a numbering that began again", first, said("INV-1", { time: LATE, amount: 6n }), undefined],
  ["a reminder's own number", first, cited("b.txt", "R-7 for INV-1", [mail], { reference: "R-7" }), "terms"],
  ["a copy, to anyone at any time", first, cited("b.pdf", "", [pdf], { payee: alice, time: LATE }), "file"],
  ["an attached copy", first, cited("b.eml", "INV-2", [mail, pdf], { amount: 6n }), "file"],
  [
    "a new file under the name",
    first,
    cited("a.pdf@1", "INV-2", [other], { taken: "mail/a.pdf" }),
    undefined,
  ],
  ["a key, once anyone may propose", said("A"), said("a", { scope: alice, time: LATE, amount: 6n }), "key"],
  ["a key, once not", chosen("A", { scope: bob, proposer: bob }), chosen("A", { amount: 6n }), "key"],
  [
    "two strangers' keys",
    chosen("A", { scope: bob, proposer: bob }),
    chosen("A", { scope: alice, amount: 6n }),
    undefined,
  ],
  [
    "a key, and a call that may pay the same bill",
    said("1001"),
    claim({ key: "1001@x", taken: "1001" }, { call: { target: token, data: "0x12345678" } }),
    "key",
  ],
])("%s", (_, earlier, next, likeness) => {
  expect(likenessOf(next, earlier, { isOpen: false })).toBe(likeness);
});

test("an open payment counts however old it is", () => {
  expect(likenessOf(bare({ time: LATE }), bare(), { isOpen: true })).toBe("terms");
});

test.each([
  ["Invoice no. 42", ["42"]],
  ["INVOICE #2026/001\nAmount due: 5 ETH", ["2026/001"]],
  ["**Invoice number:** A-17.", ["A-17"]],
  ["Invoice INV-7, attached as inv_007.pdf", ["INV-7"]],
  ["INV-7 replaces INV-6", ["INV-7", "INV-6"]],
  ["Invoice: 1,200 USDC", []],
  ["Invoice 500 USDC", []],
  ["Invoice 0.5 ETH", []],
  ["Invoice 2026-03-01", []],
  ["Invoice 3 March", []],
  ["Invoice for March", []],
])("the invoice numbers in %j are %j", (text, numbers) => {
  expect(invoiceNumbersIn(text)).toEqual(numbers);
});

test("a record of release 0.1.0 gives its bill through the interaction that proposed it", async () => {
  const key = "mail/a.pdf";
  const output = { source_id: key, observed_at: "2026-03-02T09:00:00Z", permission_scope: "", text: "INV-1" };
  const read = {
    grants: [1],
    observation: { ok: true, output },
    evidence: { version: 1, original: pdf, signature: "0x" },
  };
  const history = { callsOf: async (seq) => (seq === 7 ? [read] : []) };
  const origin = { kind: "directive", cause: { seq: 7, header: { job: { agentId: 1 } } } };
  const request = { agentId: 1, grants: [1], origin, proposal: { key } };
  expect(await billOfPast(history, { header: {}, request })).toEqual({
    key,
    reference: "INV-1",
    files: [pdf],
  });
});
