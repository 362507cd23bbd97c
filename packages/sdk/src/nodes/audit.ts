import {
  checkRecord,
  type Deployment,
  grantsOf,
  hashRecord,
  type InteractionRecord,
  type LandedEntry,
  type Member,
  requestIdOf,
  requestOf,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { getGrantStates } from "../chain/grants.ts";
import { getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import { auditVerdicts, type TrueCopies } from "./audit-verdicts.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, mostTelling } from "./committee.ts";
import { getDefinition } from "./definitions.ts";
import { withHints } from "./hints.ts";
import { fetchRecords, getProvenEntries, pagesOf } from "./history.ts";

/**
 * A fault that an audit found. A `certified` one is the whole committee's doing, and `node` is then just a member
 * that holds the record.
 */
export type Problem = { seq: number; record: Hash; node: Address; message: string; certified?: true };

/** What {@link audit} found. */
export type Audit = {
  ok: boolean;
  interactions: number;
  problems: Problem[];
  /** Members whose copies could not be checked. */
  unreachable: Address[];
};

/**
 * Checks every member's copy of an agent's history, and each verdict in it, against the chain. The caller must be able to read it.
 *
 * @example
 * const { ok, problems } = await audit(connection, nodes, { agentId });
 * if (!ok) for (const { seq, node, message } of problems) console.error(seq, node, message);
 */
export async function audit(
  connection: Connection,
  nodes: NodeClient,
  { agentId }: { agentId: number },
): Promise<Audit> {
  const agent = await getAgent(connection, agentId);
  const entries = await getProvenEntries(withHints(connection, nodes), agentId);
  if (entries.length === 0) return { ok: true, interactions: 0, problems: [], unreachable: [] };
  // Records that are withheld from a stranger would look lost, so a stranger is told so instead.
  if (nodes.signer.address !== agent.owner) await getDefinition(connection, nodes, agent);

  const { members } = await committeeOf(connection, agent);
  const verified: TrueCopies = new Map();
  const copies = await Promise.allSettled(
    members.map((member) => auditCopy(connection, nodes, { agentId, member, entries }, verified)),
  );
  const errors = copies.flatMap((copy) => (copy.status === "rejected" ? [copy.reason] : []));
  if (errors.length === members.length) throw mostTelling(errors);

  const problems = copies.flatMap((copy) => (copy.status === "fulfilled" ? copy.value : []));
  problems.push(
    ...(await auditVerdicts(withHints(connection, nodes), { agentId, entries, copies: verified })),
  );
  return {
    ok: problems.length === 0,
    interactions: entries.length,
    problems: problems.sort((a, b) => a.seq - b.seq),
    unreachable: members
      .filter((_, index) => copies[index]?.status === "rejected")
      .map(({ account }) => account),
  };
}

async function auditCopy(
  connection: Connection,
  nodes: NodeClient,
  { agentId, member, entries }: { agentId: number; member: Member; entries: LandedEntry[] },
  verified: TrueCopies,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const page of pagesOf(entries)) {
    const hashes = page.map(({ record }) => record);
    const records = await fetchRecords(nodes, member, { agentId, hashes });
    const context = {
      deployment: connection.deployment,
      agentId,
      isExcused: await getExcuse(connection, records),
    };
    for (const [index, entry] of page.entries()) {
      const record = records[index];
      const fault = await faultOf(context, entry, record);
      if (record && !fault && (verified.get(entry.record)?.record?.parts.includes(null) ?? true))
        verified.set(entry.record, { node: member.account, ...(record.header.verdict && { record }) });
      if (!fault) continue;
      const message = `Interaction ${entry.seq} is wrong at ${member.account}: ${fault}.`;
      problems.push({ seq: entry.seq, record: entry.record, node: member.account, message });
    }
  }
  return problems;
}

/** Whether a grant of `records` has ended, which is the only valid reason for a missing part. */
export async function getExcuse(
  connection: Connection,
  records: readonly (InteractionRecord | null)[],
): Promise<(grantId: number) => boolean> {
  const grants = new Set(records.flatMap((record) => (record?.parts.includes(null) ? grantsOf(record) : [])));
  const states = await getGrantStates(connection, [...grants]);
  const ended = states.filter(({ status }) => status === "expired" || status === "revoked");
  return (grantId) => ended.some((state) => state.grantId === grantId);
}

/** What is wrong with a copy of the record that the chain names in `entry`. */
export async function faultOf(
  {
    deployment,
    agentId,
    isExcused,
  }: { deployment: Deployment; agentId: number; isExcused(grantId: number): boolean },
  entry: Pick<LandedEntry, "seq" | "record" | "executor">,
  record: InteractionRecord | null | undefined,
): Promise<string | undefined> {
  if (!record) return "the record is missing or unreadable";
  if (hashRecord(record) !== entry.record) return "its header does not match the hash on chain";
  const check = await checkRecord(deployment, record);
  if (check.status !== "valid") return check.reason;
  const missing = record.parts.findIndex(
    (part, index) => !part && !record.header.parts[index]?.grants?.some(isExcused),
  );
  if (missing !== -1) return `part ${missing} is missing or unreadable`;

  // The copy is true. What is left can only be the fault of the committee that signed it.
  const { job, executor } = record.header;
  const request = requestOf(record);
  if (executor !== entry.executor) return "the chain credits another executor";
  if (job.agentId !== agentId || job.basis >= entry.seq) return "it was made for another place in history";
  if (request && requestIdOf(deployment, request) !== job.requestId) return "it answers another request";
  return undefined;
}
