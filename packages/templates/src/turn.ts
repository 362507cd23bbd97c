import { roles, schema } from "@quorate/protocol";
import { z } from "zod";

// The names are Go's, since templates spell them. A field that is left out is empty.

const text = schema.text(64_000).default("");

/** Prompts show a name bare, so it can hold nothing that would end a line or open a quotation. */
const ensName = schema
  .text(300)
  .regex(/^[^\s\p{Cc}"]*$/u, "expected an ENS name")
  .default("");

export const TeamMember = z.strictObject({
  /** An agent's label, or the display name of a person who is not paired. */
  Name: text,
  /** Whether it has an NFT. A paired person does: a human agent's. */
  IsAgent: z.boolean().default(false),
  Role: z.enum([...roles, ""]).default(""),
  /** The full ENS name. */
  EnsDomain: ensName,
  Owner: text,
  Addresses: z.strictObject({ evm: schema.text(42).optional() }).prefault({}),
  /** The default prompts read `description`, and a clone's `speaksFor`: its person's full ENS name. */
  Attributes: z.record(schema.text(300), schema.text(64_000)).prefault({}),
});
export type TeamMember = z.output<typeof TeamMember>;

const Message = z.strictObject({ Content: text, Author: TeamMember.prefault({}) });

/** All that a template can see of a turn. */
export const TurnData = z.strictObject({
  ConversationId: text,
  ChannelDescription: text,
  /** Empty while an expert is unbound. */
  MemorySessionId: text,
  ConversationMessageCount: schema.count.default(0),
  ChannelMembers: z.array(TeamMember).prefault([]),
  InitialRequest: Message.prefault({}),
  LatestRequest: Message.prefault({}),
  /** Every message that this agent may see, oldest first. */
  Messages: z.array(Message).prefault([]),
  /** The sessions that an unbound expert may pick from. */
  Sessions: z.array(schema.text(64_000)).prefault([]),
  Self: TeamMember.prefault({}),
});
export type TurnData = z.output<typeof TurnData>;
