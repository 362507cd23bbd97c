// Selling under `quorate node`, in USDC's own bytecode.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setBalance } from "@quorate/deploy";
import { deployUsdc, startTestChain } from "@quorate/deploy/testing";
import { readDocument } from "@quorate/home/parse/document";
import { getHistoryHead } from "@quorate/sdk";
import { erc20Abi, parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { spawnQuorate } from "../src/testing/index.ts";
import { commandsOn, scratch } from "./support/binary.ts";
import { startFacilitator } from "./support/facilitator.ts";
import { artifactOf, checkReceipt, connect, paying } from "./support/stranger.ts";

const PRICE = 10_000n;
const QUESTION = "When is the supplier paid?";
const folder = scratch();
const home = join(folder.path, "home");
const { json } = commandsOn(home);
const chain = await startTestChain({ heartbeatMs: 1_000, ens: true });
const { client, deployment } = chain.connection;
const fund = (address) => setBalance(client, address, parseEther("1"));
const usdc = await deployUsdc({ client, url: chain.rpcUrl, fund });
const sender = await chain.newAccount();
const facilitator = await startFacilitator(chain.rpcUrl, sender);
let [node, about, agent, relayer] = [];

function write(name, value) {
  writeFileSync(join(folder.path, name), JSON.stringify(value));
  return join(folder.path, name);
}
async function restart(changes) {
  await node?.stop("SIGKILL");
  const config = { ...readDocument(join(home, "node.yaml")).jsonAt([]), public: {}, ...changes };
  node = spawnQuorate(home, ["node", "--config", write("node.json", config), "--port", "0"]);
  about = await node.result;
  relayer = about.keys.relayer;
}
const balanceOf = (address) =>
  client.readContract({ address: usdc.address, abi: erc20Abi, functionName: "balanceOf", args: [address] });
async function newPayer(amount = 5n * PRICE) {
  const account = privateKeyToAccount(generatePrivateKey());
  await usdc.mint(account.address, amount);
  return account;
}
const endpoint = () => `${about.publicUrl}/a2a/oracle`;

beforeAll(async () => {
  await json("init", "--deployment", write("deployment.json", deployment), "--rpc", chain.rpcUrl, "--solo");
  await json("token", "add", "USDC", usdc.address);
  await restart({ facilitator: facilitator.url });
  const genesis = ["The supplier is paid on the first of the month."];
  agent = await json(
    "agent",
    "create",
    write("oracle.json", { name: "oracle", genesis, price: "0.01 USDC" }),
  );
  await json("agent", "create", write("private.json", { name: "private" }));
});
afterAll(async () => {
  await Promise.all([node?.stop("SIGKILL"), facilitator.close()]);
  await chain.stop();
  folder.remove();
});

/** Gives who sent the payment on chain. */
async function buyAsStranger() {
  await json("agent", "publish", "oracle", "--url", about.publicUrl);
  const payer = await newPayer();
  const ens = {
    name: "oracle.quorate.eth",
    universalResolverAddress: deployment.contracts.ensUniversalResolver,
  };
  const account = await client.getEnsAddress(ens);
  const before = await balanceOf(account);
  let settled = "";
  const send = async (request) => {
    const response = await fetch(request);
    settled = response.headers.get("payment-response");
    return response;
  };

  const oracle = await connect(
    await client.getEnsText({ ...ens, key: "agent-endpoint[a2a]" }),
    paying(payer, send),
  );
  const task = await oracle.say(QUESTION);

  const answer = artifactOf(task, "answer");
  expect(answer).toContain("first of the month");
  expect([await balanceOf(account), await balanceOf(payer.address)]).toEqual([before + PRICE, 4n * PRICE]);
  const known = { ledger: deployment.contracts.InteractionLedger, agentId: agent.agentId };
  const receipt = artifactOf(task, "receipt");
  expect(await checkReceipt(client, known, receipt)).toEqual({ question: QUESTION, answer });
  expect(
    await checkReceipt(client, known, { ...receipt, answer: { ...receipt.answer, text: "Never." } }),
  ).toBeUndefined();
  return (await client.getTransaction({ hash: JSON.parse(atob(settled)).transaction })).from;
}

test("a stranger resolves a name, pays 0.01 USDC through a stock facilitator, and checks the receipt", async () => {
  expect(await buyAsStranger()).toBe(sender.address.toLowerCase());
});

test("the public port has nothing of the operator's, and takes no token", async () => {
  const headers = { authorization: `Bearer ${readFileSync(join(home, "chat-token"), "utf8").trim()}` };
  const card = "/a2a/private/.well-known/agent-card.json";
  for (const path of ["/health", "/metrics", "/v1/models", card]) {
    expect((await fetch(about.url + path, { headers })).status, path).toBe(200);
    expect((await fetch(about.publicUrl + path, { headers })).status, path).toBe(404);
  }
  const body = JSON.stringify({ model: "oracle", messages: [{ role: "user", content: QUESTION }] });
  expect(
    (await fetch(`${about.publicUrl}/v1/chat/completions`, { method: "POST", headers, body })).status,
  ).toBe(402);
});

test("a payer whom USDC blocks is turned away before the agent is asked", async () => {
  const payer = await newPayer();
  await usdc.block(payer.address);
  const { length } = await json("history", "oracle");
  await expect((await connect(endpoint(), paying(payer))).say(QUESTION)).rejects.toThrow(
    "that payment would revert",
  );
  expect(await json("history", "oracle")).toHaveLength(length);
});

test("a payment that lands though the facilitator says that it failed still buys its answer", async () => {
  const { settle } = facilitator.routes;
  onTestFinished(() => Object.assign(facilitator.routes, { settle }));
  facilitator.routes.settle = async (...args) => ({
    ...(await settle(...args)),
    success: false,
    transaction: "",
  });
  const task = await (await connect(endpoint(), paying(await newPayer()))).say(QUESTION);
  expect(artifactOf(task, "answer")).toContain("first of the month");
});

test("a node that dies as it is paid gives the answer afterwards, and takes no second payment", async () => {
  const { settle } = facilitator.routes;
  facilitator.routes.settle = vi.fn(async (...args) => {
    await node.stop("SIGKILL");
    return settle(...args);
  });
  const payer = await newPayer(PRICE);
  await expect(
    (await connect(endpoint(), paying(payer))).say(QUESTION, { messageId: "1" }),
  ).rejects.toThrow();
  await facilitator.routes.settle.mock.results[0].value;
  expect(await balanceOf(payer.address)).toBe(0n);
  const { length } = await getHistoryHead(chain.connection, agent.agentId);

  await restart({});
  const task = await (await connect(endpoint(), paying(payer))).say(QUESTION, { messageId: "1" });
  expect(artifactOf(task, "answer")).toContain("first of the month");
  expect(await json("history", "oracle")).toHaveLength(length);
});

test("with no facilitator, the node's own relayer settles the same purchase", async () => {
  expect(await buyAsStranger()).toBe(relayer.toLowerCase());
});

test("payers spend no more than the operator's cap on strangers, and the owner still gets answers", async () => {
  await restart({ caps: { strangers: { ethPerDay: "0.000000001" } } });
  const payer = await newPayer();
  await expect((await connect(endpoint(), paying(payer))).say(QUESTION)).rejects.toThrow("was not charged");
  expect(await balanceOf(payer.address)).toBe(5n * PRICE);
  expect((await json("ask", "oracle", QUESTION)).response).toContain("first of the month");
});
