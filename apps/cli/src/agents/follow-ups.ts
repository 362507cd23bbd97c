import { describeError, isQuorateError, type Request } from "@quorate/protocol";
import {
  awaitDecision,
  type DecisionReport,
  getAgent,
  getFollowUps,
  type Interaction,
  sendRequest,
} from "@quorate/sdk";
import { type Home, reach } from "../home/open.ts";

/** A request that an answer set off, and what came of it. */
export type FollowUp = {
  /** The agent that it went to. */
  name: string;
  kind: "proposal" | "question" | "reply";
} & ({ interaction: Interaction; decision?: DecisionReport } | { error: { code: string; message: string } });

function kindOf({ proposal, origin }: Request): FollowUp["kind"] {
  return proposal ? "proposal" : origin.kind === "reply" ? "reply" : "question";
}

/** Waits for all that an interaction sets off, in order. The hop limit makes that a short list. */
export async function awaitFollowUps(home: Home, first: Interaction): Promise<FollowUp[]> {
  const { connection } = home;
  const followUps: FollowUp[] = [];
  const waiting = await getFollowUps(connection, first);
  for (const request of waiting) {
    const { agent, nodes } = reach(home, await getAgent(connection, request.agentId));
    const about = { name: agent.name, kind: kindOf(request) };
    try {
      const interaction = await sendRequest(connection, nodes, request);
      const decision = request.proposal && (await awaitDecision(connection, interaction));
      followUps.push({ ...about, interaction, ...(decision && { decision }) });
      waiting.push(...(await getFollowUps(connection, interaction)));
    } catch (error) {
      if (!isQuorateError(error)) throw error;
      followUps.push({ ...about, error: { code: error.code, message: describeError(error) } });
    }
  }
  return followUps;
}
