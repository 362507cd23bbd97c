import {
  type Agent,
  committerRoutes,
  type Definition,
  hashDefinition,
  QuorateError,
} from "@quorate/protocol";
import { floorOf } from "../chain/floor.ts";
import { getAgent } from "../chain/index.ts";
import { getPublishedDefinition } from "../chain/public.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, fromAnyMember, MEMBER_MS, toEveryMember } from "./committee.ts";

/** Gives a definition to the agent's committee, once its hash is on chain. It is safe to repeat. */
export async function publishDefinition(
  connection: Connection,
  nodes: NodeClient,
  publication: { agentId: number; definition: Definition },
): Promise<void> {
  const committee = await committeeOf(connection, await getAgent(connection, publication.agentId));
  await toEveryMember(committee, (member) =>
    nodes.call(
      member,
      committerRoutes.putDefinition,
      { ...publication, after: floorOf(connection) },
      { timeoutMs: MEMBER_MS },
    ),
  );
}

/** The agent's definition, checked against the registry's hash. */
export async function getDefinition(
  connection: Connection,
  nodes: NodeClient,
  agent: Agent,
): Promise<Definition> {
  const { agentId, definitionHash: hash } = agent;
  return fromAnyMember(await committeeOf(connection, agent), async (member, signal) => {
    const options = { signal, timeoutMs: MEMBER_MS };
    const { definition } = await nodes.call(
      member,
      committerRoutes.getDefinition,
      { agentId, hash },
      options,
    );
    if (hashDefinition(definition) === hash) return definition;
    throw new QuorateError(
      "corrupt",
      `Node ${member.account} gave a definition that does not match agent ${agentId}'s hash on chain. Tell its operator.`,
    );
  }).catch(async (error) => (await getPublishedDefinition(connection, agent)) ?? Promise.reject(error));
}
