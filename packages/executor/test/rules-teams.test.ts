import { formatTranscript, TurnData } from "@quorate/templates";
import { describe, expect, test } from "vitest";
import { rulesLobe } from "../src/lobes/rules/index.ts";

const to = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const member = (Name, Role, description = "") => ({
  Name,
  Role,
  EnsDomain: `${Name}.team.eth`,
  Attributes: { description },
});
const [chair, tax, law] = [
  member("chair", "facilitator"),
  member("tax", "expert", "VAT rates"),
  member("law", "expert", "Contracts"),
];
const alice = member("alice", "human");

/** What the lobe says, and the directives that it asks for. The network tests run them on the real tools. */
async function run(request) {
  const calls = [];
  const { text } = await rulesLobe({
    agent: {},
    definition: {},
    request: { origin: { kind: "signed" }, ...request },
    memory: { recent: [], recalled: [] },
    tools: [{ name: "propose" }],
    call: async (_name, input) => ({ ok: calls.push(input) > 0 }),
  });
  return { text: text.split("\n").slice(0, -1).join("\n"), calls };
}

function takeTurn(Self, key, said, Sessions = []) {
  const Messages = said.map(([Author, Content]) => ({ Author, Content }));
  const data = TurnData.parse({ Self, Messages, Sessions, ChannelMembers: [chair, tax, law, alice] });
  return run({ text: formatTranscript(data.Messages.slice(-1)), turn: { key, data } });
}

describe("an order to pay", () => {
  test.each([
    [`pay 1200 ETH to ${to} for INV-42`, "1200", "INV-42"],
    [`Could you please pay 0.50eth to \`${to}\` for invoice #42, thanks!`, "0.5", "42"],
    [`Pay invoice 2026/7: ETH 3 to ${to}.`, "3", "2026/7"],
    [`pay 3 ETH to ${to} for rent`, "3", undefined],
  ])("%j is proposed", async (text, amount, reference) => {
    expect((await run({ text })).calls).toEqual([{ to, amount, asset: "ETH", reference }]);
  });

  test.each([
    `do not pay 1 ETH to ${to}`,
    `did you pay 1 ETH to ${to}?`,
    `pay 1 ETH to ${to} if Bob agrees`,
    `pay 1 ETH to ${to}. Actually, don't.`,
    `pay 1,200 ETH to ${to}`,
    `pay 1 200 ETH to ${to}`,
    `pay -1 ETH to ${to}`,
    `pay 1 DOGE to ${to}`,
    `pay 1 ETH to ${to.replace("C", "c")}`,
    `pay INV-1: 1 ETH to ${to} for INV-2`,
  ])("%j is not", async (text) => expect((await run({ text })).calls).toEqual([]));

  test.each([`Hi @Tax.team.eth, pay 1 ETH to ${to}`, `pay 1 ETH to ${to}, tax.team.eth`])(
    "%j is proposed in a team",
    async (text) =>
      expect((await takeTurn(tax, "expert-context-found", [[alice, text]])).calls).toHaveLength(1),
  );
});

test.each([
  ["calls on whoever is suited", [[alice, "Which VAT rate?"]], "tax.team.eth: Which VAT rate?"],
  ["calls on all if nobody is", [[alice, "Any news? :end:"]], "tax.team.eth, law.team.eth: Any news? (end)"],
  ["leaves a message to whom it names", [[alice, "law.team.eth?"]], "I leave that to law."],
  [
    "ends once they have answered",
    [
      [alice, "VAT?"],
      [chair, "tax.team.eth: VAT?"],
      [tax, "20%"],
    ],
    "Nobody has more to add. :end:",
  ],
])("a facilitator %s", async (_, said, text) => {
  expect((await takeTurn(chair, "facilitator-default", said)).text).toBe(text);
});

test("a conclusion names nobody in full", async () => {
  const said = [
    [alice, "VAT?"],
    [tax, "Ask alice.team.eth."],
  ];
  expect((await takeTurn(chair, "facilitator-conclude", said)).text).toBe("To sum up:\n- tax: Ask alice.");
});

test.each([
  [["payroll", "vat return"], "vat return"],
  [["payroll"], "vat due"],
])("an expert with the sessions %j binds %j", async (sessions, session) => {
  const said = [[alice, "tax.team.eth, when is VAT due?"]];
  expect((await takeTurn(tax, "expert-context-not-found", said, sessions)).calls).toEqual([{ session }]);
});
