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
  Name: text.describe("An agent's label, or the display name of a person who is not paired"),
  IsAgent: z.boolean().default(false).describe("Whether it has an NFT. A paired person has a human agent's"),
  Role: z
    .enum([...roles, ""])
    .default("")
    .describe("`facilitator`, `expert`, `clone` or `human`"),
  EnsDomain: ensName.describe("The full ENS name"),
  Owner: text.describe("Who holds the NFT"),
  Addresses: z
    .strictObject({ evm: schema.text(42).optional() })
    .prefault({})
    .describe("A map, in which `evm` is the agent's account"),
  Attributes: z
    .record(schema.text(300), schema.text(64_000))
    .prefault({})
    .describe("A map of text, with `description` and, for a clone, `speaksFor`: its person's full ENS name"),
});
export type TeamMember = z.output<typeof TeamMember>;

export const Message = z.strictObject({
  Content: text.describe("What was written"),
  Author: TeamMember.prefault({}).describe("Who wrote it, as a member"),
});

/** All that a template can see of a turn. */
export const TurnData = z.strictObject({
  ConversationId: text.describe("The conversation's ID"),
  ChannelDescription: text.describe("The channel's topic"),
  MemorySessionId: text.describe("The agent's memory session. It is empty until an expert binds one"),
  ConversationMessageCount: schema.count.default(0).describe("How many messages this agent may see"),
  ChannelMembers: z.array(TeamMember).prefault([]).describe("The channel's members"),
  InitialRequest: Message.prefault({}).describe("The first of `.Messages`"),
  LatestRequest: Message.prefault({}).describe("The last of `.Messages`"),
  Messages: z.array(Message).prefault([]).describe("The messages that this agent may see, oldest first"),
  Sessions: z
    .array(schema.text(64_000))
    .prefault([])
    .describe("The titles of the sessions that an expert may bind"),
  Self: TeamMember.prefault({}).describe("This agent, as a member"),
});
export type TurnData = z.output<typeof TurnData>;
