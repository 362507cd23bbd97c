// What a webhook says of a decision: what the chain shows to anyone, and its key if no source had a part in it.
import { grantsOf, type InteractionRecord, isQuorateError, sleep } from "@quorate/protocol";
import {
  type Connection,
  getAgent,
  getCommittee,
  getTerms,
  type NodeClient,
  type TermsOptions,
} from "@quorate/sdk";
import { getEntriesIn, getRecords, keyIn } from "@quorate/sdk/internal";
import type { Seen } from "../notice.ts";
import type { DecisionData } from "./shape.ts";

export type Describer = {
  connection: Connection;
  /** Calls as one of the node's roles, and only these committees. */
  nodes: NodeClient;
  committeeIds: readonly number[];
  tokens: TermsOptions["tokens"];
  signal: AbortSignal;
};

/** Members may see a block a moment after this node. */
const RECORD_PAUSES_MS = [0, 300, 1_000];

export async function describeDecision(describer: Describer, seen: Seen): Promise<DecisionData> {
  const {
    agentId,
    decisionId,
    attempt,
    status,
    deadline,
    txHash,
    confirmedBy = null,
    awaitsFunder = null,
  } = seen;
  const [terms, key] = await Promise.all([
    getTerms(describer.connection, seen, { tokens: describer.tokens }),
    findKey(describer, seen).catch((error) => (isQuorateError(error) ? null : Promise.reject(error))),
  ]);
  return { agentId, decisionId, key, terms, attempt, status, deadline, txHash, confirmedBy, awaitsFunder };
}

/** A key may be an invoice's number or a file's name, and a webhook cannot be erased. */
function mayBeSent(record: InteractionRecord): boolean {
  return grantsOf(record).length === 0 && record.header.parts.every(({ grants }) => !grants?.length);
}

async function findKey(
  { connection, nodes, committeeIds, signal }: Describer,
  seen: Seen,
): Promise<string | null> {
  const { agentId, decidedIn } = seen;
  const { committeeId } = await getAgent(connection, agentId);
  if (!committeeIds.includes(committeeId)) return null;
  const committee = await getCommittee(connection, committeeId);
  const entries = await getEntriesIn(connection, agentId, decidedIn);
  for (const pauseMs of RECORD_PAUSES_MS) {
    await sleep(pauseMs, signal);
    for (const record of (await getRecords(connection, nodes, { agentId, committee, entries })).values()) {
      const key = keyIn(record, seen);
      if (key !== undefined) return mayBeSent(record) ? key : null;
    }
  }
  return null;
}
