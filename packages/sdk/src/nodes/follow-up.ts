import { followUpsOf, type Request } from "@quorate/protocol";
import { getAgent } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { Interaction } from "./interaction.ts";

/**
 * The requests that an interaction set off: what its lobe proposed, what it asked another agent, and the
 * reply to an agent that asked it. Committers send them by themselves. `sendRequest` waits on one.
 */
export async function getFollowUps(connection: Connection, interaction: Interaction): Promise<Request[]> {
  const { account } = await getAgent(connection, interaction.record.header.job.agentId);
  return followUpsOf(interaction, account);
}
