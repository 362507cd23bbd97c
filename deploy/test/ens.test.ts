import { getAddressRecord, getRecords, getResolver, getTextRecord } from "@ensdomains/ensjs/public";
import { agentRegistryAbi } from "@quorate/contracts";
import { ensRegistry } from "@quorate/contracts/testing";
import {
  createPublicClient,
  createWalletClient,
  decodeFunctionData,
  encodeFunctionData,
  http,
  labelhash,
  namehash,
  pad,
  parseAbi,
  toCoinType,
  zeroHash,
} from "viem";
import { foundry } from "viem/chains";
import { afterAll, describe, expect, it } from "vitest";
import { changesFor } from "../src/ens/parent.ts";
import { deploy } from "../src/index.ts";
import { registerTestCommittee, startRpcProxy, startTestChain } from "../src/testing/index.ts";

const chain = await startTestChain({ ens: true });
afterAll(() => chain.stop());
const { deployment } = chain.connection;
const ens = {
  registry: deployment.contracts.ensRegistry,
  universalResolver: deployment.contracts.ensUniversalResolver,
};
const transport = http(chain.rpcUrl);
const contracts = {
  ensRegistry: { address: ens.registry },
  ensUniversalResolver: { address: ens.universalResolver },
};
const client = createPublicClient({
  chain: { ...foundry, contracts },
  transport,
  cacheTime: 0,
  pollingInterval: 25,
});
const owner = await chain.newAccount();

async function mint({ contracts: { AgentRegistry: address } }, fields) {
  const none = { definitionHash: zeroHash, committeeId: 0, description: "", speaksFor: 0n, consent: "0x" };
  const call = {
    abi: agentRegistryAbi,
    functionName: "mint",
    args: [{ ...none, owner: owner.address, role: 3, ...fields }],
  };
  await chain.send(owner, { to: address, data: encodeFunctionData(call) });
  return client.readContract({ address, abi: agentRegistryAbi, functionName: "accountOf", args: [1n] });
}

describe("a name that has just been minted", async () => {
  const { committeeId } = await registerTestCommittee(chain);
  const fields = { label: "treasury", role: 1, definitionHash: pad("0x01"), description: "Pays suppliers." };
  const account = await mint(deployment, { ...fields, committeeId });
  const name = "treasury.quorate.eth";
  const registration = `agent-registration[0x00010000027a6914${deployment.contracts.AgentRegistry.slice(2).toLowerCase()}][1]`;

  it("resolves in viem", async () => {
    expect(await client.getEnsAddress({ name })).toBe(account);
    expect(await client.getEnsAddress({ name, coinType: toCoinType(foundry.id) })).toBe(
      account.toLowerCase(),
    );
    expect(await client.getEnsAddress({ name, coinType: toCoinType(10) })).toBeNull();
    const text = (key) => client.getEnsText({ name, key });
    expect(await Promise.all(["description", "role", registration, "email"].map(text))).toEqual([
      "Pays suppliers.",
      "expert",
      "1",
      null,
    ]);
    expect(await text("agent-context")).toContain(`Account: eip155:31337:${account}`);
    const avatar = await client.getEnsAvatar({ name });
    expect(atob(avatar.replace("data:image/svg+xml;base64,", ""))).toMatch(/^<svg.*>treasury</);
  });

  it("resolves in ensjs, one record at a time or all at once", async () => {
    expect(await getAddressRecord(client, { name })).toMatchObject({ id: 60, value: account });
    expect(await getTextRecord(client, { name, key: "role" })).toBe("expert");
    expect(await getResolver(client, { name })).toBe(deployment.contracts.AgentResolver);
    const all = await getRecords(client, {
      name,
      texts: ["role", "email"],
      coins: ["ETH"],
      contentHash: true,
    });
    expect(all).toMatchObject({
      texts: [{ key: "role", value: "expert" }],
      coins: [{ value: account }],
      contentHash: null,
    });
  });

  it.each(["nobody.quorate.eth", "x.treasury.quorate.eth", "quorate.eth", "treasury.eth"])(
    "leaves %s with no address and no text",
    async (name) => {
      expect(await client.getEnsAddress({ name })).toBeNull();
      expect(await client.getEnsText({ name, key: "role" })).toBeNull();
      expect(await getAddressRecord(client, { name })).toBeNull();
    },
  );
});

describe("on a chain that has ENS already", () => {
  /** Gives `holder` the name `label`.eth, as a registrar would. */
  async function register(label, holder, resolver = pad("0x", { size: 20 })) {
    const registry = { address: ens.registry, abi: ensRegistry.abi };
    const account = await client.readContract({
      ...registry,
      functionName: "owner",
      args: [namehash("eth")],
    });
    await chain.testClient.impersonateAccount({ address: account });
    const args = [namehash("eth"), labelhash(label), holder, resolver, 0n];
    const wallet = createWalletClient({ chain: foundry, transport, account });
    const hash = await wallet.writeContract({ ...registry, functionName: "setSubnodeRecord", args });
    await client.waitForTransactionReceipt({ hash });
  }

  function deployAs(account, parentName, options) {
    const wallet = createWalletClient({ account, transport });
    return deploy({ client, wallet, parentName, registrars: "anyone", ens, ...options });
  }

  it("refuses, before it sends anything, a parent that is not registered or has records", async () => {
    const account = await chain.newAccount();
    await register("used", account.address, owner.address);
    await expect(deployAs(account, "agents.free.eth")).rejects.toThrow("free.eth is not in this chain's ENS");
    await expect(deployAs(account, "used.eth")).rejects.toThrow("--replace-resolver");
    expect(await client.getTransactionCount(account)).toBe(0);

    const agent = await mint(await deployAs(account, "used.eth", { replaceResolver: true }), {
      label: "bob",
    });
    expect(await client.getEnsAddress({ name: "bob.used.eth" })).toBe(agent);
  });

  it("leaves the transactions to whoever manages the name, and keeps that name's own resolver", async () => {
    const [deployer, manager] = [await chain.newAccount(), await chain.newAccount()];
    await register("corp", manager.address, owner.address);
    const events = [];
    const options = {
      onEvent: (event) => events.push(event),
      save(progress) {
        options.resume = progress;
      },
    };
    const name = "bob.agents.ai.corp.eth";
    const agent = await mint(await deployAs(deployer, "agents.ai.corp.eth", options), { label: "bob" });
    expect(events[0].ensManager).toBe(manager.address);
    expect(await client.getEnsAddress({ name })).toBeNull();

    await chain.send(manager, events.at(-1).changes);
    await deployAs(deployer, "agents.ai.corp.eth", options);
    expect(events.at(-1)).toMatchObject({
      type: "planned",
      ensManager: undefined,
      cost: { transactions: [] },
    });
    expect(await client.getEnsAddress({ name })).toBe(agent);
    expect(await client.getEnsResolver({ name: "corp.eth" })).toBe(owner.address);
  });

  it("goes through the name wrapper for a wrapped name", async ({ onTestFinished }) => {
    const nameWrapper = (await chain.newAccount()).address;
    await register("wrapped", nameWrapper);
    const proxy = await startRpcProxy(chain.rpcUrl);
    onTestFinished(proxy.stop);
    proxy.inject(({ params }) =>
      params[0]?.to === nameWrapper ? { result: pad(owner.address) } : undefined,
    );
    const abi = parseAbi([
      "function setResolver(bytes32, address)",
      "function setSubnodeRecord(bytes32, string, address, address, uint64, uint32, uint64)",
    ]);
    const resolver = deployment.contracts.AgentResolver;
    const expected = {
      "wrapped.eth": [namehash("wrapped.eth"), resolver],
      "agents.wrapped.eth": [namehash("wrapped.eth"), "agents", owner.address, resolver, 0n, 0, 0n],
    };
    for (const [parentName, args] of Object.entries(expected)) {
      const options = { ens: { ...ens, nameWrapper }, parentName, deployer: owner.address };
      const changes = await changesFor(createPublicClient({ transport: http(proxy.url) }), options, resolver);
      expect(changes).toMatchObject([{ from: owner.address, to: nameWrapper }]);
      expect(decodeFunctionData({ abi, data: changes[0].data }).args).toEqual(args);
    }
  });
});
