// What an NFT's holder signs to let one Slack account do one thing. It travels as text that the account
// pastes into Slack, so the orchestrator needs no open port, and pasting it is that account's acceptance.
import {
  type Agent,
  type Deployment,
  domainOf,
  QuorateError,
  randomHash,
  readJson,
  schema,
} from "@quorate/protocol";
import type { Address, TypedDataDefinition } from "viem";
import { z } from "zod";

export const CHALLENGE_SECONDS = 3_600;

/** What an owner is told before adding an agent to a channel, and the channel after. */
export const OPENS_TO_CHANNEL =
  "Everyone in the channel, among its askers or not, can then ask it about its history, its genesis memory and its granted files.";

export const SlackId = z.string().regex(/^[A-Z][A-Z\d]{1,31}$/, "expected a Slack ID, such as U024BE7LH");

const Challenge = z.strictObject({
  version: z.literal(1),
  action: z.enum(["pair", "add", "link-wallet"]),
  /** The only orchestrator that may take it, and so the only workspace. */
  orchestrator: schema.address,
  signer: schema.address,
  /** The only account that may accept it. */
  user: SlackId,
  /** It is empty, but for `add`. */
  channel: SlackId.or(z.literal("")),
  /** It is 0 for `link-wallet`. */
  agentId: schema.count,
  /** Voids it if the NFT changes hands, even if it comes back. */
  transfers: schema.count.max(2 ** 32 - 1),
  expires: schema.timestamp,
  nonce: schema.hash,
});
export type Challenge = z.output<typeof Challenge>;

/** `now` is in milliseconds. */
export function createChallenge(
  terms: Pick<Challenge, "action" | "orchestrator" | "user"> & {
    signer: Address;
    agent?: Agent | undefined;
    channel?: string | undefined;
  },
  now: number,
): Challenge {
  const { agent, channel = "", ...rest } = terms;
  const { agentId = 0, transfers = 0 } = agent ?? {};
  const expires = Math.floor(now / 1_000) + CHALLENGE_SECONDS;
  return Challenge.parse({ version: 1, ...rest, channel, agentId, transfers, expires, nonce: randomHash() });
}

export function challengeTypedData(deployment: Deployment, challenge: Challenge): TypedDataDefinition {
  const { version: _version, ...message } = challenge;
  return {
    domain: domainOf(deployment, "AgentRegistry"),
    types: {
      SlackChallenge: [
        { name: "action", type: "string" },
        { name: "orchestrator", type: "address" },
        { name: "signer", type: "address" },
        { name: "user", type: "string" },
        { name: "channel", type: "string" },
        { name: "agentId", type: "uint256" },
        { name: "transfers", type: "uint32" },
        { name: "expires", type: "uint40" },
        { name: "nonce", type: "bytes32" },
      ],
    },
    primaryType: "SlackChallenge",
    message,
  };
}

export function encodeChallenge(challenge: Challenge): string {
  return Buffer.from(JSON.stringify(challenge)).toString("base64url");
}

export function decodeChallenge(code: string): Challenge {
  const challenge = readJson(Challenge, Buffer.from(code, "base64url").toString());
  if (challenge) return challenge;
  throw new QuorateError(
    "invalid_input",
    "That is not a challenge. Paste the whole line that the command printed.",
  );
}
