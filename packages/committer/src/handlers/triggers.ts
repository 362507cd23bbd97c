import { type Handler, handle } from "@quorate/host";
import { committerRoutes, QuorateError } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { whyUnavailable } from "@quorate/validation";
import { readsAll } from "../access.ts";
import type { Ports } from "../member/ports.ts";
import type { Triggers } from "../triggers/index.ts";

export function triggerHandlers(
  options: Pick<Ports, "members" | "views"> & { connection: Connection },
  triggers: Triggers,
): Handler[] {
  return [
    handle(committerRoutes.listTriggers, async ({ agentId, after }, { caller }) => {
      const view = await options.views.fresh(agentId, after);
      if (!(await readsAll(options, view, caller))) {
        const message = `${caller} may not read the triggers of agent ${agentId}. Ask as its owner or one of its readers.`;
        throw new QuorateError("forbidden", message);
      }
      if (view.status !== "ready") throw new QuorateError("agent_unavailable", whyUnavailable(view) ?? "");
      return { triggers: await triggers.report(view) };
    }),
  ];
}
