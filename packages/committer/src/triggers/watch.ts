import type { Replica } from "@quorate/memory";
import type { Agent, Sighting, Trigger } from "@quorate/protocol";
import type { Connection, NodeClient } from "@quorate/sdk";
import type { Blocks } from "@quorate/sdk/internal";
import type { Address } from "viem";
import type { Pool } from "../member/pool.ts";
import type { Runtime } from "../member/ports.ts";
import type { Firings } from "./firings.ts";

/** What it takes to look for one trigger's occasions. */
export type Watch = {
  connection: Connection;
  nodes: NodeClient;
  replica: Pick<Replica, "answerTo" | "holding">;
  pool: Pool;
  runtime: Runtime;
  /** How often an idle node looks at the chain. */
  idleMs: number;
  agentId: number;
  account: Address;
  /** As it was when this epoch was first seen. */
  agent: Agent;
  trigger: Trigger;
  firings: Firings;
  /** Reports an occasion that will never run, unless history shows that it has. */
  miss(seen: Sighting, time: number, reason: string): Promise<void>;
  sourceUrl?: ((server: Address) => string | undefined) | undefined;
  /** Asks for a block, of a chain that mines only on demand. */
  mine?: (() => Promise<unknown>) | undefined;
};

/** Queues the occasions that have come since it last ran. It throws why it cannot look. */
export type Find = (seen: Blocks) => Promise<void>;
