import { type Observation, sourceIdOf, uncoveredIn } from "@quorate/protocol";
import { findGrant, type Grant } from "@quorate/sdk";
import { failure, type ToolContext } from "../tool.ts";

/** What the chain says, at the pin, of reading an ID. Executors and committers work it out alike. */
export type Access = { grant: Grant; denial?: undefined } | { grant: Grant | undefined; denial: Observation };

export async function accessTo(context: ToolContext, id: string): Promise<Access> {
  const { connection, agent, pin } = context;
  const sourceId = sourceIdOf(id);
  const grant = sourceId
    ? await findGrant(connection, { agentId: agent.agentId, sourceId }, { blockHash: pin.hash })
    : undefined;
  const deny = (why: string): Access => ({ grant, denial: failure("permission_denied", why) });

  // The ID is the lobe's text and is not repeated. A grant's source ID is on chain.
  if (!grant)
    return deny("This agent has no grant for that source. Its owner can run `quorate source grant`.");
  const why = whyDenied(context, grant);
  return why ? deny(why) : { grant };
}

/** Why a grant does not let the agent read for this request, if it does not. */
export function whyDenied(context: ToolContext, grant: Grant): string | undefined {
  const { definition, request } = context;
  const subject = `The grant for the source "${grant.sourceId}"`;
  if (definition.public) return "A public agent cannot hold a grant. Ask an agent that is not public.";
  if (grant.status === "expired") {
    const when = new Date(grant.expires * 1_000).toISOString();
    return `${subject} expired at ${when}. The source's owner can renew it.`;
  }
  if (grant.status !== "live") return `${subject} was revoked. Only the source's owner can grant it again.`;
  if (grant.askers !== "agent" && !grant.askers.includes(request.asker)) {
    return `${subject} does not cover ${request.asker}. The source's owner can add that asker.`;
  }
  const outsider = uncoveredIn(context, grant.askers);
  if (!outsider) return undefined;
  const fix = grant.askers === "agent" ? "The agent's owner" : "The source's owner";
  return `${subject} does not cover ${outsider}, for whom this was asked. ${fix} can add that asker.`;
}
