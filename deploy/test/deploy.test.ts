import { agentAccountAbi, agentRegistryAbi, decisionsAbi, interactionLedgerAbi } from "@quorate/contracts";
import { createWalletClient, http } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { deploy } from "../src/index.ts";
import { startHardhatNode, startTestChain } from "../src/testing/index.ts";

const chain = await startTestChain();
afterAll(() => chain.stop());

function deployAs(account, options = {}) {
  const wallet = createWalletClient({ account, transport: http(chain.rpcUrl) });
  return deploy({ client: chain.connection.client, wallet, parentName: "team.eth", open: true, ...options });
}

async function expectWired(client, { contracts }) {
  const read = (name, abi, functionName) =>
    client.readContract({ address: contracts[name], abi, functionName });
  expect(await read("AgentAccount", agentAccountAbi, "decisions")).toBe(contracts.Decisions);
  expect(await read("AgentRegistry", agentRegistryAbi, "accountRegistry")).toBe(contracts.ERC6551Registry);
  expect(await read("AgentRegistry", agentRegistryAbi, "registrationFile")).toBe(contracts.RegistrationFile);
  expect(await read("Decisions", decisionsAbi, "ledger")).toBe(contracts.InteractionLedger);
  expect(await read("InteractionLedger", interactionLedgerAbi, "committees")).toBe(contracts.Committees);
}

it("wires the contracts to each other from an account that has been used, and reports each step", async () => {
  const account = await chain.newAccount();
  await chain.send(account, { to: account.address });
  const steps = new Map();
  const deployment = await deployAs(account, { onStep: ({ name }, receipt) => steps.set(name, receipt) });
  await expectWired(chain.connection.client, deployment);
  expect([...steps.keys()].sort()).toEqual(Object.keys(deployment.contracts).sort());
  const [first] = steps.values();
  expect(deployment).toMatchObject({
    startBlock: Number(first.blockNumber),
    startBlockHash: first.blockHash,
  });
});

it("deploys on Hardhat's node", async () => {
  const { connection, stop } = await startHardhatNode();
  onTestFinished(stop);
  await expectWired(connection.client, connection.deployment);
});

it("makes the deployer the registrar of a registry that is not open", async () => {
  const account = await chain.newAccount();
  const { contracts } = await deployAs(account, { open: false });
  const read = (functionName, args) =>
    chain.connection.client.readContract({
      address: contracts.AgentRegistry,
      abi: agentRegistryAbi,
      functionName,
      args,
    });
  expect([await read("isOpen"), await read("isRegistrar", [account.address])]).toEqual([false, true]);
});

it("uses the standard ERC-6551 registry where the chain has it", async () => {
  const { client, deployment } = chain.connection;
  const address = "0x000000006551c19487814612e58FE06813775758";
  await chain.testClient.setCode({
    address,
    bytecode: await client.getCode({ address: deployment.contracts.ERC6551Registry }),
  });
  const second = await deployAs(await chain.newAccount());
  expect(second.contracts.ERC6551Registry).toBe(address);
  await expectWired(client, second);
});

it.each(["", "Team.eth", "team..eth", "my team.eth"])(
  "refuses the parent name %j and sends nothing",
  async (parentName) => {
    const account = await chain.newAccount();
    await expect(deployAs(account, { parentName })).rejects.toMatchObject({ code: "invalid_input" });
    expect(await chain.connection.client.getTransactionCount(account)).toBe(0);
  },
);

it("says that the deployer needs ETH", async () => {
  await expect(deployAs(privateKeyToAccount(generatePrivateKey()))).rejects.toMatchObject({
    code: "insufficient_funds",
  });
});
