import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { encodeAbiParameters, pad, parseAbiParameters, toFunctionSelector } from "viem";
import { afterAll, expect, it } from "vitest";
import {
  createChainClient,
  getAgent,
  getAgentText,
  mintTransaction,
  resolveName,
  setAgentTextTransaction,
} from "../src/index.ts";

const chain = await startTestChain({ ens: true });
const proxy = await startRpcProxy(chain.rpcUrl);
afterAll(() => Promise.all([proxy.stop(), chain.stop()]));

const { connection } = chain;
const { deployment } = connection;
const owner = await chain.newAccount();
await chain.send(owner, mintTransaction(connection, { owner: owner.address, label: "alice", role: "human" }));
const { account } = await getAgent(connection, 1);

it("resolves a name of someone else's through ENS", async () => {
  const outsider = { ...connection, deployment: { ...deployment, parentName: "other.eth" } };
  expect(await resolveName(outsider, " Alice.Quorate.eth")).toBe(account);
  for (const name of ["bob.quorate.eth", "unregistered.eth"]) {
    await expect(resolveName(outsider, name)).rejects.toThrow(`${name} has no address in ENS`);
  }
});

it("resolves only agents' names where ENS is on another chain", async () => {
  const { ensRegistry: _registry, ensUniversalResolver: _resolver, ...contracts } = deployment.contracts;
  const elsewhere = { ...connection, deployment: { ...deployment, contracts } };
  expect(await resolveName(elsewhere, "alice.quorate.eth")).toBe(account);
  await expect(resolveName(elsewhere, "alice.eth")).rejects.toThrow("ENS is not on chain 31337");
});

it.each(["", "a..eth", "a b.eth", "аlice.quorate.eth"])("refuses %j, which ENSIP-15 does", async (name) => {
  await expect(resolveName(connection, name)).rejects.toMatchObject({ code: "invalid_input" });
});

const offchain = toFunctionSelector("OffchainLookup(address,string[],bytes,bytes4,bytes)");
const answering = (answer) => encodeAbiParameters(parseAbiParameters("bytes, address"), [answer, account]);

it.each([
  ["an off-chain lookup", { error: { code: 3, message: "execution reverted", data: offchain } }, "refused"],
  ["an answer that is no address", { result: answering(pad("0x01", { dir: "right" })) }, "not_found"],
  ["a failing RPC", { error: { code: -32_000, message: "missing trie node" } }, "unavailable"],
])("gives no address for %s, and says which it was", async (_name, reply, code) => {
  proxy.inject(() => reply);
  const client = createChainClient({ rpcUrl: proxy.url, chainId: deployment.chainId });
  await expect(resolveName({ client, deployment }, "alice.eth")).rejects.toMatchObject({ code });
});

it("sets and clears a text record, but none that the registry fixes", async () => {
  const set = (key, value) => setAgentTextTransaction(connection, { agentId: 1, key, value });
  await chain.send(owner, set("url", "https://alice.example/é"));
  expect(await getAgentText(connection, 1, "url")).toBe("https://alice.example/é");
  await chain.send(owner, set("url", ""));
  expect(await getAgentText(connection, 1, "url")).toBeUndefined();
  expect(() => set("role", "expert")).toThrow("fixed at mint");
});
