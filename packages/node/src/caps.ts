import type { Caps } from "@quorate/host";
import type { NodeConfig } from "./operator/config.ts";

type Section = NodeConfig["caps"];
type Pair = Section["agent"];

/** The most that a day may cost a node. What is left out has no cap. */
export type NodeCaps = {
  tokens?: Caps;
  /** In gwei. */
  gas?: Caps;
  /** In wei, for a request on chain by anyone but the owner. */
  leastTip?: bigint | undefined;
  /** Calls that read the chain, from callers whom no agent lists. */
  strangerCallsPerDay?: number | undefined;
  /** The clock by which the committer's days end. */
  now?: () => number;
};

export const GWEI = 10n ** 9n;

/** Each call costs about three on the RPC, so this is under half of a free plan. */
const STRANGER_CALLS_PER_DAY = 5_000;

function capsIn(caps: Section, pick: (pair: Pair) => number | undefined): Caps {
  return {
    node: pick(caps),
    agent: pick(caps.agent),
    agents: Object.fromEntries(Object.entries(caps.agents).map(([id, pair]) => [id, pick(pair)])),
    asker: pick(caps.asker),
    strangers: pick(caps.strangers),
  };
}

export function capsOf(caps: Section): NodeCaps & Record<"tokens" | "gas", Caps> {
  // An operator who has capped a day's cost gets a cap on strangers' calls too.
  const isCapped = caps.tokensPerDay !== undefined || caps.ethPerDay !== undefined;
  return {
    tokens: capsIn(caps, ({ tokensPerDay }) => tokensPerDay),
    gas: capsIn(caps, ({ ethPerDay }) => (ethPerDay === undefined ? undefined : Number(ethPerDay / GWEI))),
    leastTip: caps.leastTipEth,
    strangerCallsPerDay: caps.strangers.callsPerDay ?? (isCapped ? STRANGER_CALLS_PER_DAY : undefined),
  };
}
