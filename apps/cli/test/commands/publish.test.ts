import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agentRegistryAbi as abi } from "@quorate/contracts";
import { sendTransaction } from "@quorate/sdk";
import { createPublicClient, encodeFunctionData, http } from "viem";
import { foundry } from "viem/chains";
import { expect, test } from "vitest";
import {
  about,
  connection,
  failure,
  folder,
  given,
  home,
  json,
  transactionCount,
  write,
} from "../support/shared.ts";

// A stranger's client, set up as docs/concepts/contracts.md says.
const { AgentRegistry: address, ensUniversalResolver } = about.contracts;
const client = createPublicClient({
  chain: { ...foundry, contracts: { ensUniversalResolver: { address: ensUniversalResolver } } },
  transport: http(about.rpcUrl),
});
const endpointOf = ({ name }) => client.getEnsText({ name, key: "agent-endpoint[a2a]" });
const uriOf = ({ agentId }) =>
  client.readContract({ address, abi, functionName: "tokenURI", args: [agentId] });
const fileOf = async (agent) => JSON.parse(Buffer.from((await uriOf(agent)).split(",")[1], "base64"));

const send = (transaction) =>
  sendTransaction(connection, home.signer(), { value: 0n, description: "send", ...transaction });
const onRegistry = (functionName, ...args) =>
  send({ to: address, data: encodeFunctionData({ abi, functionName, args }) });
const publish = ({ label }, ...flags) =>
  json("agent", "publish", label, "--url", "https://agents.example/q/", ...flags);

test("a stranger finds the endpoint in ENS and the card in the ERC-8004 file, through updates, until it is removed", async () => {
  const agent = await given("name: found");
  const derived = await fileOf(agent);
  const endpoint = "https://agents.example/q/a2a/found/";
  // This is how the A2A SDK finds a card.
  const card = new URL(".well-known/agent-card.json", endpoint).href;
  expect(await publish(agent)).toMatchObject({ endpoint, card, x402Support: false, txHashes: { length: 2 } });
  expect(await endpointOf(agent)).toBe(endpoint);
  const services = [...derived.services, { name: "A2A", endpoint: card, version: "1.0" }];
  expect(await fileOf(agent)).toEqual({ ...derived, services });
  const warnings = [expect.stringContaining('neither "a2a" nor "price"')];
  expect(await publish(agent)).toMatchObject({ warnings, txHashes: [] });

  const description = 'Sells "answers" — für alle';
  const file = write(`name: found\ndescription: '${description}'`);
  await json("agent", "update", file);
  expect(await fileOf(agent)).toEqual({ ...derived, services, description });
  expect((await json("agent", "update", file)).txHashes).toEqual([]);
  await json("agent", "update", write("name: found"));
  expect([await endpointOf(agent), await fileOf(agent)]).toEqual([endpoint, { ...derived, services }]);

  await json("agent", "publish", "found", "--remove");
  expect([await endpointOf(agent), await fileOf(agent)]).toEqual([null, derived]);
});

test("with --safe-file nothing is sent, and the file's transactions publish it", async () => {
  const agent = await given("name: found-later");
  const path = join(folder, "publish.json");
  const before = await transactionCount();
  await publish(agent, "--safe-file", path);
  expect(await transactionCount()).toBe(before);
  for (const { to, data } of JSON.parse(readFileSync(path, "utf8")).transactions) await send({ to, data });
  expect((await publish(agent, "--unsigned")).transactions).toEqual([]);
  expect(await endpointOf(agent)).toContain("/a2a/found-later/");
});

test("a file of the owner's own is left alone", async () => {
  const agent = await given("name: found-own\na2a: true");
  await onRegistry("setAgentURI", agent.agentId, "ipfs://own");
  const warnings = [expect.stringContaining("custom ERC-8004 file")];
  expect(await publish(agent)).toMatchObject({ warnings, txHashes: { length: 1 } });
  await json("agent", "update", write("name: found-own\ndescription: New"));
  expect(await uriOf(agent)).toBe("ipfs://own");
});

test("a buyer's first update takes down the seller's endpoint and file", async () => {
  const agent = await given("name: found-sold");
  const derived = await fileOf(agent);
  await publish(agent);
  const buyer = (await json("keys")).find(({ name }) => name === "alice").address;
  await onRegistry("transferFrom", about.owner, buyer, agent.agentId);
  const early = await failure("agent", "publish", "found-sold", "--url", "https://buyer.example");
  expect(early.message).toContain("agent update");

  const { warnings } = await json("agent", "update", write("name: found-sold"));
  expect(warnings).toEqual([expect.stringContaining("agent publish")]);
  expect([await endpointOf(agent), await fileOf(agent)]).toEqual([null, derived]);
});

test.each([
  [],
  ["--url", "https://a.example", "--remove"],
  ["--url", "agents.example"],
  ["--url", "http://agents.example"],
  ["--url", "https://me:hunter2@agents.example"],
  ["--url", "https://agents.example/?key=hunter2"],
  ["--url", `https://agents.example/${"a".repeat(200)}`],
])("it refuses %s %s", async (...flags) => {
  const error = await failure("agent", "publish", "found", ...flags);
  expect(error).toMatchObject({ code: "invalid_input", message: expect.not.stringContaining("hunter2") });
});

test("x402Support follows the price", async () => {
  const agent = await given('name: found-paid\nprice: "0.01 USDC"');
  expect((await publish(agent)).warnings).toEqual([]);
  expect((await fileOf(agent)).x402Support).toBe(true);
  await json("agent", "update", write("name: found-paid"));
  expect((await fileOf(agent)).x402Support).toBe(false);
});
