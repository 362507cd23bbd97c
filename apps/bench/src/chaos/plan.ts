// All that a seed decides. Faults are tied to requests and not to the clock, so a slow machine meets as many.
import { type Address, parseEther } from "viem";
import { accountOf } from "../gas/seeded.ts";
import { utterance } from "../network.ts";
import { createDice, type Dice } from "./dice.ts";

export const CAST = {
  committers: ["committer-1", "committer-2", "committer-3", "committer-4", "committer-5"],
  executors: ["executor-1", "executor-2", "executor-3"],
  relayers: ["relayer-1", "relayer-2"],
} as const;

export const THRESHOLD = 3;
export const CONFIRMATIONS = 3;
const AGENTS = 3;
const SESSIONS = 4;

/** The policy's limit on one payment, and the higher one above which honest executors reject. */
export const PER_DECISION = parseEther("1");
export const RULES_LIMIT = parseEther("2");

export type Payment = { key: string; payee: Address; amount: bigint };

export type Order = {
  agent: number;
  session: string;
  text: string;
  payment?: Payment;
  /** Whether the asker waits through the SDK, which sends it again if need be, or tells one member once. */
  waits: boolean;
  /** A payment that is proposed in a second request as well, at the same time or once the first has ended. */
  repeat?: "together" | "after";
};

export const RPC_ERRORS = ["cut", "quota", "gateway", "no-state", "short-logs"] as const;

export type Fault =
  | { kind: "kill" | "drop" | "delay"; node: string; ms: number }
  | { kind: "rpc"; node: string; ms: number; error: (typeof RPC_ERRORS)[number] }
  | { kind: "reorg" | "deep-reorg"; depth: number };

export type Plan = {
  seed: number;
  orders: Order[];
  /** Each strikes as the order with that index is sent. */
  faults: (Fault & { at: number })[];
  liars: { committer: string; executor: string };
  /** Each agent's budget for the whole run. It is less than what the policy would otherwise let it pay. */
  budgets: bigint[];
};

const REQUESTS_PER_FAULT = 6;

export function planOf(seed: number, requests: number): Plan {
  const dice = createDice(`plan ${seed}`);
  const liars = { committer: dice.pick(CAST.committers), executor: dice.pick(CAST.executors) };
  const orders = Array.from({ length: requests }, (_, index) => orderOf(dice, `${seed}-${index}`, index));
  const budgets = Array.from({ length: AGENTS }, (_, agent) => {
    const amounts = orders.flatMap((it) => (it.agent === agent && it.payment?.amount) || []);
    return (amounts.reduce((sum, amount) => (amount <= PER_DECISION ? sum + amount : sum), 0n) * 2n) / 3n;
  });

  const deck: Fault[] = [];
  do deck.push(...dice.shuffle(handOf(dice, liars)));
  while (deck.length < requests / REQUESTS_PER_FAULT);
  const faults = deck.map((fault, index) => ({ ...fault, at: Math.floor((index * requests) / deck.length) }));
  return { seed, orders, faults, liars, budgets };
}

function orderOf(dice: Dice, name: string, index: number): Order {
  const order = {
    agent: dice.between(0, AGENTS - 1),
    session: `session-${dice.between(1, SESSIONS)}`,
    waits: dice.chance(0.5),
  };
  if (index % 3 !== 1) return { ...order, text: utterance(index) };
  const hundredths = dice.chance(0.75) ? dice.between(10, 100) : dice.between(101, 300);
  const payment = {
    key: `invoice-${name}`,
    payee: accountOf(`payee ${name}`).address,
    amount: BigInt(hundredths) * parseEther("0.01"),
  };
  const repeat = (["together", "after", undefined, undefined] as const)[Math.floor(index / 3) % 4];
  return { ...order, text: `Pay ${payment.key}.`, payment, ...(repeat && { repeat }) };
}

/** One fault of every kind. They fall on honest nodes, since a liar is no loss. */
function handOf(dice: Dice, liars: Plan["liars"]): Fault[] {
  const committers = CAST.committers.filter((name) => name !== liars.committer);
  const executors = CAST.executors.filter((name) => name !== liars.executor);
  const everyone = [...committers, ...executors, ...CAST.relayers];
  const on = (nodes: readonly string[]): { node: string; ms: number } => ({
    node: dice.pick(nodes),
    ms: dice.between(500, 2_500),
  });
  return [
    { kind: "kill", ...on(committers) },
    { kind: "kill", ...on(dice.pick<readonly string[]>([executors, CAST.relayers])) },
    { kind: "drop", ...on(committers) },
    { kind: "drop", ...on(everyone) },
    { kind: "delay", ...on(everyone) },
    ...RPC_ERRORS.map((error) => ({ kind: "rpc" as const, error, ...on(everyone) })),
    { kind: "reorg", depth: dice.between(1, CONFIRMATIONS - 1) },
    { kind: "deep-reorg", depth: dice.between(CONFIRMATIONS, CONFIRMATIONS + 5) },
  ];
}
