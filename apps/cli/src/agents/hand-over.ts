import { type Agent, type Committee, committerRoutes, hashRecord, QuorateError } from "@quorate/protocol";
import {
  type Connection,
  getHistoryHead,
  type HistoryExport,
  importHistory,
  type NodeClient,
} from "@quorate/sdk";
import type { Address } from "viem";
import { count } from "../output/terminal.ts";

/** The first interaction that memory reaches and the export lacks, if there is one. */
function firstMissing({ definition, records }: HistoryExport, length: number): number | undefined {
  for (let seq = definition.memoryFrom; seq <= length; seq++) if (!records[seq - 1]) return seq;
  return undefined;
}

export async function requireWhole(
  connection: Connection,
  agent: Agent,
  exported: HistoryExport,
): Promise<void> {
  const missing = firstMissing(exported, (await getHistoryHead(connection, agent.agentId)).length);
  if (missing === undefined) return;
  throw new QuorateError(
    "not_found",
    `Interaction ${missing} of ${agent.name} is not available. Start its committee's members or give a later export with --from, or if it is lost use --force.`,
  );
}

/** Gives an export to a committee, and gives the members that then lack nothing that it holds. */
export async function handOver(
  connection: Connection,
  nodes: NodeClient,
  exported: HistoryExport,
  committee: Committee,
): Promise<Address[]> {
  const { agentId, records } = exported;
  const { members } = await importHistory(connection, nodes, exported, committee);
  const lost = records.filter((record) => !record).length;
  const last = records.findLast((record) => record);
  const hashes = last ? [hashRecord(last)] : [];

  const holders = committee.members.map(async (member) => {
    if (!members.some(({ account, lacking }) => account === member.account && lacking <= lost)) return [];
    // A member whose RPC is behind lacks nothing of the shorter history that it knows.
    const held = await nodes
      .call(member, committerRoutes.getRecords, { agentId, hashes })
      .catch(() => undefined);
    return hashes.every((hash) => held?.records.some((it) => it && hashRecord(it) === hash))
      ? [member.account]
      : [];
  });
  return (await Promise.all(holders)).flat();
}

export function requireEnough(
  agent: Agent,
  { committeeId, threshold, members }: Committee,
  holders: readonly Address[],
): void {
  if (holders.length >= threshold) return;
  const others = members.map(({ account }) => account).filter((account) => !holders.includes(account));
  throw new QuorateError(
    "unavailable",
    `Committee ${committeeId} has the history of ${agent.name} at only ${count(holders.length, "member")}, and needs it at ${threshold}. The operators of ${others.join(", ")} must run their nodes and serve ${agent.owner}.`,
  );
}
