import { privateKeyToAccount } from "viem/accounts";
import { describe, expect, test } from "vitest";
import {
  Action,
  boundsOf,
  checkRecord,
  countTokens,
  Definition,
  describeError,
  hashDefinition,
  hashJson,
  hashPart,
  hashRecord,
  InteractionRecord,
  Request,
  readJson,
  requestFromReply,
  requestIdOf,
  sessionOf,
  signCandidate,
  stringify,
} from "../src/index.ts";

const hash = (digit) => `0x${String(digit).repeat(64)}`;
const address = (digit) => `0x${String(digit).repeat(40)}`;
const executor = privateKeyToAccount(hash(1));
const deployment = { chainId: 1, contracts: { InteractionLedger: address(2) } };
const request = Request.parse({
  version: 1,
  agentId: 1,
  asker: address(3),
  session: sessionOf(1, "default"),
  sessionName: "default",
  text: "Pay the supplier.",
  proposal: { key: "invoice-1", attempt: 1, action: { target: address(4), value: "5" }, toleranceBps: 0 },
  deadline: 1_000,
  nonce: hash(5),
  origin: { kind: "signed", signature: "0x" },
});
const record = await signCandidate(deployment, executor, {
  job: {
    agentId: 1,
    requestId: hash(6),
    basis: 0,
    pin: { number: 1, hash: hash(7), timestamp: 9 },
    round: 1,
  },
  epoch: 1,
  definition: hash(8),
  asker: request.asker,
  session: request.session,
  memory: { recent: [], recalled: [] },
  parts: [
    { kind: "request", salt: hash(1), request },
    { kind: "response", salt: hash(2), text: "Paid." },
  ],
});

// These hashes are on chain for good. A change to one is a new format version, never an edit.
test("version 1 of each signed format keeps its hash", () => {
  const definition = {
    version: 1,
    salt: hash(1),
    executors: [address(2)],
    askers: [],
    proposers: [],
    readers: [],
  };
  expect({
    definition: hashDefinition(Definition.parse(definition)),
    request: requestIdOf(deployment, request),
    record: hashRecord(record),
  }).toMatchInlineSnapshot(`
    {
      "definition": "0xd916e7c5d74f0e9c7e52533aa70d9e9b5570e48fc17de4813df8a2eccac9fd18",
      "record": "0x1c9efa4debeeb8edf6da028ad31c5d14889082b95e1738ac14ce16247e06745e",
      "request": "0x69ba6d20e42b566f7edb1f1dc53816ab0968f76ae16fead1509ff7b33791dc02",
    }
  `);
});

describe("a record", () => {
  test("is still valid after a trip through JSON, and with a part erased", async () => {
    const read = readJson(InteractionRecord, stringify(record));
    expect(await checkRecord(deployment, read)).toEqual({ status: "valid" });
    expect(await checkRecord(deployment, { ...read, parts: [read.parts[0], null] })).toEqual({
      status: "valid",
    });
  });

  test("is unreadable or invalid when any one character of it is changed", async () => {
    const text = stringify(record);
    for (let index = 0; index < text.length; index += 7) {
      const changed = `${text.slice(0, index)}${text[index] === "9" ? "8" : "9"}${text.slice(index + 1)}`;
      const read = readJson(InteractionRecord, changed);
      expect(read && (await checkRecord(deployment, read)).status, changed).not.toBe("valid");
    }
  });

  test("is invalid on another chain", async () => {
    expect((await checkRecord({ ...deployment, chainId: 2 }, record)).status).toBe("invalid");
  });
});

describe("a request", () => {
  test.each([
    { agentId: 2 },
    { asker: address(9) },
    { session: hash(9) },
    { text: "" },
    { deadline: 1 },
    { nonce: hash(9) },
    { expectedHead: hash(0) },
    { proposal: undefined },
    { proposal: { ...request.proposal, attempt: 2 } },
    { proposal: { ...request.proposal, toleranceBps: 1 } },
    { proposal: { ...request.proposal, unverified: true } },
    { proposal: { ...request.proposal, action: Action.parse({ target: address(4), value: 6n }) } },
  ])("has another ID with %o", (change) => {
    expect(requestIdOf(deployment, { ...request, ...change })).not.toBe(requestIdOf(deployment, request));
  });

  test.each([
    ["a lone surrogate", { text: "\ud800" }],
    ["another session's name", { sessionName: "other" }],
    [
      "a payment to the zero address",
      { proposal: { ...request.proposal, action: { target: address(0), value: 1n } } },
    ],
  ])("is refused with %s", (_, change) => {
    expect(Request.safeParse({ ...request, ...change }).success).toBe(false);
  });
});

test("a reply holds its question, and so keeps that question's grants even if the other agent drops them", () => {
  const shown = (part, grants) => ({
    header: { ...record.header, parts: [{ hash: hashPart(part), grants }] },
    part,
  });
  const question = shown({ kind: "tool", call: { directive: { type: "request", deadline: 1 } } }, [7]);
  expect(requestFromReply(question, shown(record.parts[1], [9]), address(9)).grants).toEqual([7, 9]);
});

test("a hash ignores the order of keys, and not its tag", () => {
  expect(hashJson("job", { a: 1, b: 2n })).toBe(hashJson("job", { b: "2", a: 1 }));
  expect(hashJson("job", {})).not.toBe(hashJson("part", {}));
});

test("a token is four bytes of UTF-8", () => {
  expect(["", "abcd", "abcde", "支払う"].map(countTokens)).toEqual([0, 1, 2, 3]);
});

test("bounds widen each change by the tolerance, round inwards, and ascend by asset", () => {
  const balances = [
    { asset: address(2), before: 0n, after: 999n },
    { asset: address(1), before: 5n, after: 5n },
    { asset: address(0), before: 1_000n, after: 0n },
  ];
  expect(boundsOf({ balances }, 100)).toEqual([
    { asset: address(0), min: -1_010n, max: -990n },
    { asset: address(1), min: 0n, max: 0n },
    { asset: address(2), min: 990n, max: 1_008n },
  ]);
});

test.each([
  "https://rpc.example/v3/SECRET",
  "wss://rpc.example?key=SECRET",
  "postgres://user:SECRET@db.example/quorate",
])("an error's description keeps only the host of %s", (url) => {
  const described = describeError(new Error(`Could not reach\n${url} today`));
  expect(described).toMatch(/^Could not reach \w+:\/\/\w+\.example today$/);
});
