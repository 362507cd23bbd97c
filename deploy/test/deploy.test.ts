import { agentRegistryAbi } from "@quorate/contracts";
import { createPublicClient, createWalletClient, http, numberToHex, pad, toFunctionSelector } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { addPeriphery, deploy, setBalance } from "../src/index.ts";
import { hashBuild } from "../src/steps.ts";
import {
  spawnAnvil,
  spawnHardhatNode,
  startFreePlan,
  startRpcProxy,
  startTestChain,
} from "../src/testing/index.ts";

const chain = await startTestChain();
const proxy = await startRpcProxy(chain.rpcUrl);
const { client } = chain.connection;
afterEach(() => proxy.inject());
afterAll(() => Promise.all([proxy.stop(), chain.stop()]));

const isSend = ({ method }) => method === "eth_sendRawTransaction";
/** The factory, and what it creates on a chain with no ENS and no ERC-6551 registry. */
const CREATIONS = 13;

/** A deployer whose runs share only what the last one saved. */
async function newDeployer(given) {
  const account = given ?? (await chain.newAccount());
  const transport = http(`${proxy.url}/secret-api-key`, { retryCount: 0 });
  const state = { events: [], saved: undefined };
  return {
    account,
    state,
    nonce: () => client.getTransactionCount(account),
    run: (options) =>
      deploy({
        client: createPublicClient({ transport }),
        wallet: createWalletClient({ account, transport }),
        parentName: "team.eth",
        registrars: "anyone",
        resume: state.saved,
        save: (progress) => {
          state.saved = structuredClone(progress);
        },
        onEvent: (event) => state.events.push(event),
        ...options,
      }),
  };
}

/** Loses the connection at the run's `nth` transaction, once it has reached the chain. */
function cutAfter(nth) {
  let sends = 0;
  proxy.inject(async (call, forward) => {
    if (!isSend(call) || ++sends < nth) return undefined;
    await forward();
    return "drop";
  });
}

describe("a deployment", () => {
  it("shows first a cost that covers what it spends, and starts at its first block", async () => {
    const { run, state, account } = await newDeployer();
    const { contracts, startBlock, startBlockHash } = await run({ registrars: [account.address] });
    const [{ cost }, ...sent] = state.events;
    expect(sent.map((it) => it.description)).toEqual(cost.transactions.map((it) => it.description));
    const used = sent.reduce((sum, { receipt }) => sum + receipt.gasUsed, 0n);
    expect(cost.gas).toBeGreaterThan(used);
    expect(cost.gas).toBeLessThan((used * 12n) / 10n);
    expect(sent[0].receipt).toMatchObject({ blockNumber: BigInt(startBlock), blockHash: startBlockHash });

    const read = (functionName, args) =>
      client.readContract({ address: contracts.AgentRegistry, abi: agentRegistryAbi, functionName, args });
    expect([await read("isOpen"), await read("isRegistrar", [account.address])]).toEqual([false, true]);
  });

  it.each([
    ...["", "eth", "Team.eth", "team..eth", "my team.eth"].map((parentName) => ({ parentName })),
    { registrars: [] },
    { registrars: ["0x12"] },
  ])("refuses %j", async (options) => {
    const { run, nonce } = await newDeployer();
    await expect(run(options)).rejects.toMatchObject({ code: "invalid_input" });
    expect(await nonce()).toBe(0);
  });

  it("sends nothing if the cost is declined, or cannot be met in full", async () => {
    const rich = await newDeployer();
    await expect(rich.run({ confirm: () => Promise.reject(new Error("declined")) })).rejects.toThrow(
      "declined",
    );
    const poor = await newDeployer(privateKeyToAccount(generatePrivateKey()));
    await chain.testClient.setBalance({ ...poor.account, value: rich.state.events[0].cost.wei / 2n });
    await expect(poor.run()).rejects.toMatchObject({ code: "insufficient_funds" });
    expect([await rich.nonce(), await poor.nonce()]).toEqual([0, 0]);
  });

  it("fails its check if a contract holds a wrong address", async () => {
    const selector = toFunctionSelector("ledger()");
    proxy.inject(({ params }) => (params[0]?.data === selector ? { result: pad("0x01") } : undefined));
    await expect((await newDeployer()).run()).rejects.toThrow(/failed its check: Decisions.ledger/);
  });
});

describe("on another kind of chain", () => {
  /** Deploys through `url`, and gives the events. */
  async function deployOn(url, events = []) {
    const account = privateKeyToAccount(generatePrivateKey());
    await setBalance(url, account.address, 10n ** 20n);
    const transport = http(url, { retryCount: 0 });
    await deploy({
      client: createPublicClient({ transport }),
      wallet: createWalletClient({ account, transport }),
      parentName: "team.eth",
      registrars: "anyone",
      ens: "local",
      onEvent: (event) => events.push(event),
    });
    return events;
  }

  it("sends each transaction once, though every other call meets a backend that lags", async ({
    onTestFinished,
  }) => {
    const plan = await startFreePlan(chain.rpcUrl, { lagEvery: 2, lagMs: 300 });
    onTestFinished(plan.stop);
    const [{ cost }] = await deployOn(plan.url);
    expect(plan.calls.filter(isSend)).toHaveLength(cost.transactions.length);
  });

  it("quotes what the contracts cost under EIP-8037", async ({ onTestFinished }) => {
    const node = await spawnHardhatNode({ amsterdam: true });
    onTestFinished(node.stop);
    const [{ cost }, ...sent] = await deployOn(node.url);
    const used = sent.reduce((sum, { receipt }) => sum + receipt.gasUsed, 0n);
    expect(used).toBeGreaterThan(140_000_000n);
    expect(Number(cost.gas) / Number(used)).toSatisfy((ratio) => ratio > 1 && ratio < 1.2);
  });

  it("sends nothing if a block cannot hold the largest contract", async ({ onTestFinished }) => {
    const node = await spawnAnvil(0, ["--gas-limit", "4000000"]);
    onTestFinished(node.stop);
    const events = [];
    await expect(deployOn(node.url, events)).rejects.toThrow("too little gas in one transaction");
    expect(events).toEqual([]);
  });

  it("repeats a read whose connection was cut", async () => {
    const { run, nonce } = await newDeployer();
    let calls = 0;
    proxy.inject(({ method }) => (method === "eth_call" && ++calls % 4 === 0 ? "drop" : undefined));
    await run();
    expect(await nonce()).toBe(CREATIONS);
  });

  it("sends nothing if the chain lacks Cancun", async () => {
    const { run, nonce } = await newDeployer();
    const error = { code: -32000, message: "invalid opcode: TSTORE" };
    proxy.inject(({ method }) => (method === "eth_estimateGas" ? { error } : undefined));
    await expect(run()).rejects.toThrow("lacks the Cancun upgrade");
    expect(await nonce()).toBe(0);
  });
});

describe("a rerun", () => {
  it("finishes after a cut before and after every transaction, while the deployer sends others", async () => {
    const { run, nonce, account, state } = await newDeployer();
    const transactions = CREATIONS + 3;
    for (let step = 0; step < transactions; step++) {
      proxy.inject((call) => (isSend(call) ? "drop" : undefined));
      await expect(run({ ens: "local" })).rejects.toThrow(/^(?!.*secret-api-key).*Deploy again to resume/);
      // It takes the very nonce that the run had chosen.
      await chain.send(account, { to: account.address });
      cutAfter(1);
      await expect(run({ ens: "local" })).rejects.toMatchObject({ code: "unavailable" });
    }
    const deployment = await run({ ens: "local" });
    expect(await run({ ens: "local" })).toEqual(deployment);
    expect(state.events.at(-1).cost.transactions).toEqual([]);
    expect(await nonce()).toBe(2 * transactions);
  });

  it("waits for a transaction that the last run left unmined", async () => {
    const { run, nonce } = await newDeployer();
    cutAfter(1);
    await chain.testClient.setAutomine(false);
    await expect(run()).rejects.toMatchObject({ code: "unavailable" });
    proxy.inject();
    const mine = () => chain.testClient.mine({ blocks: 1 }).then(() => chain.testClient.setAutomine(true));
    await run({ onEvent: ({ type }) => type === "waiting" && mine() });
    expect(await nonce()).toBe(CREATIONS);
  });

  it("sends no duplicate through an RPC whose nonces are stale", async () => {
    const { run, nonce, account } = await newDeployer();
    await chain.send(account, [{ to: account.address }, { to: account.address }]);
    cutAfter(1);
    await expect(run()).rejects.toMatchObject({ code: "unavailable" });
    proxy.inject(({ method }) =>
      method === "eth_getTransactionCount" ? { result: numberToHex(1) } : undefined,
    );
    const deployment = await run();
    expect(await run()).toEqual(deployment);
    expect(await nonce()).toBe(2 + CREATIONS);

    // A deployment that is meant to be new does not adopt the one before it.
    const second = await run({ resume: undefined });
    expect(second.contracts.AgentRegistry).not.toBe(deployment.contracts.AgentRegistry);
    expect(await nonce()).toBe(2 + 2 * CREATIONS);
  });

  it("refuses other settings, another build and a chain that was reset", async () => {
    const { run, state, account, nonce } = await newDeployer();
    const id = await chain.testClient.snapshot();
    cutAfter(2);
    await expect(run()).rejects.toMatchObject({ code: "unavailable" });
    const others = [
      { parentName: "other.eth" },
      { registrars: [account.address] },
      { resume: { ...state.saved, build: pad("0x01") } },
    ];
    for (const options of others) await expect(run(options)).rejects.toMatchObject({ code: "conflict" });
    expect(await nonce()).toBe(2);
    await chain.testClient.revert({ id });
    await expect(run()).rejects.toMatchObject({ code: "wrong_chain" });
  });
});

describe("a deployment that has only the core", () => {
  const RELEASED_BUILD = "0x2c02c460192306762faf267cc96918d89f836c6d42b9af6a3a732006535e8d8a";

  it("is of this build, whose core is the release's to the byte", () => {
    expect(hashBuild()).toBe(RELEASED_BUILD);
  });

  it("gains the periphery when it is run again, and nothing else", async () => {
    const { run, state, nonce } = await newDeployer();
    const save = (progress) => {
      if (progress.peripheryBuild) throw new Error("The release ends here.");
      state.saved = progress;
    };
    await expect(run({ save })).rejects.toThrow("The release ends here");
    expect([await nonce(), state.saved.build]).toEqual([CREATIONS - 3, RELEASED_BUILD]);

    state.events.length = 0;
    const { contracts } = await run();
    const [{ cost }] = state.events;
    expect(cost.transactions.map((it) => it.description)).toEqual([
      "create Runs",
      "create Mandates",
      "create Purchases",
    ]);
    expect([await nonce(), contracts.DeploymentFactory]).toEqual([CREATIONS, state.saved.factory]);
  });

  it("gains one from a stranger's key, with the core as it was", async () => {
    const { Runs, Mandates, Purchases: _, ...contracts } = chain.connection.deployment.contracts;
    const deployment = { ...chain.connection.deployment, contracts };
    const wallet = createWalletClient({ account: await chain.newAccount(), transport: http(chain.rpcUrl) });
    const added = await addPeriphery({ client, wallet, deployment });
    expect(added).toMatchObject(deployment);
    expect(new Set([Runs, Mandates, added.contracts.Runs, added.contracts.Mandates]).size).toBe(4);

    const { Purchases, ...earlier } = added.contracts;
    const later = await addPeriphery({ client, wallet, deployment: { ...deployment, contracts: earlier } });
    expect(later.contracts).toEqual({ ...earlier, Purchases: expect.not.stringMatching(Purchases) });
  });
});

it("uses the standard ERC-6551 registry where the chain has it", async () => {
  const address = "0x000000006551c19487814612e58FE06813775758";
  const bytecode = await client.getCode({ address: chain.connection.deployment.contracts.ERC6551Registry });
  await chain.testClient.setCode({ address, bytecode });
  expect((await (await newDeployer()).run()).contracts.ERC6551Registry).toBe(address);
});
