import { agentAccountAbi } from "@quorate/contracts";
import { type Agent, type Committee, isQuorateError, QuorateError, roles } from "@quorate/protocol";
import { type Address, encodeFunctionData } from "viem";
import type { Connection } from "../connection.ts";
import { batched } from "./batch.ts";
import { committeesOf, nameOf, registryOf } from "./contracts.ts";
import { type At, call, read, readEach } from "./rpc.ts";

/** What the registry holds about an agent. Throws `not_found` if there is none. */
export async function getAgent(connection: Connection, agentId: number, at?: At): Promise<Agent> {
  if (!Number.isSafeInteger(agentId) || agentId < 1) throw noSuchAgent(String(agentId));
  const agent = await read(
    connection,
    { ...registryOf(connection), functionName: "getAgent", args: [BigInt(agentId)] },
    at,
  );
  const hasConsent =
    agent.speaksFor === 0n ||
    (await read(
      connection,
      { ...registryOf(connection), functionName: "hasConsent", args: [BigInt(agentId)] },
      at,
    ));
  return {
    ...agent,
    ...(!hasConsent && { consentLapsed: true }),
    agentId,
    name: agent.label && `${agent.label}.${connection.deployment.parentName}`,
    role: nameOf(roles, agent.role),
    speaksFor: Number(agent.speaksFor),
  };
}

/**
 * Finds an agent by its label, full name or ID, in any letter case. Digits are an ID before they are a
 * label, so that nobody can take over "7" by minting it; the full name always means the label.
 *
 * @example
 * const { agentId, account, paused } = await resolveAgent(connection, "treasury");
 */
export async function resolveAgent(connection: Connection, name: string): Promise<Agent> {
  const typed = name.trim().toLowerCase();
  if (/^[1-9]\d*$/.test(typed) && Number(typed) <= (await countAgents(connection))) {
    return getAgent(connection, Number(typed));
  }
  const suffix = `.${connection.deployment.parentName.toLowerCase()}`;
  const label = typed.endsWith(suffix) ? typed.slice(0, -suffix.length) : typed;
  const agentId = await read(connection, {
    ...registryOf(connection),
    functionName: "agentIdOf",
    args: [label],
  });
  if (agentId === 0n) throw noSuchAgent(JSON.stringify(name.slice(0, 100)));
  return getAgent(connection, Number(agentId));
}

/** Every agent, by ID. */
export async function listAgents(connection: Connection): Promise<Agent[]> {
  const ids = Array.from({ length: await countAgents(connection) }, (_, index) => index + 1);
  return readEach(ids, (agentId) => getAgent(connection, agentId));
}

/** A committee's members, threshold and key. Throws `not_found` if there is none. */
export async function getCommittee(connection: Connection, committeeId: number): Promise<Committee> {
  const committee = await read(connection, {
    ...committeesOf(connection),
    functionName: "getCommittee",
    args: [committeeId],
  });
  return { committeeId, ...committee };
}

/** The ID of exactly this committee, if it is registered. */
export async function findCommitteeId(
  connection: Connection,
  { members, threshold, key, transcript }: Omit<Committee, "committeeId">,
): Promise<number | undefined> {
  const args = [members.map(({ account }) => account), threshold, key, transcript] as const;
  return (await read(connection, { ...committeesOf(connection), functionName: "idOf", args })) || undefined;
}

/** Agents' IDs run from 1 to this. */
export async function countAgents(connection: Connection, at?: At): Promise<number> {
  return Number(
    await read(connection, { ...registryOf(connection), functionName: "totalAgents", args: [] }, at),
  );
}

export async function countAgentsOf(connection: Connection, owner: Address): Promise<number> {
  return Number(
    await read(connection, { ...registryOf(connection), functionName: "balanceOf", args: [owner] }),
  );
}

/** An agent's committee and epoch, which cost less to read than the whole of it. */
export function getStanding(
  connection: Connection,
  agentId: number,
  at?: At,
): Promise<Pick<Agent, "committeeId" | "epoch"> | undefined> {
  const view = { ...registryOf(connection), functionName: "standingOf", args: [BigInt(agentId)] } as const;
  return read(connection, view, at).catch((error) =>
    isQuorateError(error, "not_found") ? undefined : Promise.reject(error),
  );
}

/** How many calls an agent's account has made. An account that is not deployed yet has made none. */
export async function countAccountCalls(
  connection: Connection,
  { account }: Agent,
  at?: At,
): Promise<bigint> {
  const transaction = {
    to: account,
    data: encodeFunctionData({ abi: agentAccountAbi, functionName: "state" }),
  };
  const { data } = await batched(connection, transaction, at, () => call(connection, transaction, at));
  return data === "0x" ? 0n : BigInt(data);
}

function noSuchAgent(name: string): QuorateError {
  return new QuorateError(
    "not_found",
    `There is no agent ${name}. Run \`quorate agent list\` to see the agents.`,
  );
}
