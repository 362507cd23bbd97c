import type { Logger } from "@quorate/host";
import { backoffMs, describeError } from "@quorate/protocol";
import type { Blocks } from "@quorate/sdk/internal";
import type { Definitions } from "./definitions.ts";
import type { View, Views } from "./views.ts";

/** Brings to `seen` the copies of `active` agents, and of any that may differ from the chain. It never throws for one. */
export type CatchUp = (seen: Blocks, isAfterReorg: boolean, active?: Iterable<number>) => Promise<void>;

/** Keeps a node's copies true between jobs: after a start, after a reorg, and after a look that fell short. */
export function createCatchUp(options: {
  views: Views;
  definitions: Definitions;
  log: Logger;
  signal: AbortSignal;
  onView?(view: View): Promise<void>;
}): CatchUp {
  const { views, definitions, log, signal, onView } = options;
  const tries = new Map<number, { count: number; nextAt: number; reason?: string }>();

  async function look(agentId: number, seen: Blocks): Promise<void> {
    const { count = 0, reason: logged } = tries.get(agentId) ?? {};
    const nextAt = performance.now() + backoffMs(count, { firstMs: 100, maxMs: 30_000 });
    try {
      const view = await views.at(agentId, seen);
      await onView?.(view);
      if (views.unsettled.has(agentId)) tries.set(agentId, { count: count + 1, nextAt });
      else tries.delete(agentId);
    } catch (error) {
      const reason = describeError(error);
      if (reason !== logged && !signal.aborted)
        log.warn({ agentId, reason }, "could not sync an agent's history with the chain");
      tries.set(agentId, { count: count + 1, nextAt, reason });
    }
  }

  return async (seen, isAfterReorg, active = []) => {
    const stale = isAfterReorg ? await definitions.agentIds() : [];
    const due = [...views.unsettled, ...tries.keys()].filter(
      (agentId) => (tries.get(agentId)?.nextAt ?? 0) <= performance.now(),
    );
    await Promise.all([...new Set([...active, ...stale, ...due])].map((agentId) => look(agentId, seen)));
  };
}
