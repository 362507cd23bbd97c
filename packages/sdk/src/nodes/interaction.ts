import {
  checkRecord,
  citationsOf,
  directivesIn,
  grantsOf,
  hashRecord,
  type InteractionRecord,
  type Known,
  type RequestStatus,
  requestOf,
  responseOf,
  type Shown,
  toolCallsOf,
  type Vote,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { getEntries } from "../chain/history.ts";
import type { Connection } from "../connection.ts";
import { getExcuse } from "./audit.ts";
import { howToFind } from "./ending.ts";

/** A request and the answer chosen for it, checked against the chain. */
export type Interaction = {
  /** Its place in the agent's history, from 1. */
  seq: number;
  /** The record's hash, which the ledger emitted. */
  hash: Hash;
  txHash: Hash;
  blockNumber: number;
  record: InteractionRecord;
  /** Empty if a grant that it rested on ended before it could be read. `withheld` then says so. */
  response: string;
  withheld: boolean;
  /** The `source_id` of each message that the lobe read. */
  sources: string[];
  /** The earlier interactions that the lobe was shown. */
  memory: { recent: number[]; recalled: number[] };
  /** One member's word on each executor's answer. The chain does not vouch for it. */
  votes: Vote[];
};

/** What to say if a step fails once an interaction has landed. It gives the key of what that proposes. */
export function knownOf({ seq, record }: Pick<Interaction, "seq" | "record">): Known {
  const { job, verdict } = record.header;
  const { agentId, requestId } = job;
  const proposed = directivesIn(toolCallsOf(record)).flatMap((it) =>
    it.type === "request" && it.proposal ? [it.proposal, ...(it.run?.further ?? [])] : [],
  );
  const keys = [requestOf(record)?.proposal ?? proposed].flat().map(({ key }) => key);
  const subject = { agentId, requestId, seq, ...(keys[0] !== undefined && { key: keys[0] }) };
  const named = keys.map((key) => JSON.stringify(key)).join(" and ");
  const what = verdict
    ? `The proposal ${named} was ${verdict.approved ? "approved" : "rejected"}, and committed as interaction ${seq}.`
    : `The request was committed as interaction ${seq}${named && `, and its answer proposes ${named}, which may be paid`}.`;
  return { words: `${what} Do not repeat it: see ${howToFind(subject)}.`, outcome: "happened", subject };
}

function interactionsIn(shown: readonly Shown[]): number[] {
  return [...new Set(shown.map(({ seq }) => seq))].filter((seq) => seq > 0);
}

/** The earlier interactions that a record's lobe was shown. */
export function memoryOf({ header }: InteractionRecord): Interaction["memory"] {
  return { recent: interactionsIn(header.memory.recent), recalled: interactionsIn(header.memory.recalled) };
}

/** The interaction that a member claims, or `undefined` unless the caller's own RPC confirms it. */
export async function proveInteraction(
  connection: Connection,
  { agentId, requestId }: { agentId: number; requestId: Hash },
  { seq, blockNumber, record, votes }: Extract<RequestStatus, { status: "committed" }>,
): Promise<Interaction | undefined> {
  const { job } = record.header;
  const response = responseOf(record);
  if (job.requestId !== requestId) return undefined;
  const withheld = response === undefined;
  if (withheld && !grantsOf(record).some(await getExcuse(connection, [record]))) return undefined;

  const hash = hashRecord(record);
  const entries = await getEntries(connection, { agentId, fromBlock: blockNumber, toBlock: blockNumber });
  const entry = entries.find((it) => it.seq === seq && it.record === hash);
  if (!entry || (await checkRecord(connection.deployment, record)).status !== "valid") return undefined;

  const sources = [...new Set(citationsOf(toolCallsOf(record)).map((it) => it.source_id))];
  const told = { response: response ?? "", withheld, sources, memory: memoryOf(record), votes };
  return { seq, hash, txHash: entry.txHash, blockNumber, record, ...told };
}
