import { type Logger, repeat } from "@quorate/host";
import { sleep } from "@quorate/protocol";
import type { BlockWatcher } from "@quorate/sdk/internal";
import type { Approvals, Execution } from "./approvals.ts";
import { createRetries } from "./retries.ts";
import type { Relay } from "./task.ts";

/** Most actions run with their commit. The rest are in no hurry, so a round takes in many blocks at once. */
const ROUND_MS = 500;

/** Executes the approved actions that did not run with their commit, and backs off from those that revert. */
export function executeApprovals(options: {
  approvals: Approvals;
  relay: Relay;
  blocks: BlockWatcher;
  log: Logger;
  signal: AbortSignal;
}): Promise<void> {
  const { approvals, relay, blocks, log, signal } = options;
  const retries = createRetries();
  const reasons = new WeakMap<Execution, string>();

  async function attempt(execution: Execution): Promise<void> {
    const { agentId, decisionId } = execution;
    retries.start(decisionId);
    const outcome = await relay(execution);
    retries.finish(decisionId, outcome);
    if (outcome.status === "obsolete") {
      approvals.close(decisionId, (await blocks.current()).latest.number);
      log.debug({ agentId, decisionId, reason: outcome.reason }, "approved action dropped");
    } else if (outcome.status === "blocked" && reasons.get(execution) !== outcome.reason) {
      reasons.set(execution, outcome.reason);
      log.info({ agentId, decisionId, reason: outcome.reason }, "an approved action cannot run yet");
    }
  }

  return repeat({ name: "executing approved actions", log, signal }, async () => {
    await approvals.catchUp((await blocks.current()).latest);
    for (const execution of approvals.open()) {
      if (retries.isDue(execution.decisionId) && !signal.aborted) await attempt(execution);
    }
    await sleep(ROUND_MS, signal);
  });
}
