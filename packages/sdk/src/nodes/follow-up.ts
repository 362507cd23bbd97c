import { failedAfter, followUpsOf, type Request } from "@quorate/protocol";
import { getAgent } from "../chain/index.ts";
import { reread } from "../chain/reread.ts";
import type { Connection } from "../connection.ts";
import { type Interaction, knownOf } from "./interaction.ts";

/**
 * The requests that an interaction set off: what its lobe proposed, what it asked another agent, and the
 * reply to an agent that asked it. Committers send them by themselves. `sendRequest` waits on one.
 */
export async function getFollowUps(connection: Connection, interaction: Interaction): Promise<Request[]> {
  const { account } = await reread(() => getAgent(connection, interaction.record.header.job.agentId)).catch(
    (error) => {
      throw failedAfter(error, knownOf(interaction));
    },
  );
  return followUpsOf(interaction, account);
}
