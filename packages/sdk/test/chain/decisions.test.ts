import { ETH, randomHash } from "@quorate/protocol";
import { parseEther } from "viem";
import { expect, it } from "vitest";
import * as sdk from "../../src/chain/index.ts";
import { getActiveAgents, getDecisionState } from "../../src/internal.ts";
import { budget, policy, setUp } from "./fixture.ts";

const { chain, proxy, connection, owner, mint, mintTreasury, commit, decide } = await setUp();

it("follows an approved payment to its execution", async () => {
  const { agentId } = await mintTreasury();
  const { decisionId, action, bounds, receipt } = await decide(agentId);
  const approved = await sdk.getDecision(connection, decisionId);
  expect(approved).toMatchObject({ agentId, attempt: 1, status: "approved", hold: "none", action, bounds });
  expect(await sdk.checkExecution(connection, approved)).toBeUndefined();

  const { transactionHash } = await chain.send(owner, sdk.executeTransaction(connection, approved));
  expect(await sdk.getDecision(connection, decisionId)).toEqual({
    ...approved,
    status: "executed",
    txHashes: [receipt.transactionHash, transactionHash],
  });
  expect(await sdk.checkExecution(connection, approved)).toBe("the decision is executed");
  expect((await sdk.getSpent(connection, agentId, ETH)).spent).toBe(action.value);
  expect((await getDecisionState(connection, decisionId, { blockHash: receipt.blockHash })).status).toBe(
    "approved",
  );
});

it("has the approver, and nobody else, confirm a payment above the limit", async () => {
  const { agentId } = await mintTreasury();
  const holder = await chain.newAccount();
  const human = await mint({
    owner: holder.address,
    role: "human",
    definitionHash: undefined,
    committeeId: undefined,
  });
  const guarded = { ...policy, approver: human.agentId };
  await chain.send(owner, sdk.setPolicyTransaction(connection, { agentId, policy: guarded }));
  expect(await sdk.getPolicy(connection, agentId)).toEqual(guarded);

  const decision = await sdk.getDecision(connection, (await decide(agentId, { eth: "3" })).decisionId);
  expect(decision).toMatchObject({ status: "awaiting-human", hold: "over-decision-limit" });
  expect(await sdk.previewAction(connection, decision)).toBe("over-decision-limit");
  await expect(sdk.signConfirmation(connection, owner, decision)).rejects.toMatchObject({
    code: "forbidden",
  });

  const confirmation = await sdk.signConfirmation(connection, holder, decision);
  expect(await sdk.checkConfirmation(connection, { ...confirmation, signature: "0x01" })).toContain(
    "did not sign",
  );
  expect(await sdk.checkConfirmation(connection, confirmation)).toBeUndefined();
  await chain.send(owner, sdk.confirmTransaction(connection, confirmation));
  expect(await sdk.getDecision(connection, decision.decisionId)).toMatchObject({
    status: "executed",
    confirmedBy: holder.address,
  });
});

it("gives the reason for a hold that came at execution", async () => {
  const { agentId } = await mintTreasury();
  const decision = await decide(agentId);
  const tight = { ...policy, budgets: [{ ...budget, perPeriod: parseEther("0.5") }] };
  await chain.send(owner, [
    sdk.setPolicyTransaction(connection, { agentId, policy: tight }),
    sdk.executeTransaction(connection, decision),
  ]);
  expect(await sdk.getDecision(connection, decision.decisionId)).toMatchObject({
    status: "awaiting-human",
    hold: "over-period-budget",
  });
});

it("lists the latest attempt of each decision", async () => {
  const { agentId } = await mintTreasury();
  await chain.send(owner, sdk.cancelTransaction(connection, (await decide(agentId)).decisionId));
  await decide(agentId, { key: "other", approved: false, bounds: [] });
  const { action, receipt } = await decide(agentId, { attempt: 2, execute: true });
  expect(await sdk.listDecisions(connection, agentId)).toMatchObject([
    { attempt: 2, status: "executed", action, txHashes: [receipt.transactionHash] },
    { status: "rejected" },
  ]);
});

it("finds the shared key before the proposer's own", async () => {
  const { agentId } = await mintTreasury();
  const query = { agentId, key: "invoice-42", proposer: owner.address };
  expect(await sdk.findDecision(connection, query)).toBeUndefined();
  for (const proposer of [owner.address, undefined]) {
    const { decisionId } = await decide(agentId, { proposer });
    expect((await sdk.findDecision(connection, query)).decisionId).toBe(decisionId);
  }
  expect(await getDecisionState(connection, randomHash())).toBeUndefined();
});

it("makes nothing up when the RPC lags or fails", async () => {
  const decision = await decide((await mintTreasury()).agentId);
  proxy.inject(({ method }) => (method === "eth_getLogs" ? { result: [] } : undefined));
  await expect(sdk.getDecision(connection, decision.decisionId)).rejects.toMatchObject({
    code: "unavailable",
  });
  proxy.inject(() => ({ status: 502, body: "Bad Gateway" }));
  await expect(sdk.checkExecution(connection, decision)).rejects.toMatchObject({ code: "unavailable" });
});

it("sees which agents were active in a range", async () => {
  const [paused, asked, { agentId }] = [await mint(), await mint(), await mintTreasury()];
  const decision = await decide(agentId);
  const afterBlock = Number(decision.receipt.blockNumber);
  await chain.send(owner, sdk.pauseTransaction(connection, paused.agentId));
  await commit(asked.agentId);
  const { blockNumber } = await chain.send(owner, sdk.executeTransaction(connection, decision));
  expect(
    await getActiveAgents(connection, { fromBlock: afterBlock + 1, toBlock: Number(blockNumber) }),
  ).toEqual(new Set([paused.agentId, asked.agentId, agentId]));
});
