import { encodeAbiParameters, numberToHex, pad, toEventSelector } from "viem";
import { expect, test } from "vitest";
import { readLog } from "../src/occasions.ts";

const [contract, account, Decisions, InteractionLedger] = [1, 2, 3, 4].map((it) =>
  numberToHex(it, { size: 20 }),
);
const id = (agentId) => numberToHex(agentId, { size: 32 });
const on = { contract, signature: "Said(address indexed to, string words)", topics: ["self"] };
const said = (words, changes) => ({
  address: contract,
  topics: [toEventSelector("Said(address,string)"), pad(account)],
  data: encodeAbiParameters([{ type: "string" }], [words]),
  ...changes,
});
const executed = (agentId, address = Decisions) => ({
  address,
  topics: [toEventSelector("Executed(uint256,bytes32,address)"), id(agentId), id(9)],
  data: "0x",
});
const fires = (words) => ({ args: { to: account, words } });
const fails = (why) => ({ fault: expect.stringContaining(why) });
const read = (logs, watched = on) =>
  readLog(logs, { on: watched, index: 0, agent: { agentId: 7, account } }, { Decisions, InteractionLedger });

test.each([
  ["fires", [said("Hi")], fires("Hi")],
  ["is counted among those that match", [said("No", { address: account }), said("Hi")], fires("Hi")],
  ["is another's", [said("Hi", { topics: [said("").topics[0], id(5)] })], undefined],
  ["comes of the agent's own decision", [said("Hi"), executed(7)], "own"],
  ["comes of another agent's", [said("Hi"), executed(8)], fires("Hi")],
  ["stands beside a forged execution", [said("Hi"), executed(7, contract)], fires("Hi")],
  ["is too long", [said("x".repeat(50_000))], fails("over 50000 characters")],
  ["is malformed", [said("", { data: "0x01" })], fails("does not fit")],
])("a log that %s", (_, logs, expected) => expect(read(logs)).toEqual(expected));

test("the ledger's log of the agent's own answer does not fire", () => {
  const watched = {
    contract: InteractionLedger,
    signature: "Answered(uint256 indexed agentId)",
    topics: [null],
  };
  const log = (agentId) => ({
    address: InteractionLedger,
    topics: [toEventSelector("Answered(uint256)"), id(agentId)],
    data: "0x",
  });
  expect([read([log(7)], watched), read([log(8)], watched)]).toEqual(["own", { args: { agentId: "8" } }]);
});
