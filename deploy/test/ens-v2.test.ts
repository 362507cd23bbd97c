import { agentRegistryAbi } from "@quorate/contracts";
import {
  ensRegistry,
  ensV2Factory,
  ensV2Mirror,
  ensV2Registry,
  ensV2UniversalResolver,
} from "@quorate/contracts/testing";
import {
  createPublicClient,
  createTestClient,
  createWalletClient,
  encodeDeployData,
  encodeFunctionData,
  http,
  labelhash,
  maxUint64,
  maxUint256,
  namehash,
  parseEther,
  zeroAddress,
  zeroHash,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { sepolia } from "viem/chains";
import { afterAll, afterEach, expect, it } from "vitest";
import { SUBREGISTRY_MAKERS } from "../src/ens/v2.ts";
import { deploy, setBalance } from "../src/index.ts";
import { waitForSuccess } from "../src/receipt.ts";
import { spawnAnvil, startRpcProxy } from "../src/testing/index.ts";

// Sepolia in small: v1 is still there, and wallets resolve through stand-ins for v2.

const anvil = await spawnAnvil(0, [], sepolia.id);
const proxy = await startRpcProxy(anvil.url);
afterEach(() => proxy.inject());
afterAll(() => Promise.all([proxy.stop(), anvil.stop()]));
const transport = http(proxy.url, { retryCount: 0 });
const client = createPublicClient({ transport, cacheTime: 0 });
const cheats = createTestClient({ mode: "anvil", transport });

async function newAccount() {
  const account = privateKeyToAccount(generatePrivateKey());
  await setBalance(client, account.address, parseEther("10"));
  return account;
}

async function send(account, { to, data }) {
  return waitForSuccess(
    client,
    await createWalletClient({ account, transport }).sendTransaction({ to, data }),
  );
}

const admin = await newAccount();
const create = async (contract, ...args) =>
  (await send(admin, { data: encodeDeployData({ ...contract, args }) })).contractAddress;
const write = (to, abi, functionName, ...args) =>
  send(admin, { to, data: encodeFunctionData({ abi, functionName, args }) });

async function newRegistry(manager = admin) {
  const address = await create(ensV2Registry);
  await write(address, ensV2Registry.abi, "initialize", manager.address, maxUint256);
  return address;
}

function register(registry, label, owner, { subregistry = zeroAddress, resolver = zeroAddress } = {}) {
  const roles = (1n << 20n) | (1n << 24n);
  return write(
    registry,
    ensV2Registry.abi,
    "register",
    label,
    owner,
    subregistry,
    resolver,
    roles,
    maxUint64,
  );
}

const [root, eth] = [await newRegistry(), await newRegistry()];
await register(root, "eth", admin.address, { subregistry: eth });
const makers = SUBREGISTRY_MAKERS[sepolia.id];
for (const [address, contract] of [
  [makers.factory, ensV2Factory],
  [makers.implementation, ensV2Registry],
]) {
  await cheats.setCode({ address, bytecode: await client.getCode({ address: await create(contract) }) });
}
const wallet = createWalletClient({ account: admin, transport });
const v1 = (await deploy({ client, wallet, parentName: "first.eth", registrars: "anyone", ens: "local" }))
  .contracts;
const ens = { registry: v1.ensRegistry, universalResolver: await create(ensV2UniversalResolver, root) };
const someResolver = v1.AgentResolver;

/** The transactions that create the core and the periphery, which come before those for ENS. */
const CONTRACTS = 13;

/** A deployer whose runs share only what the last one saved. */
async function newDeployer(parentName) {
  const account = await newAccount();
  const events = [];
  const options = {
    client,
    wallet: createWalletClient({ account, transport }),
    parentName,
    registrars: "anyone",
    ens,
    onEvent: (event) => events.push(event),
    save(progress) {
      options.resume = progress;
    },
  };
  const sent = () => events.flatMap((it) => (it.type === "sent" ? it.description : [])).slice(CONTRACTS);
  return { account, address: account.address, events, sent, run: (more) => deploy({ ...options, ...more }) };
}

/** Mints an agent, and says whether viem then finds its account under its name. */
async function isSeenInWallets({ parentName, contracts: { AgentRegistry: address } }) {
  const none = { definitionHash: zeroHash, committeeId: 0, description: "", speaksFor: 0n, consent: "0x" };
  await write(address, agentRegistryAbi, "mint", { ...none, owner: admin.address, role: 3, label: "bob" });
  const account = await client.readContract({
    address,
    abi: agentRegistryAbi,
    functionName: "accountOf",
    args: [1n],
  });
  const name = `bob.${parentName}`;
  return account === (await client.getEnsAddress({ name, universalResolverAddress: ens.universalResolver }));
}

it("gives a newly registered name a subregistry and the parent, and leaves it its own resolver", async () => {
  const { address, run, sent, events } = await newDeployer("agents.new.eth");
  await register(eth, "new", address, { resolver: someResolver });
  const deployment = await run();
  const changes = [
    "create a subregistry for new.eth",
    "set the subregistry of new.eth",
    "create the name agents.new.eth",
  ];
  expect(sent()).toEqual(changes);
  expect(events[0].cost.transactions.slice(CONTRACTS).map((it) => it.description)).toEqual(changes);
  expect(await isSeenInWallets(deployment)).toBe(true);
  const own = { address: eth, abi: ensV2Registry.abi, functionName: "getResolver", args: ["new"] };
  expect((await client.readContract(own)).toLowerCase()).toBe(someResolver.toLowerCase());

  expect(await run()).toEqual(deployment);
  expect(events.at(-1).cost.transactions).toEqual([]);
});

it("finishes after a cut that follows each change", async () => {
  const { address, run } = await newDeployer("agents.ai.cut.eth");
  await register(eth, "cut", address);
  await run({ skipNames: true });
  for (const nth of [1, 2, 1]) {
    let sends = 0;
    proxy.inject(async ({ method }, forward) => {
      if (method !== "eth_sendRawTransaction" || ++sends < nth) return undefined;
      return forward().then(() => "drop");
    });
    await expect(run()).rejects.toThrow("Deploy again to resume");
  }
  proxy.inject();
  expect(await isSeenInWallets(await run())).toBe(true);
});

it("uses the subregistry that a name has", async () => {
  const { account, address, run, sent } = await newDeployer("agents.grown.eth");
  await register(eth, "grown", address, { subregistry: await newRegistry(account) });
  expect(await isSeenInWallets(await run())).toBe(true);
  expect(sent()).toEqual(["create the name agents.grown.eth"]);
});

it("replaces a parent's resolver only when told to", async () => {
  const { account, address, run } = await newDeployer("used.eth");
  await register(eth, "used", address, { resolver: someResolver });
  await expect(run()).rejects.toThrow("--replace-resolver");
  expect(await client.getTransactionCount(account)).toBe(0);
  expect(await isSeenInWallets(await run({ replaceResolver: true }))).toBe(true);
});

it("leaves the transactions to whoever owns the name", async () => {
  const [{ run, events }, manager] = [await newDeployer("agents.corp.eth"), await newAccount()];
  await register(eth, "corp", manager.address);
  await run();
  expect(events[0].ensManager).toBe(manager.address);
  for (const change of events.at(-1).changes) await send(manager, change);
  expect(await isSeenInWallets(await run())).toBe(true);
});

it("goes through v1 for a name that v2 has only reserved, and for no other", async () => {
  const { account, address, run } = await newDeployer("agents.old.eth");
  await write(v1.ensRegistry, ensRegistry.abi, "setSubnodeOwner", namehash("eth"), labelhash("old"), address);
  await expect(run()).rejects.toThrow("old.eth is not in this chain's ENS");
  expect(await client.getTransactionCount(account)).toBe(0);

  await register(eth, "old", zeroAddress, { resolver: await create(ensV2Mirror, v1.ensUniversalResolver) });
  expect(await isSeenInWallets(await run())).toBe(true);
});

it("fails its check if the name does not resolve, and finishes when told to skip names", async () => {
  const { address, run } = await newDeployer("agents.lost.eth");
  await write(
    v1.ensRegistry,
    ensRegistry.abi,
    "setSubnodeOwner",
    namehash("eth"),
    labelhash("lost"),
    address,
  );
  await register(eth, "lost", zeroAddress);
  await expect(run()).rejects.toThrow(/no resolver that answers.*--no-ens/);
  expect(await isSeenInWallets(await run({ skipNames: true }))).toBe(false);
});

it("sends nothing if ENS's factory is gone, or if ENS is", async () => {
  const { account, address, run } = await newDeployer("agents.late.eth");
  await register(eth, "late", address);
  await cheats.setCode({ address: makers.factory, bytecode: "0x" });
  await expect(run()).rejects.toThrow("Create any subname of it in the ENS app");
  await expect(run({ ens: { ...ens, universalResolver: address } })).rejects.toThrow("has no ENS at");
  expect(await client.getTransactionCount(account)).toBe(0);
});
