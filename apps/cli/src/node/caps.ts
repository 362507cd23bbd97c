import type { Caps } from "@quorate/host";
import type { NodeConfig } from "./config.ts";

type Section = NodeConfig["caps"];
type Pair = Section["agent"];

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

export function tokenCapsOf(caps: Section): Caps {
  return capsIn(caps, ({ tokensPerDay }) => tokensPerDay);
}

/** In gwei. */
export function gasCapsOf(caps: Section): Caps {
  return capsIn(caps, ({ ethPerDay }) => (ethPerDay === undefined ? undefined : Number(ethPerDay / GWEI)));
}

/** An operator who has capped a day's cost gets a cap on this too. */
export function strangerCallsOf({ strangers, tokensPerDay, ethPerDay }: Section): number | undefined {
  const isCapped = tokensPerDay !== undefined || ethPerDay !== undefined;
  return strangers.callsPerDay ?? (isCapped ? STRANGER_CALLS_PER_DAY : undefined);
}
