import type { DailyCap, Database, HealthCheck, Logger, Metrics, Routes } from "@quorate/host";
import type { Agent, FailedFiring } from "@quorate/protocol";
import type { Relayer } from "@quorate/relayer";
import type { LocalAccount } from "viem";
import type { NodeSpec } from "../spec.ts";

/** What every role's factory takes. */
export type Parts = Pick<NodeSpec, "connection" | "settings" | "blocks"> & {
  account: LocalAccount;
  database: Database;
  log: Logger;
  serves(agent: Agent): boolean;
};

export type RoleContext = { spec: NodeSpec; parts: Parts; metrics: Metrics };

export type Role = {
  routes?: Routes;
  checks: HealthCheck[];
  settle?: Relayer["settle"];
  listFailedFirings?(since: number): Promise<FailedFiring[]>;
  run(signal: AbortSignal): Promise<void>;
};

/** Publishes a daily cap, and returns the function that publishes its use. */
export function gaugeCap(
  metrics: Metrics,
  cap: DailyCap,
  { name, scale }: { name: "tokens" | "eth"; scale: number },
): (used: number) => void {
  metrics.gauge(`${name}_per_day`, "The daily cap.")(cap.limit / scale);
  const set = metrics.gauge(`${name}_today`, "What counts against the daily cap since midnight UTC.");
  return (used) => set(used / scale);
}
