// Sends a plan's requests as its faults strike.
import {
  Action,
  type Agent,
  committerRoutes,
  ETH,
  isQuorateError,
  MAX_WAIT_MS,
  type Member,
  type Request,
  requestIdOf,
  sleep,
} from "@quorate/protocol";
import {
  createNodeClient,
  getCommittee,
  type NodeClient,
  sendRequest,
  setPolicyTransaction,
  signRequest,
} from "@quorate/sdk";
import { type Address, type Hash, type LocalAccount, parseEther } from "viem";
import { createAgent } from "../network.ts";
import type { Cluster } from "./cluster.ts";
import { createDice } from "./dice.ts";
import { CONFIRMATIONS, type Fault, type Order, PER_DECISION, type Plan, RULES_LIMIT } from "./plan.ts";

/** One signed request, the honest members that said they had stored it, and whether the SDK said that it had failed. */
export type Sent = { order: Order; requestId: Hash; acknowledgedBy: Set<Address>; wasToldNo: boolean };

/** What was put into a run. */
export type Played = { owner: LocalAccount; agents: Agent[]; sent: Sent[] };

/** Far more than any budget, so that only the policy stands in the way. */
export const FUNDS = parseEther("1000000");

const AT_ONCE = 16;
const RETRY_MS = 200;

/** Longer than any run, so that a stall shows as a loss and does not pass for an expiry. */
const DEADLINE_SECONDS = 80_000;

/** The askers give up when no request has ended for this long. */
const STALL_MS = 120_000;

async function createAgents(cluster: Cluster, { budgets }: Plan, owner: LocalAccount): Promise<Agent[]> {
  const { chain, committeeId, seats, miner } = cluster;
  const { connection } = chain;
  const executors = seats.filter(({ role }) => role === "executor").map(({ account }) => account.address);
  const rules = { limits: [{ asset: ETH, amount: RULES_LIMIT }] };
  const agents = [];
  for (const perPeriod of budgets) {
    const agent = await createAgent({ connection, owner, committeeId, executors }, { rules });
    const budget = { asset: ETH, perDecision: PER_DECISION, perPeriod, period: 30 * 86_400 };
    const policy = { budgets: [budget], anyPayee: true, payees: [], calls: [], approver: 0 };
    await chain.send(owner, setPolicyTransaction(connection, { agentId: agent.agentId, policy }));
    await chain.testClient.setBalance({ address: agent.account, value: FUNDS });
    agents.push(agent);
  }
  // No reorg reaches the set-up.
  await miner.mine(10 * CONFIRMATIONS);
  return agents;
}

async function strike({ seats, miner, weather, tally }: Cluster, fault: Fault): Promise<void> {
  if ("depth" in fault) return miner.reorg(fault.depth);
  if (fault.kind !== "kill") return weather.hold(fault);
  const seat = seats.find(({ name }) => name === fault.node);
  tally.add(`${seat?.role} killed`);
  await seat?.process?.interrupt(fault.ms);
}

/** Resolves once the askers have heard of every ending or given up, and every fault is over. */
export async function play(cluster: Cluster, plan: Plan): Promise<Played> {
  const { chain, committeeId, seats, miner, tally } = cluster;
  const { connection } = chain;
  const owner = await chain.newAccount();
  const agents = await createAgents(cluster, plan, owner);
  const dice = createDice(`askers ${plan.seed}`);
  const client = createNodeClient(connection.deployment, owner);
  const honest = (await getCommittee(connection, committeeId)).members.filter(
    ({ account }) => !seats.some((seat) => seat.isLiar && seat.account.address === account),
  );
  const sent: Sent[] = [];
  const stalled = new AbortController();
  const { signal } = stalled;
  const patience = setTimeout(() => stalled.abort(), STALL_MS);

  /** Tries until the asker has an answer, since a member that is down or a lost message is none. */
  async function insist(attempt: () => Promise<unknown>): Promise<void> {
    while (!signal.aborted) {
      try {
        return void (await attempt());
      } catch (error) {
        if (isQuorateError(error, "already_decided")) return;
        if (isQuorateError(error) && error.code !== "unavailable") tally.add(`asker told ${error.code}`);
        await sleep(RETRY_MS, signal);
      }
    }
  }

  /** Once acknowledged it is never sent again, so it rests on that one member. Watching it only sets the pace. */
  async function leave(
    nodes: NodeClient,
    request: Request,
    { requestId, acknowledgedBy }: Sent,
  ): Promise<void> {
    await insist(() => nodes.call(dice.pick(honest), committerRoutes.submitRequest, { request }, { signal }));
    const taker = honest.find(({ account }) => acknowledgedBy.has(account));
    if (!taker) return;
    await insist(async () => {
      const input = { agentId: request.agentId, requestId, waitMs: MAX_WAIT_MS };
      const { status } = await nodes.call(taker, committerRoutes.requestStatus, input, { signal });
      if (status === "pending" || status === "unknown") throw new Error("It has not ended.");
    });
  }

  async function send(order: Order): Promise<void> {
    const { session, text, payment } = order;
    const action = payment && Action.parse({ target: payment.payee, value: payment.amount });
    const request = await signRequest(connection, owner, {
      agentId: (agents[order.agent] as Agent).agentId,
      session,
      text,
      deadlineSeconds: DEADLINE_SECONDS,
      ...(action && { proposal: { key: payment.key, attempt: 1, action, toleranceBps: 0 } }),
    });
    const own: Sent = {
      order,
      requestId: requestIdOf(connection.deployment, request),
      acknowledgedBy: new Set(),
      wasToldNo: false,
    };
    sent.push(own);
    const nodes = noting(client, (member) => {
      if (honest.some(({ account }) => account === member.account)) own.acknowledgedBy.add(member.account);
    });
    const wait = (): Promise<unknown> =>
      sendRequest(connection, nodes, request, { signal }).catch((error) => {
        own.wasToldNo ||= !signal.aborted && !["may-still", "happened"].includes(Object(error).outcome);
        throw error;
      });
    if (order.waits) await insist(wait);
    else await leave(nodes, request, own);
    patience.refresh();
  }

  cluster.startLying();
  const striking: Promise<void>[] = [];
  const queue = plan.orders.entries();
  async function ask(): Promise<void> {
    for (const [index, order] of queue) {
      if (signal.aborted) return;
      striking.push(...plan.faults.filter(({ at }) => at === index).map((fault) => strike(cluster, fault)));
      await Promise.all([send(order), order.repeat === "together" && send(order)]);
      if (order.repeat === "after") await send(order);
    }
  }
  try {
    // A short run still has to spread its faults over time.
    await Promise.all(Array.from({ length: Math.min(AT_ONCE, Math.ceil(plan.orders.length / 4)) }, ask));
  } finally {
    clearTimeout(patience);
    await Promise.all([...striking, miner.calm()]);
  }
  if (signal.aborted) tally.add("stall");
  return { owner, agents, sent };
}

/** A client that tells of each member which acknowledges a request. */
function noting(client: NodeClient, onAcknowledged: (member: Member) => void): NodeClient {
  return {
    ...client,
    async call(member, route, input, options) {
      const output = await client.call(member, route, input, options);
      if (route.path === committerRoutes.submitRequest.path) onAcknowledged(member);
      return output;
    },
  };
}
