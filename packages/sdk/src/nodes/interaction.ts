import {
  checkRecord,
  hashRecord,
  type InteractionRecord,
  type RequestStatus,
  responseOf,
  type Shown,
  type Vote,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { getEntries } from "../chain/index.ts";
import type { Connection } from "../connection.ts";

/** A request and the answer chosen for it, checked against the chain. */
export type Interaction = {
  seq: number;
  /** The record's hash, which the ledger emitted. */
  hash: Hash;
  txHash: Hash;
  blockNumber: number;
  record: InteractionRecord;
  response: string;
  /** The earlier interactions that the lobe was shown. */
  memory: { recent: number[]; recalled: number[] };
  /** One member's word on each executor's answer. The chain does not vouch for it. */
  votes: Vote[];
};

function interactionsIn(shown: readonly Shown[]): number[] {
  return [...new Set(shown.map(({ seq }) => seq))];
}

/** The earlier interactions that a record's lobe was shown. */
export function memoryOf({ header }: InteractionRecord): Interaction["memory"] {
  return { recent: interactionsIn(header.memory.recent), recalled: [] };
}

/** The interaction that a member claims, or `undefined` unless the caller's own RPC bears it out. */
export async function proveInteraction(
  connection: Connection,
  { agentId, requestId }: { agentId: number; requestId: Hash },
  { seq, blockNumber, record, votes }: Extract<RequestStatus, { status: "committed" }>,
): Promise<Interaction | undefined> {
  const { job } = record.header;
  const response = responseOf(record);
  if (job.requestId !== requestId || response === undefined) return undefined;

  const hash = hashRecord(record);
  const entries = await getEntries(connection, { agentId, fromBlock: blockNumber, toBlock: blockNumber });
  const entry = entries.find((it) => it.seq === seq && it.record === hash);
  if (!entry || (await checkRecord(connection.deployment, record)).status !== "valid") return undefined;

  return { seq, hash, txHash: entry.txHash, blockNumber, record, response, memory: memoryOf(record), votes };
}
