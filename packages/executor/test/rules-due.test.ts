import { ETH } from "@quorate/protocol";
import { expect, test } from "vitest";
import { obeyDueOrder, sortOut } from "../src/lobes/rules/due.ts";

const known = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const moved = "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC";
const rules = { payees: [known], limits: [{ asset: ETH, amount: 5n * 10n ** 18n }] };
const terms = {
  until: "2027-03-10",
  symbols: ["ETH"],
  holdings: [{ asset: ETH, symbol: "ETH", decimals: 18 }],
  rules,
  book: { entries: [{ name: "Nimbus", address: known }] },
  tables: ["mail/staff.csv"],
};
const bill = (words, amount = "1", to = known) => `${words}\nAmount due: ${amount} ETH\nPay to: ${to}`;

test.each([
  [{ text: bill("Due date: 2027-03-11") }, /not be due until 2027-03-11/],
  [{ text: bill("Due date: 03/04/2027") }, /not be due until 2027-04-03/],
  [{ text: bill("Terms: Net 30") }, /count from a date/],
  [{ text: bill("Reminder") }, /reminder/],
  [{ text: bill("Desks", "5.5") }, /above the rules' limit/],
  [{ text: bill("Desks", "0.1234567890123456789") }, /decimals|number|amount/],
  [{ text: bill("Desks", "1", moved) }, /not one of the rules' payees/],
  [{ text: bill("Desks"), status: "cancelled" }, /cancelled/],
  [{ text: bill("Desks"), id: "mail/Staff.csv" }, /standing order/],
  [{}, /no text/],
])("leaves %j, and pays the bill beside it", (message, why) => {
  const due = { id: "mail/due.txt", text: bill("Invoice 7\nDue date: 2027-03-10") };
  expect(sortOut([{ id: "mail/a.txt", ...message }, due], terms)).toEqual({
    lines: [{ to: known, amount: "1", asset: "ETH", cites: due.id, reference: "7" }],
    left: [{ id: message.id ?? "mail/a.txt", why: expect.stringMatching(why) }],
  });
});

test("drafts a known payee's new address only if the rules allow it", () => {
  const messages = [{ id: "mail/a.txt", text: bill("Nimbus", "1", moved) }];
  const payeeUnder = (payees) => sortOut(messages, { ...terms, rules: { ...rules, payees } }).lines[0].to;
  expect([payeeUnder("anyone"), payeeUnder([known])]).toEqual([moved, known]);
});

test("fills a run with the longest due, and takes a copy once", () => {
  const dated = (day, index) => ({
    id: `mail/${index}.txt`,
    text: bill(`Invoice ${index}\nDue date: ${day}`),
  });
  const messages = [
    ...Array.from({ length: 300 }, (_, index) => dated("2027-03-01", index)),
    dated("2027-01-01", 300),
  ];
  const { lines, left } = sortOut([...messages, { ...messages[300], id: "mail/copy.txt" }], terms);
  expect([lines[0].cites, lines.length + left.length, left[0].why]).toEqual([
    "mail/300.txt",
    302,
    'it is a copy of "mail/300.txt"',
  ]);
  expect(JSON.stringify({ payments: lines }).length).toBeLessThanOrEqual(16_384);
});

test.each([
  ["Pay what is due.", ["mail"], "mail"],
  ["Please pay all the invoices that are due in bills within 7 days", ["mail", "bills"], "bills"],
  ["Pay what is due.", ["mail", "payroll"], "mail"],
  ["Pay what is due.", ["mail", "contracts"], undefined],
  ["Pay what is due, unless it is Acme's.", ["mail"], undefined],
  ["Do not pay what is due.", ["mail"], undefined],
])("on %j, with the sources %j, it reads %s", async (text, ids, expected) => {
  const read = [];
  const sources = ids.map((id) => ({ source_id: id, permission_scope: "Pay" }));
  async function call(name, input) {
    if (name === "list_messages") return { ok: true, output: { sources } };
    read.push(input.source_id);
    return { ok: false, message: "No." };
  }
  const tools = ["read_source", "list_messages", "propose"].map((name) => ({ name }));
  const definition = { triggers: [{ on: { kind: "schedule" }, pay: { table: "payroll/staff.csv" } }] };
  await obeyDueOrder({ request: { text, origin: { kind: "signed" } }, definition, tools, call });
  expect(read[0]).toBe(expected);
});
