import {
  type Agent,
  type Definition,
  hashDefinition,
  includes,
  type Pin,
  QuorateError,
  type Receipt,
  type Request,
  uncoveredIn,
} from "@quorate/protocol";
import { type Connection, findGrant, type Grant, getAgent, getCommittee } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import { isAuthentic, whyForbidden } from "@quorate/validation";
import type { Address } from "viem";
import type { Source } from "./answer.ts";

// Nothing here looks at a folder, so no refusal can depend on what one holds.

/** The server, and the chain as it sees it for one call. */
export type Standpoint = { connection: Connection; server: Address; sources: readonly Source[]; latest: Pin };

/** The source behind a grant, if the grant is the live one for that ID, covers `asker` and is this server's. */
export async function findPermitted(
  { connection, server, sources, latest }: Standpoint,
  wanted: { grantId: number; agentId: number; sourceId: string | undefined; asker: Address },
): Promise<{ source: Source; grant: Grant } | undefined> {
  const { grantId, agentId, sourceId = "", asker } = wanted;
  const grant = await findGrant(connection, { agentId, sourceId }, { blockHash: latest.hash });
  // An idle chain still calls a grant live after its time is up.
  if (grant?.grantId !== grantId || grant.status !== "live" || grant.expires <= timeAfter(latest)) return;
  if (grant.server !== server || !covers(grant, asker)) return;
  // Anyone can name this server in a grant to their own agent. Only the folder's owner is obeyed.
  const source = sources.find(({ id, owner }) => id === grant.sourceId && owner === grant.owner);
  return source && { source, grant };
}

/** Throws unless `caller` is one of the agent's executors, at work on a request that its asker really made. */
export async function requireExecutor(
  { connection, latest }: Standpoint,
  { caller, request, definition }: { caller: Address; request: Request; definition: Definition },
): Promise<void> {
  const agent = await getAgent(connection, request.agentId, { blockHash: latest.hash });
  if (!isCurrent(agent, definition)) {
    throw new QuorateError(
      "conflict",
      `Agent ${agent.agentId}'s definition has changed. Send the current one.`,
    );
  }
  const isAllowed =
    definition.executors.includes(caller) &&
    !definition.public &&
    whyForbidden(agent, definition, request) === undefined &&
    request.deadline >= timeAfter(latest) &&
    (await isAuthentic(connection, request));
  if (isAllowed) return;
  throw new QuorateError(
    "forbidden",
    "A source answers only an agent's executors, about an open request that its asker signed. Ask the agent.",
  );
}

/** The source that a trigger watches and when it began, if `caller` is a member of the committee that fires it. */
export async function findWatched(
  standpoint: Standpoint,
  wanted: { caller: Address; agentId: number; grantId: number; definition: Definition; trigger: string },
): Promise<{ source: Source; afterMs: number } | undefined> {
  const { connection, latest } = standpoint;
  const { caller, agentId, grantId, definition } = wanted;
  const agent = await getAgent(connection, agentId, { blockHash: latest.hash });
  if (!isCurrent(agent, definition)) {
    throw new QuorateError(
      "conflict",
      `Agent ${agent.agentId}'s definition has changed. Send the current one.`,
    );
  }
  const { on, transfers } = definition.triggers?.find(({ name }) => name === wanted.trigger) ?? {};
  if (on?.kind !== "source" || transfers !== agent.transfers || definition.public) return undefined;
  const { members } = await getCommittee(connection, agent.committeeId);
  if (!members.some(({ account }) => account === caller)) return undefined;
  const { sourceId, afterMs } = on;
  const permitted = await findPermitted(standpoint, { grantId, agentId, sourceId, asker: agent.owner });
  return permitted && { source: permitted.source, afterMs };
}

/** Whether a grant covers everyone whom the answer to a request will reach, besides its asker. */
export async function coversRelayed(
  { connection, latest }: Standpoint,
  { request, definition }: { request: Request; definition: Definition },
  { askers }: Grant,
): Promise<boolean> {
  const agent = await getAgent(connection, request.agentId, { blockHash: latest.hash });
  return uncoveredIn({ agent, definition, request }, askers) === undefined;
}

/** Whether `caller` may see the record that holds a citation: its asker, the agent's owner or a reader. */
export async function mayRecover(
  { connection, latest }: Standpoint,
  { caller, receipt, definition }: { caller: Address; receipt: Receipt; definition?: Definition | undefined },
): Promise<boolean> {
  const agent = await getAgent(connection, receipt.agentId, { blockHash: latest.hash });
  if (caller === receipt.asker || caller === agent.owner) return true;
  return definition !== undefined && isCurrent(agent, definition) && includes(definition.readers, caller);
}

function covers({ askers }: Grant, asker: Address): boolean {
  return askers === "agent" || askers.includes(asker);
}

function isCurrent(agent: Agent, definition: Definition): boolean {
  return hashDefinition(definition) === agent.definitionHash;
}
