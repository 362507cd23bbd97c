import type { RpcProxy } from "@quorate/deploy/testing";
import { committerRoutes, randomHash, requestIdOf, sleep } from "@quorate/protocol";
import { createNodeClient, getCommittee, requestIdIn, requestTransaction } from "@quorate/sdk";
import { getRequestMade, IDLE_MS } from "@quorate/sdk/internal";
import { type Address, getAddress, parseEther } from "viem";
import { createAgent, median } from "../network.ts";
import { type Solo, startSolo } from "./solo.ts";

export type RpcOptions = {
  blockMs: number;
  agents: number;
  confirmations: number;
  hasTriggers: boolean;
  say(step: string): void;
};

export type RpcReport = {
  idleCallsPerMinute: number;
  answerCalls: number;
  paymentCalls: number;
  pickUpSeconds: number;
  ageRatio: number;
  details: object;
};

const IDLE_POLLS = 6;
const SAMPLES = 3;
const EMPTY_BLOCKS = 20_000;

/** The calls that `plan` gets from the start of `task` until it has been quiet for a second. */
async function callsOf(plan: RpcProxy, task: () => Promise<unknown>): Promise<string[]> {
  const start = plan.calls.length;
  await task();
  for (let seen = -1; seen < plan.calls.length; await sleep(1_000)) seen = plan.calls.length;
  return plan.calls.slice(start).map(({ method }) => method);
}

const byMethod = (calls: string[]): Record<string, number> =>
  Object.fromEntries(
    Map.groupBy(calls, String)
      .entries()
      .map(([method, { length }]) => [method, length]),
  );

async function sample(
  plan: RpcProxy,
  task: () => Promise<unknown>,
): Promise<{ calls: number; runs: object[] }> {
  const runs: string[][] = [];
  while (runs.length < SAMPLES) runs.push(await callsOf(plan, task));
  return { calls: median(runs.map(({ length }) => length)), runs: runs.map(byMethod) };
}

/** The request is sent just after the node has looked at the chain, and timed from when its block has landed. */
async function timePickUp(
  { chain, plans, committeeId }: Solo,
  agentId: number,
  confirmations: number,
): Promise<number> {
  const { connection } = chain;
  const asker = await chain.newAccount();
  const [member] = (await getCommittee(connection, committeeId)).members;
  if (!member) throw new Error("The committee has no member.");
  await sleep(IDLE_MS);
  for (const seen = plans.node.calls.length; plans.node.calls.length === seen; ) await sleep(20);
  await sleep(200);

  const deadline = Number((await connection.client.getBlock()).timestamp) + 3_600;
  const receipt = await chain.send(
    asker,
    requestTransaction(connection, { agentId, text: "Hello", deadline }),
  );
  const lands = receipt.blockNumber + BigInt(confirmations - 1);
  while ((await connection.client.getBlockNumber()) < lands) await sleep(50);
  const landedAt = performance.now();
  const request = await getRequestMade(connection, requestIdIn(connection, receipt));
  if (!request) throw new Error("The request is not on chain.");
  const nodes = createNodeClient(connection.deployment, asker);
  const asked = { agentId, requestId: requestIdOf(connection.deployment, request), waitMs: 0 };
  const statusOf = async (): Promise<string> =>
    (await nodes.call(member, committerRoutes.requestStatus, asked)).status;
  while ((await statusOf()) === "unknown") await sleep(50);
  const seconds = (performance.now() - landedAt) / 1_000;
  while ((await statusOf()) === "pending") await sleep(200);
  return seconds;
}

/** The calls that each command, and the node on its behalf, make. */
async function countReaders(
  { plans, quorate, agentFile }: Solo,
  name: string,
): Promise<Record<string, number>> {
  const commands = {
    history: ["history", "payer"],
    audit: ["audit", "payer"],
    "decision list": ["decision", "list", "payer"],
    "agent create": ["agent", "create", agentFile(name)],
  };
  const counts: Record<string, number> = {};
  // For a minute after a transaction, commands make sure of its block, which takes more calls.
  await sleep(61_000);
  for (const [title, args] of Object.entries(commands)) {
    const start = plans.node.calls.length;
    counts[title] =
      (await callsOf(plans.commands, () => quorate(...args))).length + plans.node.calls.length - start;
  }
  return counts;
}

export async function measureRpc({
  blockMs,
  agents,
  confirmations,
  hasTriggers,
  say,
}: RpcOptions): Promise<RpcReport> {
  await using cleanUp = new AsyncDisposableStack();
  say(`Starting a solo node with ${agents} agents`);
  const solo = await startSolo(cleanUp, { settings: { confirmations } });
  const { chain, plans, quorate, committeeId, executor } = solo;
  const { Committees: contract } = chain.connection.deployment.contracts;
  const triggers = [
    { name: "leap", schedule: "0 9 29 2 *", ask: "Hello." },
    { name: "quiet", contract, event: "NeverEmitted()", ask: "Hello." },
  ];
  const payer = await quorate<{ agentId: number; account: Address }>(
    "agent",
    "create",
    solo.agentFile("payer", hasTriggers ? { triggers } : {}),
  );
  await chain.testClient.setBalance({ address: payer.account, value: parseEther("100") });
  const place = {
    connection: chain.connection,
    owner: await chain.newAccount(),
    committeeId,
    executors: [executor],
  };
  for (let count = 1; count < agents; count++) await createAgent(place);
  await solo.mineEvery(blockMs);
  // The node measures the block time as it polls.
  await sleep(Math.max(blockMs * confirmations, 2 * IDLE_MS));

  const ask = (): Promise<unknown> => quorate("ask", "payer", "When is the supplier paid?");
  const pay = async (ether: string, status: string): Promise<void> => {
    const to = getAddress(randomHash().slice(0, 42));
    const paid = await quorate("propose", "payer", "--key", to, "--send", `${ether} ETH`, "--to", to);
    if (paid.status !== status) throw new Error(`A payment is ${paid.status}, and should be ${status}.`);
  };
  say("Asking and paying");
  const answers = await sample(plans.node, ask);
  const payments = await sample(plans.node, () => pay("0.1", "executed"));
  await pay("2", "awaiting-human");

  say("Idling, with a payment that waits for its approver");
  await sleep(2 * IDLE_MS);
  const start = plans.node.calls.length;
  await sleep(IDLE_POLLS * IDLE_MS);
  const idle = plans.node.calls.slice(start).map(({ method }) => method);
  say("Making a request on chain");
  const pickUpSeconds = await timePickUp(solo, payer.agentId, confirmations);

  say(`Reading before and after ${EMPTY_BLOCKS} empty blocks`);
  const before = await countReaders(solo, "before");
  for (let mined = 0; mined < EMPTY_BLOCKS; mined += 500) await chain.testClient.mine({ blocks: 500 });
  const after = await countReaders(solo, "after");

  return {
    idleCallsPerMinute: (idle.length * 60_000) / (IDLE_POLLS * IDLE_MS),
    answerCalls: answers.calls,
    paymentCalls: payments.calls,
    pickUpSeconds,
    ageRatio: Math.max(...Object.entries(after).map(([title, calls]) => calls / (before[title] ?? 0))),
    details: {
      blockMs,
      agents,
      confirmations,
      hasTriggers,
      idle: byMethod(idle),
      answers: answers.runs,
      payments: payments.runs,
      before,
      after,
    },
  };
}
