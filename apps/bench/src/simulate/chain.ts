// A model of the chain and of the contracts' rules, for one agent. Each block keeps the whole state.
import { hash } from "node:crypto";
import {
  type Agent,
  type Certificate,
  type DecisionStatus,
  emptyHistory,
  type HistoryHead,
  isRetryable,
  type Pin,
  type Request,
  type RequestOutcome,
  requestOutcomes,
} from "@quorate/protocol";
import type { Chain } from "@quorate/validation";
import { type Hash, type Hex, zeroAddress, zeroHash } from "viem";
import { AGENT_ID, BLOCK_MS, OWNER, unavailable, type World } from "./world.ts";

export type Block = {
  pin: Pin;
  transactions: Transaction[];
  agent: Agent;
  history: HistoryHead;
  entries: readonly { record: Hash; blockNumber: number }[];
  decisions: ReadonlyMap<Hash, { attempt: number; status: DecisionStatus }>;
  /** The invoice of each payment that has run. */
  payments: readonly Hex[];
  /** Those made on chain, by ID from 1. */
  requests: readonly { request: Request; outcome: RequestOutcome }[];
};

export type Transaction = { certificate: Certificate } | { request: Request } | { agent: Partial<Agent> };

export type ModelChain = {
  head(): Block;
  landed(): Block;
  /** How often a block that had landed has been dropped. */
  reorgs(): number;
  /** Every record that has been in a landed block, on any branch. */
  everLanded: ReadonlySet<Hash>;
  send(transaction: Transaction): void;
  mine(): void;
  /** Puts empty blocks in place of the last `depth`, whose transactions are sent again. */
  reorg(depth: number): void;
  /** What a node reads through an RPC that takes `call` to answer. */
  reader(call: () => Promise<void>): Chain;
};

const sha256 = (text: string): Hash => `0x${hash("sha256", text)}`;

export function digestOf({ epoch, parent, commit }: Pick<Certificate, "epoch" | "parent" | "commit">): Hash {
  // A verdict is in its record, and so under that hash.
  const { validUntil, entries, settlements } = commit;
  const settled = settlements.map(({ requestId, outcome }) => `${requestId}:${outcome}`);
  return sha256(`${epoch} ${parent.head} ${validUntil} ${entries.map(({ record }) => record)} ${settled}`);
}

/** A reorg can give a request that was made on chain another number, and so another ID. */
export function requestIdOf({ nonce, origin }: Request): Hash {
  return origin.kind === "chain" ? `${nonce}c${origin.id}` : nonce;
}

/** The state after a commit, or `undefined` if the contracts would revert it. */
function committed(block: Block, { commit, signature }: Certificate): Block | undefined {
  const { pin, agent, history } = block;
  if (agent.paused || pin.timestamp > commit.validUntil) return undefined;
  if (signature.z !== BigInt(digestOf({ epoch: agent.epoch, parent: history, commit }))) return undefined;

  const requests = [...block.requests];
  for (const { requestId, outcome } of commit.settlements) {
    const made = requests[Number(requestId) - 1];
    if (made?.outcome !== "pending" || pin.timestamp > made.request.deadline) return undefined;
    requests[Number(requestId) - 1] = { ...made, outcome: requestOutcomes[outcome - 1] ?? "pending" };
  }
  const [decisions, payments] = [new Map(block.decisions), [...block.payments]];
  for (const { key, attempt, approved, action } of commit.verdicts) {
    const last = decisions.get(key);
    if (attempt !== (last?.attempt ?? 0) + 1 || (last && !isRetryable(last.status))) return undefined;
    decisions.set(key, { attempt, status: approved ? "executed" : "rejected" });
    if (approved) payments.push(action.data);
  }
  const entries = [
    ...block.entries,
    ...commit.entries.map(({ record }) => ({ record, blockNumber: pin.number })),
  ];
  const head = commit.entries.reduce((before, { record }) => sha256(before + record), history.head);
  return { ...block, requests, decisions, payments, entries, history: { length: entries.length, head } };
}

function after(block: Block, transaction: Transaction): Block | undefined {
  if ("certificate" in transaction) return committed(block, transaction.certificate);
  if ("agent" in transaction) return { ...block, agent: { ...block.agent, ...transaction.agent } };
  const request: Request = {
    ...transaction.request,
    origin: { kind: "chain", id: block.requests.length + 1 },
  };
  return { ...block, requests: [...block.requests, { request, outcome: "pending" }] };
}

const names = { label: "ada", name: "Ada", role: "expert", description: "" } as const;
const genesis: Block = {
  pin: { number: 0, hash: "0x0", timestamp: 0 },
  transactions: [],
  agent: {
    ...names,
    agentId: AGENT_ID,
    owner: OWNER,
    account: zeroAddress,
    definitionHash: zeroHash,
    committeeId: 1,
    epoch: 1,
    transfers: 0,
    paused: false,
    speaksFor: 0,
  },
  history: emptyHistory,
  entries: [],
  decisions: new Map(),
  payments: [],
  requests: [],
};

export function createChain({ settings, dice, note }: World): ModelChain {
  const blocks = [genesis];
  const byHash = new Map([[genesis.pin.hash, genesis]]);
  const everLanded = new Set<Hash>();
  let waiting: Transaction[] = [];
  let reorgs = 0;
  const head = (): Block => blocks.at(-1) ?? genesis;
  const landed = (): Block => blocks.at(-settings.confirmations) ?? genesis;

  function mine(transactions: Transaction[]): void {
    const number = blocks.length;
    const pin: Pin = { number, hash: `0x${byHash.size}`, timestamp: (number * BLOCK_MS) / 1_000 };
    let block: Block = { ...head(), pin, transactions: [] };
    for (const transaction of transactions) {
      const changed = after(block, transaction);
      if (changed) block = { ...changed, transactions: [...block.transactions, transaction] };
    }
    blocks.push(block);
    byHash.set(pin.hash, block);
    for (const { record } of landed().entries) everLanded.add(record);
    note("block", `${number} ${block.history.length} ${block.history.head.slice(0, 10)}`);
  }

  return {
    head,
    landed,
    everLanded,
    reorgs: () => reorgs,
    send: (transaction) => void waiting.push(transaction),
    mine() {
      // The owner's have nonces, and keep their order.
      const { owners = [], others = [] } = Object.groupBy(waiting, (it) =>
        "agent" in it ? "owners" : "others",
      );
      waiting = [];
      mine([...owners, ...dice.shuffle(others)]);
    },
    reorg(depth) {
      const dropped = blocks.splice(Math.max(blocks.length - depth, 1));
      if (dropped.length >= settings.confirmations) reorgs++;
      // A relayer's may be lost, which leaves the certificate to those who still hold it.
      waiting.unshift(
        ...dropped
          .flatMap(({ transactions }) => transactions)
          .filter((it) => !("certificate" in it) || dice.chance(0.5)),
      );
      for (const _ of dropped) mine([]);
    },
    reader(call) {
      const at = (pin: Pin): Promise<Block> =>
        call().then(() => byHash.get(pin.hash) ?? Promise.reject(unavailable));
      const noGrants = (): never => {
        throw new Error("The model has no grants.");
      };
      return {
        requestIdOf,
        async isAuthentic(request) {
          if (request.origin.kind !== "chain") return true;
          return (await at(head().pin)).requests[request.origin.id - 1]?.request.nonce === request.nonce;
        },
        getPin: (number) => call().then(() => blocks[number]?.pin ?? Promise.reject(unavailable)),
        getAgent: async (_, pin) => (await at(pin)).agent,
        getHistoryHead: async (_, pin) => (await at(pin)).history,
        getDecision: async (_, key, pin) => (await at(pin)).decisions.get(key),
        countAccountCalls: async (_, pin) => BigInt((await at(pin)).payments.length),
        async getChainRequest(id, pin) {
          const made = (await at(pin)).requests[id - 1];
          return (
            made && {
              ...made.request,
              id,
              outcome: made.outcome,
              tip: 1n,
              blockNumber: 0,
              seq: 0,
              reclaimed: false,
            }
          );
        },
        areLive: async (grantIds = []) => grantIds.length === 0 || noGrants(),
        isPaid: async () => false,
        whyMisnamed: () => undefined,
        getGrantStates: async (grantIds) => grantIds.map(noGrants),
        getGrant: noGrants,
        hasAccepted: noGrants,
      };
    },
  };
}
