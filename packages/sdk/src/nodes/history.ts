import {
  type Committee,
  checkRecord,
  committerRoutes,
  emptyHistory,
  type HistoryHead,
  hashRecord,
  type InteractionRecord,
  type LandedEntry,
  MAX_RECORDS,
  type Member,
  QuorateError,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { getPin } from "../blocks.ts";
import { areInPlace, findEntries, getEntriesAt, getEntriesBySeq } from "../chain/history.ts";
import { getAgent, getHistoryHead } from "../chain/index.ts";
import { getPublishedRecords } from "../chain/public.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { askInTurn, committeeOf, mostTelling } from "./committee.ts";
import { withHints } from "./hints.ts";

/** An interaction on chain. It has no `record` if no member will give the caller a true one. */
export type HistoryEntry = Omit<LandedEntry, "record"> & { hash: Hash; record?: InteractionRecord };

/** The head that each list of entries was proven to lead to. */
const heads = new WeakMap<readonly LandedEntry[], HistoryHead>();

/**
 * Every interaction of an agent, from logs that are proven whole by the ledger's head. With `known`, which is
 * an earlier result, it reads only the blocks since then, unless a reorg has touched it.
 */
export async function getProvenEntries(
  connection: Connection,
  agentId: number,
  known: readonly LandedEntry[] = [],
): Promise<LandedEntry[]> {
  const latest = await getPin(connection);
  const history = await getHistoryHead(connection, agentId, { blockHash: latest.hash });
  const after = (parent: HistoryHead, fromBlock: number): Promise<LandedEntry[] | undefined> =>
    findEntries(connection, { agentId, parent, history, fromBlock, toBlock: latest.number });
  const proven = (entries: LandedEntry[]): LandedEntry[] => {
    heads.set(entries, history);
    return entries;
  };

  const [parent, last] = [heads.get(known), known.at(-1)];
  if (parent && last && (await areInPlace(connection, agentId, known, 1))) {
    const fresh = await after(parent, last.blockNumber);
    if (fresh) return proven([...known, ...fresh]);
  }
  const entries = await after(emptyHistory, 0);
  if (entries) return proven(entries);
  throw new QuorateError(
    "unavailable",
    `The RPC's logs do not add up to the history of agent ${agentId}. Let the RPC catch up, or use another.`,
  );
}

/**
 * The interactions with these numbers, ascending, all of which must have landed. Unless the RPC has pruned their
 * logs, its cost does not grow with the history.
 */
export async function getNumberedEntries(
  connection: Connection,
  agentId: number,
  seqs: readonly number[],
): Promise<LandedEntry[]> {
  const wanted = new Set(seqs);
  if (wanted.size === 0) return [];
  const among = (entries: readonly LandedEntry[]): LandedEntry[] =>
    entries.filter(({ seq }) => wanted.has(seq)).sort((a, b) => a.seq - b.seq);

  const logged = among((await getEntriesBySeq(connection, agentId, [...wanted])) ?? []);
  if (logged.length === wanted.size) return logged;
  const range = { from: Math.min(...wanted), to: Math.max(...wanted) };
  for await (const said of connection.hints?.entries(agentId, range) ?? []) {
    const blocks = among(said).map(({ blockNumber }) => blockNumber);
    // A member that names a block to come must not end the search.
    const found = among(await getEntriesAt(connection, agentId, blocks).catch(() => []));
    if (found.length === wanted.size) return found;
  }
  return among(await getProvenEntries(connection, agentId));
}

/** The interactions of a block that is known to hold some, even if the RPC lags or no longer has its logs. */
export async function getEntriesIn(
  connection: Connection,
  agentId: number,
  block: number,
): Promise<LandedEntry[]> {
  const logged = await getEntriesAt(connection, agentId, [block]);
  if (logged.length > 0) return logged;
  return (await getProvenEntries(connection, agentId)).filter(({ blockNumber }) => blockNumber === block);
}

export function pagesOf<Item>(items: readonly Item[]): Item[][] {
  const length = Math.ceil(items.length / MAX_RECORDS);
  return Array.from({ length }, (_, page) => items.slice(page * MAX_RECORDS, (page + 1) * MAX_RECORDS));
}

/** One member's copies, in the order asked, in as many calls as their size needs. */
export async function fetchRecords(
  nodes: NodeClient,
  member: Member,
  { agentId, hashes }: { agentId: number; hashes: readonly Hash[] },
  signal?: AbortSignal,
): Promise<(InteractionRecord | null)[]> {
  const all: (InteractionRecord | null)[] = [];
  while (all.length < hashes.length) {
    const input = { agentId, hashes: hashes.slice(all.length) };
    const { records } = await nodes.call(member, committerRoutes.getRecords, input, { signal });
    if (records.length === 0) break;
    all.push(...records);
  }
  return all;
}

/** The true bodies of `entries`, by hash, from whichever members have them, or else from the chain. */
export async function getRecords(
  connection: Connection,
  nodes: NodeClient,
  {
    agentId,
    committee,
    entries,
  }: { agentId: number; committee: Pick<Committee, "members">; entries: readonly LandedEntry[] },
): Promise<Map<Hash, InteractionRecord>> {
  const found = new Map<Hash, InteractionRecord>();
  const wanted = new Set(entries.map(({ record }) => record));
  const isLacking = (hash: Hash): boolean => found.get(hash)?.parts.includes(null) ?? true;
  const take = async (records: readonly (InteractionRecord | null)[]): Promise<void> => {
    for (const record of records) {
      if (!record || !wanted.has(hashRecord(record))) continue;
      const { status } = await checkRecord(connection.deployment, record);
      if (status === "valid" && isLacking(hashRecord(record))) found.set(hashRecord(record), record);
    }
  };

  const errors = new Map<Member, unknown>();
  let members = [...committee.members];
  for (const page of pagesOf([...wanted])) {
    const heard: Member[] = [];
    await askInTurn(members, async (member, signal) => {
      try {
        await take(await fetchRecords(nodes, member, { agentId, hashes: page.filter(isLacking) }, signal));
        heard.push(member);
      } catch (error) {
        if (!signal.aborted) errors.set(member, error);
      }
      return !page.some(isLacking);
    });
    // One that hung is asked last from now on, and one that failed is not asked again.
    members = [...new Set([...heard, ...members])].filter((member) => !errors.has(member));
  }
  const unfound = entries.filter(({ record }) => !found.has(record));
  await take(await getPublishedRecords(connection, agentId, unfound));
  if (found.size === 0 && errors.size > 0 && errors.size === committee.members.length)
    throw mostTelling([...errors.values()]);
  return found;
}

/**
 * An agent's interactions from `from` to `to`, both included, with the records that the caller may read.
 *
 * @example
 * for (const { seq, txHash, record } of await getHistory(connection, nodes, { agentId, from: 1, to: 50 })) {
 *   console.log(seq, txHash, record ? "readable" : "not given");
 * }
 */
export async function getHistory(
  connection: Connection,
  nodes: NodeClient,
  { agentId, from = 1, to }: { agentId: number; from?: number | undefined; to?: number | undefined },
): Promise<HistoryEntry[]> {
  const entries = (await getProvenEntries(withHints(connection, nodes), agentId)).slice(
    Math.max(from - 1, 0),
    to,
  );
  if (entries.length === 0) return [];
  const committee = await committeeOf(connection, await getAgent(connection, agentId));
  const records = await getRecords(connection, nodes, { agentId, committee, entries });
  return entries.map(({ record: hash, ...entry }) => {
    const record = records.get(hash);
    return { ...entry, hash, ...(record && { record }) };
  });
}
