import {
  type Agent,
  decisionIdOf,
  type HistoryHead,
  type Pin,
  type Proposal,
  type Request,
  requestIdOf,
} from "@quorate/protocol";
import {
  type ChainRequest,
  type Connection,
  getAgent,
  getChainRequest,
  getHistoryHead,
  getPaidAt,
  getPin,
} from "@quorate/sdk";
import {
  countAccountCalls,
  type DecisionState,
  type GrantState,
  getDecisionState,
  getGrant,
  getGrantStates,
  hasAccepted,
  whyMisnamed,
} from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import { isAuthentic } from "./authenticity.ts";
import { areLive } from "./erasure.ts";

type Grant = Awaited<ReturnType<typeof getGrant>>;

/** All that admission and staleness ask of the chain. Where a block is left out, it is the latest. */
export type Chain = {
  requestIdOf(request: Request): Hash;
  isAuthentic(request: Request): Promise<boolean>;
  getPin(blockNumber: number): Promise<Pin>;
  getAgent(agentId: number, block: Pin): Promise<Agent>;
  getHistoryHead(agentId: number, block: Pin): Promise<HistoryHead>;
  getChainRequest(id: number, block: Pin): Promise<ChainRequest | undefined>;
  getDecision(
    agentId: number,
    key: Hash,
    block: Pin,
  ): Promise<Pick<DecisionState, "attempt" | "status"> | undefined>;
  /** Whether a run has paid a line with this key. */
  isPaid(agentId: number, key: Hash, block: Pin): Promise<boolean>;
  whyMisnamed(proposal: Proposal, scope: Address | undefined): string | undefined;
  getGrantStates(grantIds: readonly number[], block?: Pin): Promise<GrantState[]>;
  getGrant(grantId: number, block: Pin): Promise<Grant>;
  hasAccepted(agentId: number, grant: Grant, block: Pin): Promise<boolean>;
  areLive(grantIds: readonly number[] | undefined, block?: Pin): Promise<boolean>;
  countAccountCalls(agent: Agent, block: Pin): Promise<bigint>;
};

export function chainOf(connection: Connection): Chain {
  const at = ({ hash }: Pin): { blockHash: Hash } => ({ blockHash: hash });
  return {
    requestIdOf: (request) => requestIdOf(connection.deployment, request),
    isAuthentic: (request) => isAuthentic(connection, request),
    getPin: (blockNumber) => getPin(connection, blockNumber),
    getAgent: (agentId, block) => getAgent(connection, agentId, at(block)),
    getHistoryHead: (agentId, block) => getHistoryHead(connection, agentId, at(block)),
    getChainRequest: (id, block) => getChainRequest(connection, id, at(block)),
    getDecision: (agentId, key, block) => getDecisionState(connection, decisionIdOf(agentId, key), at(block)),
    isPaid: async (agentId, key, block) =>
      (await getPaidAt(connection, { agentId, key }, at(block))) !== undefined,
    whyMisnamed: (proposal, scope) => whyMisnamed(connection, proposal, scope),
    getGrantStates: (grantIds, block) => getGrantStates(connection, grantIds, block && at(block)),
    getGrant: (grantId, block) => getGrant(connection, grantId, at(block)),
    hasAccepted: (agentId, grant, block) => hasAccepted(connection, agentId, grant, at(block)),
    areLive: (grantIds, block) => areLive(connection, grantIds, block),
    countAccountCalls: (agent, block) => countAccountCalls(connection, agent, at(block)),
  };
}
