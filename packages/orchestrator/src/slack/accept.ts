// The commands that need an NFT's holder to have signed.
import { type Agent, QuorateError, schema } from "@quorate/protocol";
import { getAgent } from "@quorate/sdk";
import { isSignedBy } from "@quorate/sdk/internal";
import { CHALLENGE_SECONDS, challengeTypedData, decodeChallenge, OPENS_TO_CHANNEL } from "../challenge.ts";
import { addMember, linkWallet, pair, spendChallenge } from "./roster.ts";
import type { SlackStore } from "./tables.ts";
import type { Workspace } from "./workspace.ts";

/** Who typed a command, and where. */
export type Caller = { user: string; channel: string };

/** `text` is markup. Only the caller sees it, unless it is `forAll` in the channel. */
export type Reply = { text: string; forAll?: boolean };

const CLOCK_SKEW_SECONDS = 300;

export const forbidden = (message: string): QuorateError => new QuorateError("forbidden", message);

export async function accept(
  workspace: Workspace,
  { user, channel }: Caller,
  [code = "", typed]: string[],
): Promise<Reply> {
  const { connection, orchestrator, store, now } = workspace;
  const challenge = decodeChallenge(code);
  const { action, signer } = challenge;
  const left = challenge.expires - now() / 1_000;
  if (challenge.orchestrator !== orchestrator) {
    throw forbidden(
      `That challenge is for another orchestrator. Sign one with \`--orchestrator ${orchestrator}\`.`,
    );
  }
  if (challenge.user !== user)
    throw forbidden("That challenge is for another Slack account. Have them send it.");
  if (action === "add" && challenge.channel !== channel)
    throw forbidden("That challenge is for another channel. Send it there.");
  if (left <= 0) throw new QuorateError("expired", "That challenge has expired. Sign a new one.");
  if (left > CHALLENGE_SECONDS + CLOCK_SKEW_SECONDS)
    throw forbidden("That challenge lasts over an hour. Check the signer's clock.");
  const signature = schema.hex.safeParse(typed).data;
  if (
    !signature ||
    !(await isSignedBy(connection, signer, challengeTypedData(connection.deployment, challenge), signature))
  ) {
    throw forbidden(`That challenge was not signed by ${signer}. Paste the whole line, with its signature.`);
  }

  const once = (change: (store: SlackStore) => Promise<void>): Promise<void> =>
    store.transaction().execute(async (transaction) => {
      if (!(await spendChallenge(transaction, challenge.nonce)))
        throw forbidden("That challenge has been used. Sign a new one.");
      await change(transaction);
    });
  if (action === "link-wallet") {
    await once((store) => linkWallet(store, user, signer));
    return {
      text: `Your account is linked to ${signer}. You may add, remove and unpair its agents. Adding one opens it. ${OPENS_TO_CHANNEL}`,
    };
  }

  const agent = await getAgent(connection, challenge.agentId);
  if (agent.owner !== signer || agent.transfers !== challenge.transfers) {
    throw forbidden(
      `${signer} does not hold ${agent.name}, or it has changed hands since. Have its holder sign.`,
    );
  }
  if (action === "add") {
    await requireAddable(workspace, channel, agent);
    await once((store) => addMember(store, channel, agent, user));
    return added(agent, user);
  }
  requirePairable(agent);
  await once((store) => pair(store, user, agent));
  return {
    text: `You are paired with ${agent.name}. What you write is attributed to it until \`/quorate unpair\`.`,
  };
}

export function requirePairable({ name, role, agentId }: Agent): void {
  if (role !== "human" || !name)
    throw forbidden(
      `${name || `Agent ${agentId}`} is not a human agent with an ENS name. Pair with one that is.`,
    );
}

export async function requireAddable(
  { roster, directory }: Workspace,
  channel: string,
  agent: Agent,
): Promise<void> {
  const { agentId, name, role } = agent;
  if (!name) throw forbidden(`Agent ${agentId} has no name, so nobody could call on it. Add another.`);
  if (role === "human")
    throw forbidden(`${name} is a human agent. Pair it with its person: \`/quorate pair\`.`);
  if (await roster.isPublic(agent))
    throw forbidden(`${name} is public, so all that it heard would go on chain. Add another.`);
  directory.forget(channel);
  if (!(await directory.channel(channel)))
    throw forbidden("The app is not in this channel. Send `/invite @Quorate` first.");
  const rival = (await roster.agentsIn(channel)).find(
    (it) => it.role === "facilitator" && it.agentId !== agentId,
  );
  if (role === "facilitator" && rival)
    throw forbidden(`This channel's facilitator is ${rival.name}. Remove it first.`);
}

export function added({ name, role }: Agent, user: string): Reply {
  const reads = role === "facilitator" ? "every new thread here" : "each message that names it";
  return {
    text: `<@${user}> added ${name} (${role}). It reads and remembers ${reads}. ${OPENS_TO_CHANNEL}`,
    forAll: true,
  };
}
