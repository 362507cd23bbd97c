import { type Home, reach } from "@quorate/home/open";
import { type ErrorJson, errorJson, failedAfter, isQuorateError, type Request } from "@quorate/protocol";
import {
  awaitDecision,
  awaitPurchase,
  getAgent,
  getFollowUps,
  type Interaction,
  sendRequest,
} from "@quorate/sdk";
import { howToFind, reread } from "@quorate/sdk/internal";
import { type Shown, withTerms } from "../output/decision.ts";

/** A request that an answer set off, and what came of it. */
export type FollowUp = {
  /** The agent that it went to. */
  name: string;
  kind: "proposal" | "question" | "reply";
} & ({ interaction: Interaction; decision?: Shown } | { error: ErrorJson });

function kindOf({ proposal, origin }: Request): FollowUp["kind"] {
  return proposal ? "proposal" : origin.kind === "reply" ? "reply" : "question";
}

/** Committers send a follow-up by themselves, so it continues even if the wait for it fails. */
function withOutcome(error: unknown, { agentId, proposal }: Request): unknown {
  if (isQuorateError(error) && error.outcome) return error;
  const subject = { agentId, ...(proposal && { key: proposal.key }) };
  return failedAfter(error, {
    words: `It may still happen: see ${howToFind(subject)}.`,
    outcome: "may-still",
    subject,
  });
}

/** Waits for all that an interaction sets off, in order. The hop limit makes that a short list. */
export async function awaitFollowUps(home: Home, first: Interaction): Promise<FollowUp[]> {
  const { connection } = home;
  const followUps: FollowUp[] = [];
  const waiting = await getFollowUps(connection, first);
  for (const request of waiting) {
    const about = { name: `agent ${request.agentId}`, kind: kindOf(request) };
    try {
      const { agent, nodes } = reach(home, await reread(() => getAgent(connection, request.agentId)));
      about.name = agent.name;
      const interaction = await sendRequest(connection, nodes, request);
      const decision =
        request.proposal && (await withTerms(home, await awaitDecision(connection, interaction)));
      followUps.push({ ...about, interaction, ...(decision && { decision }) });
      waiting.push(...(await getFollowUps(connection, interaction)));
      if (!request.proposal?.purchase || decision?.status !== "executed") continue;

      about.kind = "reply";
      const delivered = await awaitPurchase(connection, nodes, request);
      followUps.push({ ...about, interaction: delivered });
      waiting.push(...(await getFollowUps(connection, delivered)));
    } catch (error) {
      followUps.push({ ...about, error: errorJson(withOutcome(error, request)) });
    }
  }
  return followUps;
}
