import type { GrantState } from "@quorate/sdk/internal";
import type { Address } from "viem";

/** Who would see inherited text. */
export type Viewer =
  /** A lobe's prompt, or a search for one, on behalf of an asker. */
  | { kind: "prompt"; agentId: number; asker: Address }
  /** Someone whom the agent's committee serves records to. */
  | { kind: "reader" }
  /** The chain, as for a public agent. */
  | { kind: "public" };

/** The one rule for prompts, searches and readers: whether what rests on a grant is hidden from a viewer. */
export type Gate = (grantId: number) => boolean;

/** A grant that is not among `states` is hidden. */
export function createGate(states: readonly GrantState[], viewer: Viewer): Gate {
  const open = new Set(states.filter((state) => admits(state, viewer)).map(({ grantId }) => grantId));
  return (grantId) => !open.has(grantId);
}

function admits({ status, agentId, askers }: GrantState, viewer: Viewer): boolean {
  if (status !== "live" || viewer.kind === "public") return false;
  if (viewer.kind === "reader") return true;
  // "Whoever may ask the agent" does not stretch to those who may ask another, to which the text has passed.
  return askers === "agent" ? agentId === viewer.agentId : askers.includes(viewer.asker);
}
