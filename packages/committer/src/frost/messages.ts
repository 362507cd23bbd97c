import {
  type Deployment,
  defineRoute,
  domainOf,
  done,
  hashJson,
  recoverSigner,
  schema,
} from "@quorate/protocol";
import {
  type Address,
  type Hash,
  type Hex,
  hashTypedData,
  type LocalAccount,
  type TypedDataDefinition,
} from "viem";
import { z } from "zod";
import { point } from "./share.ts";

/** The contract stores a threshold in one byte. */
export const MAX_MEMBERS = 255;

/** The first round: commitments to a member's polynomial, and the key that its shares are encrypted to. */
const Broadcast = z.strictObject({
  round: z.literal("broadcast"),
  commitments: z.array(point).max(MAX_MEMBERS),
  proofOfKnowledge: schema.hex,
  encryptionKey: schema.hash,
});
export type Broadcast = z.output<typeof Broadcast>;

const Message = z.discriminatedUnion("round", [
  Broadcast,
  /** The whole first round as the sender saw it, in the members' order. */
  z.strictObject({
    round: z.literal("echo"),
    broadcasts: z.array(z.strictObject({ message: Broadcast, signature: schema.hex })).max(MAX_MEMBERS),
  }),
  /** The second round: the sender's polynomial at the recipient's place, as a compact JWE. */
  z.strictObject({ round: z.literal("share"), sealed: schema.text(1_024) }),
  /** The sender's signature for registering the committee. */
  z.strictObject({ round: z.literal("endorsement"), signature: schema.hex }),
  /** The sender has given up. */
  z.strictObject({ round: z.literal("stop"), reason: schema.text(2_000) }),
]);
export type Message = z.output<typeof Message>;
export type Round = Message["round"];
export type MessageOf<Name extends Round> = Extract<Message, { round: Name }>;

export type Signed<Body extends Message = Message> = { message: Body; signature: Hex };

/**
 * Delivers a message of the key ceremony. It is served only while `quorate committee join` runs.
 * @caller The invitation's members.
 */
export const keygenRoute = defineRoute(
  "keygen/deliver",
  { ceremony: schema.hash, message: Message, signature: schema.hex },
  done,
);

/** One key generation. Every signature in it covers `id`, so none counts in a different one. */
export type Ceremony = { deployment: Deployment; members: readonly Address[]; threshold: number; id: Hash };

export function createCeremony(terms: Omit<Ceremony, "id">, name: string): Ceremony {
  const { deployment, members, threshold } = terms;
  return {
    ...terms,
    id: hashJson("keygen", { domain: domainOf(deployment, "Committees"), members, threshold, name }),
  };
}

export async function signMessage<Body extends Message>(
  ceremony: Ceremony,
  account: LocalAccount,
  message: Body,
): Promise<Signed<Body>> {
  return { message, signature: await account.signTypedData(typedData(ceremony, message)) };
}

export function isMessageFrom(
  ceremony: Ceremony,
  member: Address,
  { message, signature }: Signed,
): Promise<boolean> {
  return isSignatureOf(member, typedData(ceremony, message), signature);
}

/** Members are plain keys, so this needs no chain. A malformed signature is nobody's. */
export async function isSignatureOf(
  member: Address,
  data: TypedDataDefinition,
  signature: Hex,
): Promise<boolean> {
  return (await recoverSigner(hashTypedData(data), signature))?.toLowerCase() === member.toLowerCase();
}

function typedData({ deployment, id }: Ceremony, message: Message): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "Committees"),
    types: {
      Keygen: [
        { name: "ceremony", type: "bytes32" },
        { name: "message", type: "bytes32" },
      ],
    },
    primaryType: "Keygen",
    message: { ceremony: id, message: hashJson("keygen-message", message) },
  };
}
