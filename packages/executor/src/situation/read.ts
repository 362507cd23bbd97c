import type { MemoryItem, Place, Replica } from "@quorate/memory";
import {
  type AddressBook,
  type Agent,
  type Cache,
  createCache,
  type Definition,
  ETH,
  includes,
  isQuorateError,
  memo,
  onBehalfOf,
  type Pin,
  payeeNameOf,
  REQUEST_PART,
  type Request,
} from "@quorate/protocol";
import {
  type At,
  type Budget,
  type Connection,
  getAgent,
  getBalance,
  getPolicy,
  getSpent,
  getToken,
  type Token,
} from "@quorate/sdk";
import type { Address } from "viem";
import { type PastDecision, readDecisions, SEARCHED } from "./decisions.ts";

/** An asset that the owner has named. `balance` is absent if the token does not report it. */
export type Holding = Token & {
  balance?: bigint;
  /** `windowEnd` is when all of it is available again, or 0 if nothing has been spent. */
  budget?: Omit<Budget, "asset"> & { left: bigint; windowEnd: number };
};

export type Payee = { address: Address; name?: string };

/** Where an agent stands at a job's pin. */
export type Situation = {
  /** Seconds since 1970, by the chain's clock. */
  time: number;
  chain: { id: number; name?: string };
  /** The chain's own coin, and each token that has a budget or a limit in `rules`. */
  holdings: Holding[];
  /** Whom the policy lets it pay unattended. */
  payees: "anyone" | Payee[];
  /** The address book's other entries. Unless `payees` is anyone, a payment to one waits for the approver. */
  otherNames?: Payee[];
  /** The most tolerance that its lobe may give a proposal, if any. */
  maxToleranceBps?: number;
  /** Those that are open, the most recent, and those that are in memory. Oldest first. */
  decisions: PastDecision[];
};

type Subject = {
  agent: Agent;
  /** Whose proposals' keys may be shown. */
  asker: Address | undefined;
  pin: Pin;
  place: Place;
  /** What the lobe is shown of memory. */
  items: readonly MemoryItem[];
  /** Reads the address book, if the lobe may be shown it. */
  book?: (() => Promise<AddressBook | undefined>) | undefined;
};

/** Whether everyone for whom a request is made may read the agent. A model may repeat whatever it is shown. */
export function isForReaders(
  { agent, definition }: { agent: Agent; definition: Definition },
  request: Request,
): boolean {
  const isReader = (it: Address): boolean =>
    definition.public || it === agent.owner || it === agent.account || includes(definition.readers, it);
  return [[request.asker], ...onBehalfOf(request)].every((principal) => principal.some(isReader));
}

/** Reads no logs, and makes its reads in two rounds, so that they can share calls to the RPC. */
export async function readSituation(
  { connection, replica }: { connection: Connection; replica: Replica },
  subject: Subject,
): Promise<Situation> {
  const { agent, asker, pin, place, items } = subject;
  const { peers = [], rules, maxToleranceBps } = place.definition;
  const at = { blockHash: pin.hash };
  const remembered = new Set(items.map(({ seq }) => seq));
  const verdicts = (await replica.verdicts(place, { last: SEARCHED, seqs: [...remembered] })).map((past) => {
    // A key is its proposer's words, which another asker hears only through memory.
    const isShown = items.some(({ seq, part }) => seq === past.seq && part === REQUEST_PART);
    return past.asker === asker || isShown ? past : { ...past, key: undefined };
  });

  const [policy, book, decisions] = await Promise.all([
    getPolicy(connection, agent.agentId, at),
    subject.book?.(),
    readDecisions(connection, { ...agent, pin }, { verdicts, remembered }),
  ]);
  const { budgets, anyPayee } = policy;
  const assets = new Set([ETH, ...[...budgets, ...(rules?.limits ?? [])].map(({ asset }) => asset)]);
  const [holdings, payees] = await Promise.all([
    Promise.all([...assets].map((asset) => readHolding(connection, { agent, asset, budgets }, at))),
    anyPayee
      ? ("anyone" as const)
      : namePayees(connection, { agent, peers, book, payees: policy.payees }, at),
  ]);
  const chain = await chainOf(connection.deployment.chainId);
  const otherNames = book?.entries.filter(({ address }) => anyPayee || !policy.payees.includes(address));
  return {
    time: pin.timestamp,
    chain,
    holdings,
    payees,
    ...(otherNames?.length && { otherNames }),
    ...(maxToleranceBps && { maxToleranceBps }),
    decisions,
  };
}

/** viem's list is large, so it is loaded on first use. */
async function chainOf(id: number): Promise<Situation["chain"]> {
  const chains: { id: number; name: string }[] = Object.values(await import("viem/chains"));
  return { id, name: chains.find((chain) => chain.id === id)?.name };
}

async function readHolding(
  connection: Connection,
  { agent, asset, budgets }: { agent: Agent; asset: Address; budgets: readonly Budget[] },
  at: At,
): Promise<Holding> {
  const limits = budgets.find((budget) => budget.asset === asset);
  const [token, balance, window] = await Promise.all([
    tokenOf(connection, asset, at),
    getBalance(connection, asset, agent.account, at).catch(unless("reverted")),
    limits && getSpent(connection, agent.agentId, asset, at),
  ]);
  if (!limits || !window) return { ...token, balance };
  const { perDecision, perPeriod, period } = limits;
  // The owner may have lowered the budget below what was spent.
  const left = perPeriod > window.spent ? perPeriod - window.spent : 0n;
  return { ...token, balance, budget: { perDecision, perPeriod, period, left, windowEnd: window.windowEnd } };
}

const knownTokens = new WeakMap<Connection, Cache<Token>>();

/** Calls to a token cannot be batched, so its symbol and decimals are cached once it has given both. */
async function tokenOf(connection: Connection, asset: Address, at: At): Promise<Token> {
  const known = memo(knownTokens, connection, () => createCache(1_000));
  const token = known.get(asset) ?? (await getToken(connection, asset, at));
  if (token.symbol && token.decimals !== undefined) known.set(asset, token);
  return token;
}

/** Only names that the owner stands behind: anyone can give their own address a name. */
async function namePayees(
  connection: Connection,
  {
    agent,
    peers,
    book,
    payees,
  }: { agent: Agent; peers: readonly number[]; book: AddressBook | undefined; payees: readonly Address[] },
  at: At,
): Promise<Payee[]> {
  if (payees.length === 0) return [];
  const agents = await Promise.all(
    peers.map((id) => getAgent(connection, id, at).catch(unless("not_found"))),
  );
  return payees.map((address) => {
    const name =
      payeeNameOf(book, address) ??
      (address === agent.owner ? "your owner" : agents.find((it) => it?.account === address)?.name);
    return { address, ...(name && { name }) };
  });
}

function unless(code: "reverted" | "not_found"): (error: unknown) => undefined {
  return (error) => {
    if (!isQuorateError(error, code)) throw error;
  };
}
