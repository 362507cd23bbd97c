import { committerRoutes, type TriggerReport } from "@quorate/protocol";
import { getAgent } from "../chain/agents.ts";
import { floorOf } from "../chain/floor.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, fromAnyMember, MEMBER_MS } from "./committee.ts";

/**
 * An agent's triggers: when each fires next, how it last ended, and what failed or was missed. It is one member's
 * word, for the agent's owner and readers.
 *
 * @example
 * for (const { name, failures } of await listTriggers(connection, nodes, agentId)) console.log(name, failures);
 */
export async function listTriggers(
  connection: Connection,
  nodes: NodeClient,
  agentId: number,
): Promise<TriggerReport[]> {
  const committee = await committeeOf(connection, await getAgent(connection, agentId));
  const input = { agentId, after: floorOf(connection) };
  const { triggers } = await fromAnyMember(committee, (member) =>
    nodes.call(member, committerRoutes.listTriggers, input, { timeoutMs: MEMBER_MS }),
  );
  return triggers;
}
