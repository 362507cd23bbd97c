import type { DecisionHint, Deployment, LandedEntry } from "@quorate/protocol";
import type { Address, Hash, Hex, PublicClient, TypedDataDefinition } from "viem";

/** A viem client and the deployment that it reaches. Most functions of the SDK take one first. */
export type Connection = { client: PublicClient; deployment: Deployment; hints?: Hints | undefined };

/**
 * Where an agent's events are, on its members' word. It spares a search of the whole chain when the RPC gives few
 * blocks of logs in a call. Neither function throws: a member that does not answer is left out.
 */
export type Hints = {
  /** Each member's list of the interactions `from` to `to`, or of as many as it has. */
  entries(agentId: number, range: { from: number; to: number }): AsyncIterable<LandedEntry[]>;
  /** Each member's list of the agent's decisions, or of the one that is named. */
  decisions(agentId: number, decisionId?: Hash): Promise<DecisionHint[][]>;
};

/** Whoever signs typed data: a viem account as it is, or a wrapper round a wallet. */
export type Signer = { address: Address; signTypedData(typedData: TypedDataDefinition): Promise<Hex> };
