import { expect, test } from "vitest";
import { errorOf } from "../src/nodes/ending.ts";

const sent = {
  committee: { members: Array(5).fill({}), threshold: 3 },
  request: { agentId: 7, deadline: 1_800_000_000, proposal: { key: "invoice-1" } },
  requestId: "0x01",
};
const no = { code: "forbidden", reason: "Not you.", votes: [] };
const words = {
  r: { status: "refused", ...no },
  s: { status: "refused", ...no, signedUntil: 1_799_999_000 },
  t: { status: "turned-away", ...no },
  e: { status: "expired", votes: [] },
  p: { status: "pending", votes: [], wait: "no-gas" },
  c: { status: "committed", seq: 4 },
};

test.each([
  ["every member has refused for good", "rrrrr", "forbidden", "did-not"],
  ["each has refused it or seen it expire", "rrree", "forbidden", "did-not"],
  ["a silent member could sign with two that lie", "rrrr", "forbidden", "may-still"],
  ["one refused after it had signed", "rrrrs", "forbidden", "may-still"],
  ["no refusal was stored", "ttttt", "forbidden", "may-still"],
  ["only those that may lie have refused", "rr", "timeout", "may-still"],
  ["an honest member has seen it expire", "eee", "expired", "did-not"],
  ["only those that may lie say that it expired", "eeppp", "timeout", "may-still"],
  ["an honest member has seen it land", "cccrr", "timeout", "happened"],
  ["only those that may lie say that it landed", "cc", "timeout", "may-still"],
  ["nobody has spoken", "", "timeout", "may-still"],
])("when %s (%s), the error is %s and %s", (_, said, code, outcome) => {
  const error = errorOf(
    sent,
    [...said].map((letter) => words[letter]),
  );
  expect(error).toMatchObject({ code, outcome, subject: { agentId: 7, key: "invoice-1" } });
  const phrase = { happened: "was committed", "did-not": "will not be", "may-still": "may still happen" };
  expect(error.message).toContain(phrase[outcome]);
});
