import { openDailyCap, openDatabase, readUsage } from "@quorate/host";
import { randomHash } from "@quorate/protocol";
import { expect, test } from "vitest";
import { createRetries } from "../src/intake/retries.ts";
import { createRevertCounts } from "../src/submit/reverts.ts";
import { openSpending } from "../src/submit/spending.ts";
import {
  client,
  landed,
  lengthOf,
  mintAgent,
  payment,
  startMember,
  startRelayer,
  statusOf,
  testClient,
  until,
} from "./world.ts";

test("an agent at its share of the gas waits without costing calls, while another goes on", async () => {
  const member = await startMember();
  const [busy, quiet] = [await mintAgent(member), await mintAgent(member)];
  const gwei = Number(await client.getGasPrice()) / 1e9;
  const relayer = await startRelayer([member], { gasCaps: { node: 1_000_000 * gwei } });
  const balance = await client.getBalance(relayer.account);

  for (let length = 1; relayer.logged("has reached").length === 0 && length < 50; length++) {
    member.withdrawOffers();
    member.offer(await member.certify(busy));
    await until(async () =>
      expect((await lengthOf(busy)) === length || relayer.logged("has reached").length > 0).toBe(true),
    );
  }
  await relayer.says(`Agent ${busy.agentId} has reached its daily cap on gas`);
  const [estimates, tries] = [
    relayer.callsTo("eth_estimateGas").length,
    relayer.logged("has reached").length,
  ];
  await relayer.says("has reached", tries + 2);
  expect(relayer.callsTo("eth_estimateGas")).toHaveLength(estimates);
  const spent = balance - (await client.getBalance(relayer.account));
  expect(Number(spent) / 1e9).toBeLessThanOrEqual(500_000 * gwei);

  member.offer(await member.certify(quiet));
  await landed(quiet);
  const rest = balance - spent - (await client.getBalance(relayer.account));
  await until(async () =>
    expect(await readUsage([relayer.database])).toMatchObject([
      { agentId: busy.agentId, gasWei: spent },
      { agentId: quiet.agentId, gasWei: rest },
    ]),
  );
});

test("an approved action that does not fit its agent's share does not hold up the commit", async () => {
  const member = await startMember();
  const agent = await mintAgent(member);
  const { verdict, ...decision } = payment(agent);
  // The payee spins until it has burnt about 3 million gas.
  await testClient.setCode({ address: verdict.action.target, bytecode: "0x6201d4c05b600190038060045700" });
  const gwei = Number(await client.getGasPrice()) / 1e9;
  const relayer = await startRelayer([member], { gasCaps: { agent: 2_000_000 * gwei } });
  member.offer(await member.certify(agent, { verdict }));
  await landed(agent);
  expect(await statusOf(decision)).toBe("approved");
  await relayer.says("this work alone would exceed");
});

test("an action that keeps reverting spends a quarter of its agent's share at most", async () => {
  const database = openDatabase(":memory:");
  const reverts = createRevertCounts();
  const cap = await openDailyCap(database, { name: "gas" });
  const spending = await openSpending({ database, scope: "test", cap, caps: { agent: 1_000 }, reverts });
  const task = { kind: "execute", agentId: 1, decisionId: randomHash() };
  const draft = (nonce, task) => ({ nonce, task, call: { gas: 100 }, fees: { maxFeePerGas: 10n ** 9n } });

  let nonce = 0;
  for (; nonce < 20 && !(await spending.reserve(draft(nonce, task))); nonce++) {
    reverts.add(task);
    await spending.settle({ nonce, task }, { gasUsed: 100n, effectiveGasPrice: 10n ** 9n });
  }
  expect(nonce).toBe(3);
  expect(await spending.reserve(draft(nonce, { ...task, decisionId: randomHash() }))).toBeUndefined();
});

test("an action that would revert all week is looked at under a thousand times", () => {
  let [now, tries] = [0, 0];
  const retries = createRetries(() => now);
  const id = randomHash();
  for (; now < 7 * 86_400_000; tries++) {
    retries.start(id);
    retries.finish(id, { status: "blocked" });
    now += retries.nextMs();
  }
  expect(tries).toBeLessThan(1_000);
});
