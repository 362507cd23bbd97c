import { createNotifier, type Notifier } from "@quorate/host";
import { directivesIn, type InteractionRecord, requestOf, toolCallsOf } from "@quorate/protocol";
import type { Store } from "../tables.ts";

export type FollowUps = {
  notifier: Notifier;
  /** Durably notes a landed interaction, if it sets anything off. */
  note(record: InteractionRecord): Promise<void>;
};

export function createFollowUps(store: Store): FollowUps {
  const notifier = createNotifier();
  return {
    notifier,
    async note(record) {
      const directs = directivesIn(toolCallsOf(record)).some(({ type }) => type === "request");
      if (!directs && requestOf(record)?.origin.kind !== "directive") return;
      const { agentId, requestId } = record.header.job;
      await store
        .insertInto("follow_ups")
        .values({ request_id: requestId, agent_id: agentId })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      notifier.notify();
    },
  };
}
