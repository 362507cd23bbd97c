// A trigger's request is a function of the trigger and its occasion, so every member makes the same one.
import type { Address, Hash, TypedDataDefinition } from "viem";
import type { Agent } from "../agents/agent.ts";
import { hashJson } from "../base/encoding.ts";
import type { Json } from "../base/primitives.ts";
import { type Deployment, domainOf } from "../network/deployment.ts";
import type { Request } from "../requests/request.ts";
import { isSlot, slotAfter, slotNameOf } from "./schedule.ts";
import type { Arrival, LogPlace, Occasion, Trigger } from "./trigger.ts";

/** How long an event, a message, or what a trigger's answer sets off, can wait for nodes that are down. */
export const TRIGGER_SECONDS = 7 * 86_400;

/** A slot expires when the next one comes, but lasts at least this long. */
const LEAST_SLOT_SECONDS = 300;

/** Enough of an occasion to name it. */
export type Sighting = Extract<Occasion, { kind: "slot" }> | LogPlace | Pick<Arrival, "kind" | "tag">;

export function occasionNameOf({ on }: Trigger, seen: Sighting): string {
  if (seen.kind === "log") return `${seen.txHash}/${seen.index}`;
  if (seen.kind === "message") return seen.tag;
  return on.kind === "schedule" ? slotNameOf(on, seen.time) : String(seen.time);
}

export function rerunOf(seen: Sighting): number | undefined {
  return seen.kind === "slot" ? seen.rerun : undefined;
}

/** But for a rerun, nothing that an edit of the agent changes is in it, so that no edit runs an occasion twice. */
export function firingIdOf(agentId: number, trigger: Trigger, seen: Sighting): Hash {
  return hashJson("trigger", {
    agentId,
    name: trigger.name,
    occasion: occasionNameOf(trigger, seen),
    rerun: rerunOf(seen),
  });
}

/** The deadline of an occasion's request, or `undefined` if the occasion is none of the trigger's. */
function deadlineOf({ on }: Trigger, occasion: Occasion): number | undefined {
  const { kind, time } = occasion;
  const latest = time + TRIGGER_SECONDS;
  if (on.kind === "source") return kind === "message" ? latest : undefined;
  if (on.kind === "event") return kind === "log" && occasion.blockNumber > on.afterBlock ? latest : undefined;
  if (kind !== "slot" || time <= on.after || !isSlot(on, time)) return undefined;
  return Math.max((slotAfter(on, time) ?? latest) - 1, time + LEAST_SLOT_SECONDS);
}

/** The request that a trigger makes on an occasion, or `undefined` if it makes none. */
export function requestFromTrigger(
  { agentId, owner, epoch, transfers }: Pick<Agent, "agentId" | "owner" | "epoch" | "transfers">,
  trigger: Trigger,
  occasion: Occasion,
): Request | undefined {
  const deadline = deadlineOf(trigger, occasion);
  if (deadline === undefined || trigger.transfers !== transfers) return undefined;
  const rerun = rerunOf(occasion);
  if (rerun !== undefined && !(trigger.pay && rerun === epoch)) return undefined;
  return {
    version: 1,
    agentId,
    asker: owner,
    session: hashJson("trigger-session", { agentId, name: trigger.name, transfers }),
    // Only the owner's words go here. Whatever reads a request's text may take it for an order.
    text: trigger.ask,
    ...(occasion.kind === "message" && { grants: [occasion.grantId] }),
    deadline,
    nonce: firingIdOf(agentId, trigger, occasion),
    origin: { kind: "trigger", epoch, trigger, occasion },
  };
}

/** Whether a trigger's occasion had come by a block. A message is not on the chain, so it always has. */
export function hasCome(occasion: Occasion, block: { number: number; timestamp: number }): boolean {
  if (occasion.kind === "log") return occasion.blockNumber <= block.number;
  return occasion.kind === "message" || occasion.time <= block.timestamp;
}

/** What set a request off, under its own author, or `undefined` if no trigger did. */
export function describeOccasion({
  origin,
}: Pick<Request, "origin">):
  | { trigger: string; author?: Address | `source ${string}`; data: Json }
  | undefined {
  if (origin.kind !== "trigger") return undefined;
  const { trigger, occasion } = origin;
  const { name, on } = trigger;
  if (occasion.kind === "message")
    return {
      trigger: name,
      author: `source ${occasion.messageId}`,
      data: { message_id: occasion.messageId },
    };
  const time = new Date(occasion.time * 1_000).toISOString();
  if (occasion.kind === "slot" || on.kind !== "event")
    return { trigger: name, data: { slot: occasionNameOf(trigger, occasion), time } };
  const { txHash, args } = occasion;
  const event = on.signature.replace(/\s*\(.*/s, "");
  return { trigger: name, author: on.contract, data: { event, time, txHash, args } };
}

export function arrivalTypedData(
  deployment: Deployment,
  { grantId, messageId, tag, time }: Omit<Arrival, "signature">,
  afterMs: number,
): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "SourceGrants"),
    types: {
      Arrival: [
        { name: "grantId", type: "uint256" },
        { name: "messageId", type: "string" },
        { name: "tag", type: "bytes32" },
        { name: "afterMs", type: "uint64" },
        { name: "time", type: "uint40" },
      ],
    },
    primaryType: "Arrival",
    message: { grantId: BigInt(grantId), messageId, tag, afterMs: BigInt(afterMs), time },
  };
}
