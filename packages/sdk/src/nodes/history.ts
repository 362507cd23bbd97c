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
import { areInPlace, findEntries, getEntriesAt } from "../chain/history.ts";
import { getAgent, getHistoryHead } from "../chain/index.ts";
import { getPublishedRecords } from "../chain/public.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, mostTelling } from "./committee.ts";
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
    "The RPC's logs do not add up to the agent's history. Let the RPC catch up, or use another.",
  );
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
): Promise<(InteractionRecord | null)[]> {
  const all: (InteractionRecord | null)[] = [];
  while (all.length < hashes.length) {
    const { records } = await nodes.call(member, committerRoutes.getRecords, {
      agentId,
      hashes: hashes.slice(all.length),
    });
    if (records.length === 0) break;
    all.push(...records);
  }
  return all;
}

/** The true bodies of `entries`, by hash, from whichever members have them, or else from the chain. */
export async function getRecords(
  connection: Connection,
  nodes: NodeClient,
  { agentId, committee, entries }: { agentId: number; committee: Committee; entries: readonly LandedEntry[] },
): Promise<Map<Hash, InteractionRecord>> {
  const found = new Map<Hash, InteractionRecord>();
  const wanted = new Set(entries.map(({ record }) => record));
  const take = async (records: readonly (InteractionRecord | null)[]): Promise<void> => {
    for (const record of records) {
      if (!record || !wanted.has(hashRecord(record))) continue;
      if ((await checkRecord(connection.deployment, record)).status === "valid")
        found.set(hashRecord(record), record);
    }
  };

  const errors: unknown[] = [];
  for (const member of committee.members) {
    const lacking = entries
      .map(({ record }) => record)
      .filter((hash) => found.get(hash)?.parts.includes(null) ?? true);
    try {
      for (const hashes of pagesOf(lacking)) {
        await take(await fetchRecords(nodes, member, { agentId, hashes }));
      }
    } catch (error) {
      errors.push(error);
    }
  }
  const unfound = entries.filter(({ record }) => !found.has(record));
  await take(await getPublishedRecords(connection, agentId, unfound));
  if (found.size === 0 && errors.length === committee.members.length) throw mostTelling(errors);
  return found;
}

/** An agent's interactions from `from` to `to`, both included, with the records that the caller may read. */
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
