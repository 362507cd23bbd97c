// Holds the interactions that an RPC gave against the ledger's own count and hash of them.
import { emptyHistory, extendHistory, groupBy, type HistoryHead, isQuorateError } from "@quorate/protocol";
import { contains } from "ox/Bloom";
import type { Hash, Hex } from "viem";
import { registryOf } from "../chain/contracts.ts";
import { errorKindOf, wordsOf } from "../chain/failures.ts";
import { getHistoryHead } from "../chain/history.ts";
import { agentTopic } from "../chain/logs.ts";
import { read, readEach } from "../chain/rpc.ts";
import type { Connection } from "../connection.ts";
import type { QuorateEvent } from "./event.ts";
import type { Stretch } from "./stretch.ts";

export type Finding =
  | { status: "proved" }
  /** No number was skipped, but the RPC has dropped the state that would show none missing at the end. */
  | { status: "unproved" }
  | { status: "gap"; agentId: number };

/** Takes stretches in order. One with a gap leaves it as it was, so that the stretch can be read again. */
export type HistoryCheck = (stretch: Stretch) => Promise<Finding>;

/** A history that was joined without the ledger's state has a length and no head. */
type Known = { length: number; head?: Hash | undefined };

type Interaction = Extract<QuorateEvent, { name: "Interaction" }>["args"];

/** A node that lags lacks the block. One that prunes has the block and lacks its state, in many wordings. */
const lacksBlock = /unknown block|(header|block|resource)( for hash)? not found/i;

/** @param fromStart Whether the first stretch begins with the deployment, when every history was empty. */
export function createHistoryCheck(
  connection: Connection,
  { agentId, fromStart }: { agentId: number | undefined; fromStart: boolean },
): HistoryCheck {
  const known = new Map<number, Known>();
  let knowsAll = fromStart;
  let wasProved = false;

  /** A recent block's header tells which agents it cannot concern, and that spares a call for each. */
  async function agentsOf({ last, blooms }: Stretch): Promise<number[]> {
    const ledger = connection.deployment.contracts.InteractionLedger;
    const suspects = wasProved ? blooms?.filter((bloom) => mayHold(bloom, ledger)) : undefined;
    if (suspects?.length === 0) return [];
    const all = agentId === undefined ? await listAgentIds(connection, last.hash) : [agentId];
    return all.filter((id) => suspects?.some((bloom) => mayHold(bloom, agentTopic(id))) ?? true);
  }

  return async (stretch) => {
    const unlessPruned = (error: unknown): undefined => {
      if (stretch.blooms || errorKindOf(error) !== "refused") throw error;
    };
    const ifKept = <Value>(reading: Promise<Value>): Promise<Value | undefined> =>
      reading.catch((error) =>
        lacksBlock.test(wordsOf(error)) ? Promise.reject(error) : unlessPruned(error),
      );
    const interactions = stretch.events.flatMap((event) =>
      event.name === "Interaction" ? [event.args] : [],
    );
    const byAgent = groupBy(interactions, (it) => Number(it.agentId));
    const listed = await ifKept(agentsOf(stretch));
    const agentIds = [...new Set([...byAgent.keys(), ...(listed ?? [])])];

    const after = listed && (await ifKept(getHeads(connection, agentIds, stretch.last.hash)));
    const unknown = knowsAll ? [] : agentIds.filter((id) => !known.has(id));
    // The RPC has just read a later block, so if it lacks an old one it has dropped it, and does not lag.
    const { first } = stretch;
    const before =
      after && first && (await getHeads(connection, unknown, first.parentHash).catch(unlessPruned));

    const reached = new Map<number, Known>();
    for (const id of agentIds) {
      const base = known.get(id) ?? (knowsAll ? emptyHistory : before?.get(id));
      const result = extend(base, byAgent.get(id) ?? [], after?.get(id));
      if (result === "gap") return { status: "gap", agentId: id };
      if (result) reached.set(id, result);
    }
    for (const [id, history] of reached) known.set(id, history);
    wasProved = after !== undefined;
    knowsAll ||= wasProved;
    return { status: wasProved ? "proved" : "unproved" };
  };
}

/** The history after `interactions`, which must lead from `base` to `actual` as far as either is known. */
function extend(
  base: Known | undefined,
  interactions: readonly Interaction[],
  actual: HistoryHead | undefined,
): Known | "gap" | undefined {
  const start = base?.length ?? (interactions[0] && Number(interactions[0].seq) - 1);
  if (start === undefined) return actual;
  if (interactions.some(({ seq }, index) => Number(seq) !== start + index + 1)) return "gap";
  const length = start + interactions.length;
  const head = base?.head && extendHistory({ length: start, head: base.head }, interactions).head;
  if (actual && (actual.length !== length || actual.head !== (head ?? actual.head))) return "gap";
  return actual ?? { length, head };
}

/** Some chains leave the filter empty, which then rules nothing out. */
function mayHold(bloom: Hex, item: Hex): boolean {
  return bloom.length !== 514 || /^0x0*$/.test(bloom) || contains(bloom, item);
}

/** A deployment takes several blocks, so at its first ones a contract may not be there yet. */
function orBeforeDeployment<Value>(reading: Promise<Value>, value: Value): Promise<Value> {
  return reading.catch((error) => (isQuorateError(error, "wrong_chain") ? value : Promise.reject(error)));
}

async function listAgentIds(connection: Connection, blockHash: Hash): Promise<number[]> {
  const view = { ...registryOf(connection), functionName: "totalAgents", args: [] } as const;
  const total = await orBeforeDeployment(read(connection, view, { blockHash }), 0n);
  return Array.from({ length: Number(total) }, (_, index) => index + 1);
}

async function getHeads(
  connection: Connection,
  agentIds: readonly number[],
  blockHash: Hash,
): Promise<Map<number, HistoryHead>> {
  const readOne = async (id: number): Promise<[number, HistoryHead]> => [
    id,
    await orBeforeDeployment(getHistoryHead(connection, id, { blockHash }), emptyHistory),
  ];
  return new Map(await readEach(agentIds, readOne));
}
