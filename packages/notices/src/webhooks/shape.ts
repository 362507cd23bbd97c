// What a webhook posts. Nothing is parsed with these schemas: they type the sender, and the reference prints them.

import { schema } from "@quorate/protocol";
import type { getTerms } from "@quorate/sdk";
import { z } from "zod";
import { Seen } from "../notice.ts";

const { address, hash, positive, timestamp } = schema;

/** Each `type`, and when it is sent. */
export const webhookTypes = {
  "decision.held": "A decision waits for the approver, or for a funder.",
  "decision.expiring": "It still waits a day before its deadline, or half way to it if that is later.",
  "decision.executed": "Its action has run.",
  "decision.rejected": "The agent refused it.",
  "decision.cancelled": "A person or a change to the agent cancelled it, or it expired. `status` says which.",
  "trigger.failed": "A trigger's request failed, or was missed. `quorate trigger list` has the reason.",
};

export const DecisionData = z.object({
  agentId: positive.describe("The agent."),
  decisionId: hash.describe("The decision."),
  key: z
    .string()
    .nullable()
    .describe("Its key, or `null` if the proposal rests on a grant or the node cannot read its record."),
  terms: z
    .custom<Awaited<ReturnType<typeof getTerms>>>()
    .describe(
      "What the SDK's `getTerms` gives, with amounts as strings. Payees have no names, since the address book is private.",
    ),
  attempt: positive.describe("Each attempt has its own messages."),
  status: Seen.shape.status.describe("Its status, as it was on chain."),
  deadline: timestamp.describe("When it expires, in seconds since 1970."),
  txHash: hash.describe("The last transaction that changed it."),
  confirmedBy: address.nullable().describe("Who confirmed it."),
  awaitsFunder: address.nullable().describe("The funder that it waits for."),
});
export type DecisionData = z.output<typeof DecisionData>;

const nothing = z.null().describe("There is no decision.");

export const TriggerData = z.object({
  agentId: positive.describe("The agent."),
  decisionId: nothing,
  key: nothing,
  terms: nothing,
  trigger: z.string().describe("The trigger's name."),
  occasion: z.string().describe("The schedule's slot, the log's transaction or the message's tag."),
  status: z.string().describe("`failed` or `missed`."),
});
export type TriggerData = z.output<typeof TriggerData>;
