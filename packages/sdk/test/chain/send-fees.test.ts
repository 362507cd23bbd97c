import { startFreePlan } from "@quorate/deploy/testing";
import { classifyBroadcast } from "@quorate/protocol";
import { parseGwei, parseTransaction } from "viem";
import { expect, onTestFinished, test } from "vitest";
import * as sdk from "../../src/chain/index.ts";
import { policy, randomAddress, setUp } from "./fixture.ts";

const { chain, proxy, connect, mintOf, owner } = await setUp();
const { client } = chain.connection;
const { testClient } = chain;

const payment = () => ({ to: randomAddress(), data: "0x", value: 1n, description: "pay" });
const refusal = (message) => ({ error: { code: -32000, message } });
const paid = ({ to }) => client.getBalance({ address: to });

/** Lets `fault` answer each broadcast, and gives the list of what was offered. */
function onBroadcast(fault) {
  const offers = [];
  proxy.inject(({ method, params }, forward) => {
    if (method !== "eth_sendRawTransaction") return undefined;
    offers.push(parseTransaction(params[0]));
    return fault(offers.at(-1), forward, offers.length);
  });
  return offers;
}

async function mineAt(gwei) {
  await testClient.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei(gwei) });
  await testClient.mine({ blocks: 1 });
}

async function mineByHand() {
  await mineAt("1");
  await testClient.setAutomine(false);
  onTestFinished(() => testClient.setAutomine(true));
}

test.each([
  ["already known", "accepted"],
  ["nonce too low: next nonce 4, tx nonce 3", "nonce-used"],
  ["replacement transaction underpriced", "nonce-contested"],
  ["transaction underpriced", "underpriced"],
  ["transaction gas price below minimum: gas tip cap 1, minimum needed 25000000000", "underpriced"],
  ["Gas price below configured minimum gas price", "underpriced"],
  ["FeeTooLow", "underpriced"],
  ["max fee per gas less than block base fee", "below-base-fee"],
  [
    "Transaction maxFeePerGas (1) is too low for the next block, which has a baseFeePerGas of 7",
    "below-base-fee",
  ],
  ["insufficient funds for gas * price + value", "unfunded"],
  ["tx fee (1.20 ether) exceeds the configured cap (1.00 ether)", "invalid"],
  ["intrinsic gas too low", "invalid"],
  ["nonce too high", "nonce-gap"],
  ["upstream timed out", "failed"],
])("the answer %j means %s", (words, status) => {
  expect(classifyBroadcast(words)).toBe(status);
});

test.each([
  [
    "names its minimum",
    "transaction gas price below minimum: gas tip cap 1, minimum needed 25000000000",
    "25",
  ],
  ["does not", "transaction underpriced", "50"],
])("raises the tip for a pool that %s", async (_, words, most) => {
  const transaction = payment();
  const offers = onBroadcast((it) =>
    it.maxPriorityFeePerGas < parseGwei("25") ? refusal(words) : undefined,
  );
  await sdk.sendTransaction(connect(), owner, transaction);
  expect(await paid(transaction)).toBe(1n);
  expect(offers.at(-1).maxPriorityFeePerGas).toBeLessThanOrEqual(parseGwei(most));
});

test("says that nothing was sent when a pool wants more than the ceiling", async () => {
  const offers = onBroadcast(() => refusal("transaction underpriced"));
  await expect(
    sdk.sendTransaction(connect(), owner, payment(), { feeCeiling: parseGwei("30") }),
  ).rejects.toThrow("ceiling of 30 gwei, so nothing was sent");
  expect(offers.filter((it) => it.maxFeePerGas > parseGwei("30"))).toEqual([]);
});

test("replaces a transaction that the base fee has risen above, and pays once", async () => {
  await mineByHand();
  const transaction = payment();
  const offers = onBroadcast((_, forward) => forward().finally(() => mineAt("60")));
  const { effectiveGasPrice } = await sdk.sendTransaction(connect(), owner, transaction);
  expect(effectiveGasPrice).toBeGreaterThanOrEqual(parseGwei("60"));
  expect(effectiveGasPrice).toBeLessThan(parseGwei("63"));
  expect(new Set(offers.map((it) => it.nonce)).size).toBe(1);
  expect(await paid(transaction)).toBe(1n);
});

// anvil drops what the base fee has passed, and geth keeps it, so in these two the proxy is the pool.

test("gives the receipt of an earlier offer that lands in place of its replacement", async () => {
  await mineAt("1");
  const transaction = payment();
  const pool = [];
  onBroadcast(async (_, forward) => {
    if (pool.push(forward) === 1) await mineAt("60");
    else await mineAt("1").then(pool[0]);
    return { result: "0x" };
  });
  const { effectiveGasPrice } = await sdk.sendTransaction(connect(), owner, transaction);
  expect(effectiveGasPrice).toBeLessThan(parseGwei("5"));
  expect(await paid(transaction)).toBe(1n);
});

test("says that a transaction priced out at the ceiling may still land, and it does", async () => {
  await mineAt("1");
  const transaction = payment();
  const pool = [];
  onBroadcast(async (_, forward) => {
    pool.push(forward);
    await mineAt("5000");
    return { result: "0x" };
  });
  const error = await sdk
    .sendTransaction(connect(), owner, transaction, { bumpAfterMs: 1 })
    .catch((it) => it);
  expect(error.message).toContain(
    "may still land when fees fall: gas costs more than the fee ceiling of 200",
  );
  await mineAt("1");
  const { result: hash } = await pool.at(-1)();
  await client.waitForTransactionReceipt({ hash });
  expect([error.message.includes(hash), await paid(transaction)]).toEqual([true, 1n]);
});

test("pays once when a gateway calls its own broadcast stale, and a backend has not seen it", async () => {
  const transaction = payment();
  let unseen = 6;
  proxy.inject(({ method }, forward) => {
    if (method === "eth_sendRawTransaction") return forward().then(() => refusal("nonce too low"));
    return /^eth_getTransaction(ByHash|Receipt)/.test(method) && unseen-- > 0 ? { result: null } : undefined;
  });
  await sdk.sendTransaction(connect(), owner, transaction);
  expect(await paid(transaction)).toBe(1n);
});

test("reads, estimates and nonces that follow a receipt see its block, behind backends that lag", async () => {
  const plan = await startFreePlan(chain.rpcUrl, { lagEvery: 2, lagMs: 300 });
  onTestFinished(plan.stop);
  const connection = connect({ rpcUrl: plan.url });
  for (const label of ["one", "two", "three"]) {
    await sdk.sendTransaction(connection, owner, mintOf({ label }));
    const { agentId } = await sdk.resolveAgent(connection, label);
    await sdk.sendTransaction(connection, owner, sdk.setPolicyTransaction(connection, { agentId, policy }));
    expect(await sdk.getPolicy(connection, agentId)).toEqual(policy);
  }
});
