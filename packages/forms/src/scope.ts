import type { Agent } from "@quorate/protocol";
import type { Connection, NodeClient } from "@quorate/sdk";
import type { Address } from "viem";

/** What names and amounts are resolved against: a chain, and a list of trusted tokens. A home is one. */
export type Scope = { connection: Connection; config: { tokens: Record<string, Address> } };

/** An agent within a scope, and the caller's way to its members. */
export type AgentScope = { home: Scope; connection: Connection; agent: Agent; nodes: NodeClient };
