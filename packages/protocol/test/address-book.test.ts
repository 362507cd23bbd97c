import { getAddress, zeroAddress, zeroHash } from "viem";
import { expect, test } from "vitest";
import { AddressBook, faultOfEntries, findPayee, payeeNameOf } from "../src/index.ts";

const at = (n) => getAddress(`0x${String(n).padStart(40, "a")}`);
const entriesOf = (...names) => names.map((name, index) => ({ name, address: at(index) }));

test.each([
  "nimbus",
  "Acme Inc.",
  "AT&T",
  "O'Neil & Sons",
  "José",
  "株式会社",
  "staff_01",
  "3M",
  "St. Mary",
  "Oxfam",
  "हिन्दी",
])("%s is a name", (name) => expect(faultOfEntries(entriesOf(name))).toBeUndefined());

test.each([
  [[at(1)], /like an address/],
  [["a".repeat(40)], /like an address/],
  [["pay 0x7099"], /like an address/],
  [["Ox70997970"], /like an address/],
  [["nimbus.eth"], /like an ENS name/],
  [["1200"], /no letter/],
  [["Anyone"], /meaning of its own/],
  [["z".repeat(65)], /too long/],
  ...[
    "",
    " a",
    "=cmd()",
    "-a",
    "<b>",
    "a\nb",
    "a\u202eb",
    "a\u200bb",
    "a\u3164",
    "a\ufe0f",
    "@here",
    "a _b_",
    "a, b",
    "__proto__",
  ].map((name) => [[name], /not a plain name/]),
  ...[
    ["nimbus", "Nimbus"],
    ["nimbus", "nirnbus"],
    ["alice", "aIice"],
    ["acme co", "acme-c0"],
    ["jose", "josé"],
  ].map((names) => [names, /too like/]),
])("%j is refused", (names, fault) => {
  const entries = entriesOf(...names);
  expect(faultOfEntries(entries)).toEqual({ index: names.length - 1, fault: expect.stringMatching(fault) });
  expect(AddressBook.safeParse({ version: 1, salt: zeroHash, entries }).success).toBe(false);
});

test("an address has one name, and the zero address none", () => {
  const twice = ["one", "two"].map((name) => ({ name, address: at(1) }));
  expect(faultOfEntries(twice).fault).toMatch(/same address as "one"/);
  expect(faultOfEntries([{ name: "burn", address: zeroAddress }]).fault).toMatch(/zero address/);
});

test("a name is found in any case and spacing, and never by likeness", () => {
  const book = { entries: entriesOf("Nimbus Cloud") };
  expect(findPayee(book, " NIMBUS  cloud").address).toBe(at(0));
  expect(["nirnbus cloud", "nimbus", "constructor"].map((it) => findPayee(book, it))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  expect([payeeNameOf(book, at(0).toLowerCase()), payeeNameOf(undefined, at(0))]).toEqual([
    "Nimbus Cloud",
    undefined,
  ]);
});
