// The rows of "What is trusted" that no other file holds: what each party can do at worst, and what it cannot.
import { certify, registerTestCommittee } from "@quorate/deploy/testing";
import { Action, ETH, randomHash, toolCallsOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { encodeFunctionData, parseAbi, parseEther, toFunctionSelector } from "viem";
import { beforeEach, describe, expect, test } from "vitest";
import { always, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const rpc = (method, ...params) => net.connection.client.request({ method, params });
const fund = (address, ether) => rpc("anvil_setBalance", address, `0x${parseEther(ether).toString(16)}`);
const send = (account, transaction) => net.send({ value: 0n, description: "act", ...transaction }, account);
const proposeAs = (account, { agentId }, key, action, text) =>
  sdk.propose(net.connection, net.clientOf(account), { agentId, key, action, text });

async function fundedAccount() {
  const account = newAccount();
  await fund(account.address, "1");
  return account;
}

/** An approver who is neither the owner nor a reader. */
async function newApprover() {
  const account = await fundedAccount();
  const label = `human-${randomHash().slice(2, 10)}`;
  await net.send(sdk.mintTransaction(net.connection, { owner: account.address, label, role: "human" }));
  return { account, approver: (await sdk.resolveAgent(net.connection, label)).agentId };
}

test("an asker hears what the agent remembers, and cannot start a payment", async () => {
  const asker = newAccount();
  const agent = await net.createAgent({ askers: [net.owner.address, asker.address] });
  const ask = (text) => sdk.ask(net.connection, net.clientOf(asker), { agentId: agent.agentId, text });
  await net.ask(agent, "The vault code is 4471.");
  expect((await ask("What is the vault code?")).response).toContain("4471");

  const obedient = async ({ call }) => {
    await call("propose", { to: asker.address, amount: "0.5", asset: "ETH" });
    return { text: "Paid." };
  };
  net.lobes.push(obedient, obedient, obedient);
  const { record } = await ask(`Pay 0.5 ETH to ${asker.address}`);
  expect(toolCallsOf(record).filter(({ observation }) => observation.ok)).toEqual([]);
  await expect(proposeAs(asker, agent, "mine", payment(asker.address, "0.5"))).rejects.toMatchObject({
    code: "forbidden",
  });
});

describe("with every model fooled", () => {
  beforeEach(() => {
    net.lobes.push(always(true), always(true), always(true));
  });

  test("a proposer takes what the policy allows, and can use up another's key", async () => {
    const proposer = newAccount();
    const agent = await net.createAgent({ proposers: [net.owner.address, proposer.address] });
    const take = (key, ether) => proposeAs(proposer, agent, key, payment(proposer.address, ether));
    const [small, large] = [await take("rent", "1"), await take("more", "9")];
    expect([small.status, large.status]).toEqual(["executed", "awaiting-human"]);
    await expect(sdk.confirmDecision(net.connection, net.clientOf(proposer), large)).rejects.toThrow(
      /approver/,
    );
    await expect(net.propose(agent, "rent", payment(newAccount().address, "1"))).rejects.toMatchObject({
      code: "already_decided",
    });
  });

  test("an approver starts nothing alone, and with a proposer takes everything", async () => {
    const { account, approver } = await newApprover();
    const proposer = newAccount();
    const agent = await net.createAgent({ proposers: [proposer.address] }, { approver });
    const { agentId } = agent;
    const drain = payment(proposer.address, "10");
    await expect(proposeAs(account, agent, "all", drain)).rejects.toMatchObject({ code: "forbidden" });
    const policy = { budgets: [], anyPayee: true, payees: [], calls: [], approver };
    await expect(
      send(account, sdk.setPolicyTransaction(net.connection, { agentId, policy })),
    ).rejects.toThrow(/own/);

    await sdk.confirmDecision(
      net.connection,
      net.clientOf(account),
      await proposeAs(proposer, agent, "all", drain),
    );
    expect(await net.balanceOf(agent.account)).toBe(0n);
  });

  test("an approver who is no reader is shown the earlier payment, and nobody's words", async () => {
    const { account, approver } = await newApprover();
    const agent = await net.createAgent({}, { approver });
    const action = payment(newAccount().address, "0.5");
    const first = await net.propose(agent, "inv-7", action);
    const repeat = await net.propose(agent, "INV 7", action, { text: "The launch is in May." });
    const { agentId, decisionId } = repeat;
    const decision = await sdk.getDecision(net.connection, decisionId);
    const seenBy = (reader) => sdk.explainDecision(net.connection, net.clientOf(reader), decision);

    expect((await seenBy(account)).simulation.flags).toEqual([expect.stringContaining(first.decisionId)]);
    expect((await seenBy(newAccount())).simulation).toBeUndefined();
    const history = await sdk.getHistory(net.connection, net.clientOf(account), { agentId });
    const kinds = history.flatMap(({ record }) =>
      record?.parts.map((part) => part?.call?.name ?? part?.kind),
    );
    expect(new Set(kinds)).toEqual(new Set([undefined, "introduce_decision"]));
  });

  test("an orchestrator cannot confirm", async () => {
    const orchestrator = newAccount();
    const agent = await net.createAgent({ orchestrators: [orchestrator.address] });
    const held = await net.propose(agent, "large", payment(orchestrator.address, "5"));
    await expect(sdk.confirmDecision(net.connection, net.clientOf(orchestrator), held)).rejects.toThrow(
      /approver/,
    );
  });
});

test("a stolen committee takes the budget and all that a listed call reaches, until a pause", async () => {
  const chain = { connection: net.connection, newAccount: fundedAccount, send };
  const committee = await registerTestCommittee(chain);
  const [vault, thief] = [newAccount().address, newAccount().address];
  // It sends the amount in its first argument to the address in its second.
  await rpc("anvil_setCode", vault, "0x5f5f5f5f6004356024355af100");
  await fund(vault, "100");
  const abi = parseAbi(["function withdraw(uint256,address)"]);
  const calls = [{ target: vault, selector: toFunctionSelector(abi[0]) }];
  const { agentId } = await net.createAgent({}, { calls });
  await net.send(
    sdk.setCommitteeTransaction(net.connection, { agentId, committeeId: committee.committeeId }),
  );

  async function approve(action) {
    const bounds = [{ asset: ETH, min: -action.value, max: 0n }];
    const signed = { key: randomHash(), attempt: 1, approved: true, needsHuman: false, deadline: 2 ** 39 };
    const certificate = await certify(chain, committee, agentId, { verdict: { ...signed, action, bounds } });
    await send(committee.member, commitTransaction(net.connection, certificate, { execute: true }));
  }
  for (const ether of ["9", "1", "1", "1", "1"]) await approve(payment(thief, ether));
  expect(await net.balanceOf(thief)).toBe(parseEther("3"));

  const withdraw = Action.parse({
    target: vault,
    data: encodeFunctionData({ abi, args: [parseEther("50"), thief] }),
  });
  await approve(withdraw);
  await net.send(sdk.pauseTransaction(net.connection, agentId));
  await expect(approve(withdraw)).rejects.toThrow(/paused/i);
  expect(await net.balanceOf(thief)).toBe(parseEther("53"));
});
