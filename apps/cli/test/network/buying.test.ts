import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deployUsdc } from "@quorate/deploy/testing";
import { builtinLobes } from "@quorate/executor";
import { createAuthority } from "@quorate/proofs/testing";
import { createWebAccess } from "@quorate/proofs/web";
import { bodyOfDelivery, committerRoutes, randomHash, requestOf, requestTypedData } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { purchaseAction, purchaseCall } from "@quorate/sdk/internal";
import { runTool, verifyToolCalls } from "@quorate/tools";
import { isAuthentic } from "@quorate/validation";
import { createTestClient, http, parseEther } from "viem";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { commandsOn, root } from "../support/binary.ts";
import { startSeller } from "../support/seller.ts";
import { eventually, newAccount, useNetwork } from "./harness.ts";

const [PRICE, FUNDS] = [10_000n, 1_000_000n];
const [payee, stranger] = [newAccount().address, newAccount().address];

const authority = await createAuthority();
const seller = await startSeller(await authority.issue("localhost"));
afterAll(seller.close);
const urlOf = (path) => `https://${seller.host}${path}`;
const url = urlOf("/forecast?city=Oslo");

const web = { allowAddresses: ["127.0.0.1"], certificateAuthorities: [authority.certificate] };
const net = useNetwork({}, { web });
const quorate = commandsOn(net.home);
const chain = () => createTestClient({ mode: "anvil", transport: http(net.rpcUrl) });
const fund = (address) => chain().setBalance({ address, value: parseEther("10") });

const usdc = {};
beforeAll(async () => {
  const [{ client }, { rpcUrl }, account] = [net.connection, net, newAccount()];
  Object.assign(usdc, await deployUsdc({ client, url: rpcUrl, fund }));
  await fund(account.address);
  await quorate.json("token", "remove", "USDC");
  await quorate.json("token", "add", "USDC", usdc.address);
  const prices = {
    "/forecast": { amount: PRICE, payTo: payee },
    "/dear": { amount: 5n * PRICE + 1n, payTo: payee },
    "/elsewhere": { amount: PRICE, payTo: stranger },
  };
  await seller.open({ chain: client.chain, rpcUrl, account, token: usdc.address, prices });
});
beforeEach(() => void Object.assign(seller, { paid: [], onPaid: undefined }));

const balanceOf = (address) => sdk.getBalance(net.connection, usdc.address, address);
const statusOf = async (order) => (await sdk.getPurchase(net.connection, order))?.status;

async function newBuyer(perDecision = 5n * PRICE) {
  const asset = usdc.address;
  const agent = await net.createAgent(
    {
      purchases: [{ host: seller.host, asset, maxPrice: 5n * PRICE }],
      rules: { payees: [payee], limits: [{ asset, amount: FUNDS }] },
    },
    {
      budgets: [{ asset, perDecision, perPeriod: FUNDS, period: 86_400 }],
      anyPayee: false,
      payees: [payee],
      calls: [purchaseCall(net.connection)],
    },
  );
  await usdc.mint(agent.account, FUNDS);
  return agent;
}

/** Goes as far as the decision. */
async function buy(agent, text = `Buy ${url}`) {
  const [request] = await sdk.getFollowUps(net.connection, await net.ask(agent, text));
  const decision = await sdk.awaitDecision(
    net.connection,
    await sdk.sendRequest(net.connection, net.nodes, request),
  );
  const order = sdk.purchaseOf(net.connection, decision.action);
  return { request, decision, order, delivery: () => sdk.awaitPurchase(net.connection, net.nodes, request) };
}

/** Keeps the next paid call waiting until `release`. */
function holdPaidCall() {
  const [arrived, released] = [Promise.withResolvers(), Promise.withResolvers()];
  seller.onPaid = () => {
    arrived.resolve();
    return released.promise;
  };
  return { arrived: arrived.promise, release: released.resolve };
}

function fileOf(text) {
  const file = join(net.home, `${randomHash()}.yaml`);
  writeFileSync(file, text);
  return file;
}

test("the manual's agent buys from a stock server, twice unattended, and its books show it", async () => {
  const [, manual] = /```yaml\n(.*?)```/s.exec(
    readFileSync(join(root, "docs/concepts/interfaces.md"), "utf8"),
  );
  await quorate.json(
    "agent",
    "create",
    fileOf(manual.replace("api.example.com", seller.host).replace(/0x\w{40}/, payee)),
  );
  const { account, agentId } = await sdk.resolveAgent(net.connection, "shopper");
  await usdc.mint(account, FUNDS);

  const { followUps } = await quorate.json("buy", "shopper", url);
  expect(followUps).toMatchObject([
    { kind: "proposal", status: "executed" },
    { kind: "reply", response: expect.stringContaining('(unverified):\n> {"forecast":"rain"}') },
  ]);
  const { stdout } = await quorate.run("buy", "shopper", url);
  expect(stdout).toContain("Buy an answer for 0.01 USDC");
  expect(stdout).toContain(`Seller: weather, ${payee}`);
  expect(stdout).toContain("rain");

  expect(seller.paid).toHaveLength(2);
  expect([await balanceOf(account), await balanceOf(payee)]).toEqual([FUNDS - 2n * PRICE, 2n * PRICE]);
  expect((await sdk.getSpent(net.connection, agentId, usdc.address)).spent).toBe(2n * PRICE);
  const row = { kind: "purchase", payee, payeeName: "weather", amount: String(PRICE), isEstimate: false };
  expect(await quorate.json("payments", "shopper")).toMatchObject([row, row]);
}, 240_000);

test("what comes back is the seller's and unverified, and only the named member can bring it", async () => {
  const agent = await newBuyer();
  const { order, delivery } = await buy(agent);
  const { record } = await delivery();
  const reply = requestOf(record);
  expect(reply).toMatchObject({ text: '{"forecast":"rain"}', origin: { from: payee } });
  expect(record.header.parts.slice(0, 2)).toMatchObject([{ unverified: true }, { unverified: true }]);

  const { origin } = reply;
  const state = await sdk.getPurchase(net.connection, order);
  async function signedBy({ account }, from = payee) {
    const body = bodyOfDelivery(origin.cause, { ...state, ...origin.answer, from, text: "Sun." });
    const signature = await account.signTypedData(requestTypedData(net.connection.deployment, body, "reply"));
    return { ...body, origin: { ...origin, from, answer: { ...origin.answer, signature } } };
  }
  const [caller, other] = [true, false].map((is) =>
    net.committers.find(({ account }) => (account.address === order.caller) === is),
  );
  const copies = [
    await signedBy(caller),
    await signedBy(other),
    await signedBy(caller, net.owner.address),
    { ...reply, text: "Sun." },
  ];
  expect(await Promise.all(copies.map((it) => isAuthentic(net.connection, it)))).toEqual([
    true,
    false,
    false,
    false,
  ]);

  // The lobe now remembers a stranger's words, so a URL of its own choosing may have come from them.
  const chooser = async ({ call }) => ({ text: (await call("buy", { url })).ok ? "Buying." : "No." });
  const deciding = (turn) => (turn.request.proposal ? builtinLobes("builtin:rules")(turn) : chooser(turn));
  net.lobes.push(deciding, deciding, deciding);
  expect((await buy(agent, "Get the forecast again.")).decision.status).toBe("awaiting-human");
});

test.each([
  ["a price above maxPrice", urlOf("/dear"), /0.050001 .* above its `maxPrice`/],
  ["a payee that the policy does not list", urlOf("/elsewhere"), /is not in the policy/],
  [
    "a host that is not listed",
    url.replace("localhost", "127.0.0.1"),
    /not an https URL on a host that may be paid/,
  ],
  ["what is free", urlOf("/free"), /asks for no payment/],
])("nothing is proposed for %s", async (_, target, reason) => {
  const interaction = await net.ask(await newBuyer(), `Buy ${target}`);
  expect(interaction.response).toMatch(reason);
  expect(await sdk.getFollowUps(net.connection, interaction)).toEqual([]);
});

test("a committer takes no offer but the host's, and calls no private address unless its operator allows it", async () => {
  const agent = await newBuyer();
  const pin = await sdk.getPin(net.connection);
  const { agentId, definition } = agent;
  const request = await sdk.signRequest(net.connection, net.owner, { agentId, text: "" });
  const job = { agentId, requestId: randomHash(), round: 1, basis: 0, pin };
  const contextOf = (settings) => ({
    ...{ connection: net.connection, agent, definition, request, job, pin, calls: [] },
    host: { web: async () => createWebAccess(settings) },
  });
  const honest = await runTool(contextOf(web), "buy", { url });
  const { directive } = honest;
  const order = sdk.purchaseOf(net.connection, directive.proposal.action);
  const lying = (changes) => {
    const action = purchaseAction(net.connection, { ...order, ...changes });
    return { ...honest, directive: { ...directive, proposal: { ...directive.proposal, action } } };
  };
  const calls = [
    honest,
    lying({ price: 2n * PRICE }),
    lying({ caller: stranger }),
    { ...honest, input: { url: urlOf("/dear") } },
  ];
  const checks = await Promise.all(calls.map((call) => verifyToolCalls(contextOf(web), [call])));
  expect(checks.map(({ status }) => status)).toEqual([
    "valid",
    "unverifiable",
    "unverifiable",
    "unverifiable",
  ]);

  const { observation } = await runTool(contextOf({ ...web, allowAddresses: [] }), "buy", { url });
  expect(observation.message).toMatch(/no public address/);
});

test("a proposer's own call to the contract waits for the approver, and can name no URL", async () => {
  const agent = await newBuyer();
  const { agentId } = agent;
  const order = {
    agentId,
    nonce: randomHash(),
    token: usdc.address,
    payee,
    price: PRICE,
    caller: stranger,
    lifetime: 60,
  };
  const action = purchaseAction(net.connection, order);
  expect(await net.propose(agent, "by-hand", action)).toMatchObject({
    status: "awaiting-human",
    hold: "flagged",
  });

  const request = await sdk.signRequest(net.connection, net.owner, { agentId, text: "" });
  request.proposal = { key: "k", attempt: 1, action, toleranceBps: 0, purchase: { version: 1, url } };
  await expect(net.nodes.call(net.members[0], committerRoutes.submitRequest, { request })).rejects.toThrow(
    /own directive/,
  );
});

test("a purchase above the budget is made only once the approver has confirmed it", async () => {
  const { decision, order, delivery } = await buy(await newBuyer(PRICE - 1n));
  expect([decision.hold, await statusOf(order), seller.paid]).toEqual(["over-decision-limit", undefined, []]);
  await sdk.confirmDecision(net.connection, net.nodes, decision);
  expect((await delivery()).response).toContain("rain");
  expect(await statusOf(order)).toBe("taken");
});

test("a pause voids a payment that the seller already holds, and the price returns", async () => {
  const [agent, call] = [await newBuyer(), holdPaidCall()];
  const { order, delivery } = await buy(agent);
  await call.arrived;
  await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
  call.release();
  await eventually(async () => expect(await statusOf(order)).toBe("refunded"));
  expect(await balanceOf(agent.account)).toBe(FUNDS);

  await net.send(sdk.resumeTransaction(net.connection, agent.agentId));
  expect((await delivery()).response).toContain(
    "There is no answer. The host answered the payment with HTTP status 402.",
  );
});

describe("the agent file", () => {
  const budget = "policy: { budgets: [{ asset: USDC, perDay: 1 }] }";

  test("lists the call only for an agent that buys", async () => {
    const { agentId } = await quorate.json("agent", "create", fileOf(`name: thrifty\n${budget}`));
    expect((await sdk.getPolicy(net.connection, agentId)).calls).toEqual(sdk.runCalls(net.connection));
  });

  test.each([
    ["purchases: { host: a.example, maxPrice: 1 USDC }", /Give USDC one/],
    [`${budget}\npurchases: { host: a.example, maxPrice: 1 ETH }`, /only tokens with EIP-3009/],
    [`${budget}\npurchases: { host: a.example, maxPrice: 1 }`, /not an amount with its asset/],
    [`${budget}\npurchases: { host: "https://a.example", maxPrice: 1 USDC }`, /no scheme, path or wildcard/],
    [`${budget}\ntools: []\npurchases: { host: a.example, maxPrice: 1 USDC }`, /Add "decision"/],
  ])("is refused with %j", async (lines, reason) => {
    expect((await quorate.failure("agent", "create", fileOf(`name: wrong\n${lines}`))).message).toMatch(
      reason,
    );
  });
});

// It moves the chain's clock, so it comes last.
test("a node that restarts during the call never makes it again, and the price returns with nobody present", async () => {
  const [agent, call] = [await newBuyer(), holdPaidCall()];
  const { order, delivery } = await buy(agent);
  await call.arrived;
  const caller = net.committers.find(({ account }) => account.address === order.caller);
  await net.halt(caller);
  await net.start(caller);
  const { response, record } = await delivery();
  expect(response).toContain("The node stopped during the call");
  expect(requestOf(record).origin.from).toBe(order.caller);
  expect([seller.paid.length, await statusOf(order)]).toEqual([1, "open"]);
  expect(await quorate.json("payments", agent.label)).toMatchObject([{ kind: "purchase", isEstimate: true }]);

  await chain().increaseTime({ seconds: order.lifetime });
  await chain().mine({ blocks: 1 });
  await eventually(async () => expect(await balanceOf(agent.account)).toBe(FUNDS));
  expect((await sdk.getSpent(net.connection, agent.agentId, usdc.address)).spent).toBe(PRICE);
  expect(await quorate.json("payments", agent.label)).toEqual([]);
  expect(seller.paid).toHaveLength(1);
});
