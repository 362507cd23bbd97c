import type { Party } from "@quorate/host";
import type { Agent, Definition, Request } from "@quorate/protocol";
import type { Address } from "viem";

/** The askers whom the owner chose. `anyone` names nobody. */
export function namedAskers({ askers, proposers, orchestrators = [] }: Definition): Address[] {
  return [askers, proposers, orchestrators].flatMap((audience) => (audience === "anyone" ? [] : audience));
}

/** Whose share of an operator's caps a request counts against. A follow-up's is that of whoever set it off. */
export function partyOf(
  { agentId, owner }: Pick<Agent, "agentId" | "owner">,
  definition: Definition | undefined,
  { asker, payer, origin }: Pick<Request, "asker" | "payer" | "origin">,
): Party {
  // A payment is settled after its answer, and may fail then.
  if (payer) return { agentId, asker: payer, isStranger: true };
  const cause = origin.kind === "directive" ? origin.cause.header : undefined;
  // A directive to the agent itself may be in another's name, as a proposal from a team's turn is.
  const prompter = cause?.job.agentId === agentId ? cause.asker : asker;
  if (prompter === owner) return { agentId };
  if (!definition || !namedAskers(definition).includes(prompter))
    return { agentId, asker: prompter, isStranger: true };
  // What the owner has a peer ask is kept apart from what the peer's other askers do. That is on the peer's word,
  // so it has an asker's share and no more.
  return { agentId, asker: cause?.asker === owner ? owner : prompter };
}
