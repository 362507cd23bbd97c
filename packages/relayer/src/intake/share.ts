import { type Database, type Logger, shareWork } from "@quorate/host";
import { describeError, hashJson, RelayTrouble, type Settings, schema } from "@quorate/protocol";
import { z } from "zod";
import { type Outcome, type Relay, Task } from "../task.ts";

const SharedOutcome = z.union([
  z.object({ status: z.literal("sent"), hash: schema.hash }),
  z.object({
    status: z.enum(["waiting", "obsolete", "blocked"]),
    reason: z.string(),
    trouble: RelayTrouble.optional(),
  }),
]) as z.ZodType<Outcome>;

/**
 * Has one of the relayers that share a store take each try at a task, so that they do not pay for rival
 * transactions. Each keeps its own key and journal. What one has sent is left to it for `relayMs`.
 */
export async function shareRelay(
  relay: Relay,
  options: {
    database: Database;
    committeeIds: readonly number[];
    settings: Settings;
    log: Logger;
    signal: AbortSignal;
  },
): Promise<{ relay: Relay; close(): Promise<void> }> {
  const committees = options.committeeIds.toSorted((a, b) => a - b);
  const shared = await shareWork({
    ...options,
    name: `relayer-${hashJson("committees", committees).slice(2, 18)}`,
    input: Task,
    output: SharedOutcome,
    work: relay,
    keepMs: ({ status }) => (status === "sent" ? options.settings.relayMs : 0),
  });
  return {
    relay: (task) => shared.run(task).catch((error) => ({ status: "waiting", reason: describeError(error) })),
    close: shared.close,
  };
}
