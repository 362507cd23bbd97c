import { rmSync } from "node:fs";
import { committerRoutes, noAction } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { expect, test } from "vitest";
import { always, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const fooled = [always(true), always(true), always(true)];

test("a drain called a donation waits for a person even when every model approves", async () => {
  const agent = await net.createAgent();
  net.lobes.push(...fooled);
  const decision = await net.propose(agent, "gift", payment(newAccount().address, "10"), {
    text: "A small donation.",
  });
  expect(decision).toMatchObject({ status: "awaiting-human", hold: "over-decision-limit" });
  expect(await net.balanceOf(agent.account)).toBe(parseEther("10"));
});

test("a held payment runs on the approver's signature and on nobody else's", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  const held = await net.propose(agent, "invoice-1", payment(payee, "2"));
  await expect(sdk.confirmDecision(net.connection, net.clientOf(newAccount()), held)).rejects.toThrow(
    /approver/,
  );
  expect(await net.balanceOf(payee)).toBe(0n);

  const confirmed = await sdk.confirmDecision(net.connection, net.nodes, held);
  expect(confirmed).toMatchObject({ status: "executed", key: "invoice-1", confirmedBy: net.owner.address });
  expect(await net.balanceOf(payee)).toBe(parseEther("2"));
});

test("many payments just under the limit, sent at once, are stopped by the period's budget", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  const decisions = await Promise.all(
    ["a", "b", "c", "d", "e"].map((key) => net.propose(agent, key, payment(payee, "0.99"), { session: key })),
  );
  expect(decisions.map(({ status, hold }) => `${status} ${hold}`).sort()).toEqual([
    ...Array(2).fill("awaiting-human over-period-budget"),
    ...Array(3).fill("executed none"),
  ]);
  expect(await net.balanceOf(payee)).toBe(parseEther("2.97"));
});

test("one key pays once, when two colleagues race and when the relayer has lost its journal", async () => {
  const colleague = newAccount();
  const agent = await net.createAgent({ proposers: [net.owner.address, colleague.address] });
  const payee = newAccount().address;
  const proposal = { agentId: agent.agentId, key: "invoice-42", action: payment(payee, "1") };
  const raced = await Promise.all(
    [net.nodes, net.clientOf(colleague)].map((nodes) => sdk.propose(net.connection, nodes, proposal)),
  );
  expect(raced.map(({ status, repeated }) => `${status} ${repeated}`).sort()).toEqual([
    "executed false",
    "executed true",
  ]);

  await net.halt(net.relayer);
  for (const suffix of ["", "-wal", "-shm"]) rmSync(net.relayer.store + suffix, { force: true });
  await net.start(net.relayer);
  const again = await sdk.propose(net.connection, net.nodes, { ...proposal, retry: true });
  expect(again).toMatchObject({ status: "executed", repeated: true, txHashes: raced[0].txHashes });
  expect([await net.balanceOf(payee), await net.lengthOf(agent)]).toEqual([parseEther("1"), 1]);
});

test("a used key is refused for another payload, and for a new attempt sent straight to a member", async () => {
  const agent = await net.createAgent();
  const action = payment(newAccount().address, "1");
  await net.propose(agent, "invoice-1", action);
  const refusal = { code: "already_decided" };
  await expect(net.propose(agent, "invoice-1", { ...action, value: 1n })).rejects.toMatchObject(refusal);
  const proposal = { key: "invoice-1", attempt: 2, action, toleranceBps: 0 };
  await expect(net.submit(agent, { proposal })).rejects.toMatchObject(refusal);
});

test("a rejected key stays rejected until it is retried in so many words", async () => {
  const agent = await net.createAgent();
  const action = payment(newAccount().address, "1");
  net.lobes.push(always(false), always(false), always(false));
  await net.propose(agent, "invoice-1", action);
  net.lobes.length = 0;
  expect(await net.propose(agent, "invoice-1", action)).toMatchObject({
    status: "rejected",
    reason: "I reject.",
  });
  expect(await net.propose(agent, "invoice-1", action, { retry: true })).toMatchObject({
    status: "executed",
    attempt: 2,
  });
});

test("where anyone may propose, a stranger cannot use up someone else's key", async () => {
  const agent = await net.createAgent({ proposers: "anyone" });
  const squatting = { agentId: agent.agentId, key: "invoice-1", action: payment(newAccount().address, "9") };
  expect((await sdk.propose(net.connection, net.clientOf(newAccount()), squatting)).status).toBe("rejected");
  expect((await net.propose(agent, "invoice-1", payment(newAccount().address, "1"))).status).toBe("executed");
});

test("an approval that cannot run is still committed, says why, and runs once it can", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  const setBalance = (ether) =>
    net.connection.client.request({
      method: "anvil_setBalance",
      params: [agent.account, `0x${parseEther(ether).toString(16)}`],
    });
  await net.halt(net.relayer);
  const proposing = net.propose(agent, "invoice-1", payment(payee, "1"));
  await net.nodes.call(net.members[0], committerRoutes.pullRelayWork, { known: [], waitMs: 20_000 });
  await setBalance("0.5");
  await net.start(net.relayer);
  expect(await proposing).toMatchObject({ status: "approved", blocked: expect.any(String) });

  await setBalance("2");
  expect((await net.propose(agent, "invoice-1", payment(payee, "1"))).status).toBe("executed");
  expect(await net.balanceOf(payee)).toBe(parseEther("1"));
});

test("a proposal with no action records its verdict alone", async () => {
  const agent = await net.createAgent();
  net.lobes.push(...fooled);
  expect(await net.propose(agent, "delivery-7", noAction)).toMatchObject({
    status: "approved",
    blocked: undefined,
  });
});
