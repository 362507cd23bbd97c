import { type Handler, handle, longPoll } from "@quorate/host";
import { type Agent, committerRoutes, QuorateError } from "@quorate/protocol";
import { type Connection, checkConfirmation, getAgent } from "@quorate/sdk";
import { type BlockWatcher, getDecisionState } from "@quorate/sdk/internal";
import { blocksAfter } from "@quorate/validation";
import type { Outbox, RelayWork } from "../store/outbox.ts";

export function relayerHandlers(options: {
  connection: Connection;
  blocks: BlockWatcher;
  outbox: Outbox;
  signal: AbortSignal;
  serves(agent: Agent): boolean;
}): Handler[] {
  const { connection, outbox } = options;
  return [
    // Anyone may send one: its authority is the approver's signature, which the contract checks.
    handle(committerRoutes.submitConfirmation, async ({ confirmation, after }) => {
      const { agentId, decisionId } = confirmation;
      const at = { blockHash: (await blocksAfter(options, after)).latest.hash };
      const decision = await getDecisionState(connection, decisionId, at);
      if (decision?.agentId !== agentId || !options.serves(await getAgent(connection, agentId, at))) {
        throw new QuorateError(
          "not_found",
          `This node knows no decision ${decisionId} of agent ${agentId}. Send the confirmation to the agent's committee.`,
        );
      }
      const problem = await checkConfirmation(connection, confirmation, at);
      if (problem) throw new QuorateError("reverted", `The confirmation would fail: ${problem}`);
      await outbox.addConfirmation(confirmation);
      options.blocks.hurry();
      return {};
    }),

    // Open to any caller, since all of it is about to be on chain.
    handle(committerRoutes.pullRelayWork, ({ known, waitMs, troubles = [] }, { signal }) => {
      for (const { id, trouble } of troubles) outbox.noteTrouble(id, trouble);
      const seen = new Set(known);
      return longPoll(outbox.notifier, {
        waitMs,
        signals: [signal, options.signal],
        async look(): Promise<RelayWork> {
          const { certificates, confirmations, executions, refunds } = outbox.work();
          return {
            certificates: certificates.filter(({ id }) => !seen.has(id)),
            confirmations: confirmations.filter(({ id }) => !seen.has(id)),
            refunds: refunds.filter(({ id }) => !seen.has(id)),
            executions: executions.filter(({ id }) => !seen.has(id)),
          };
        },
        isReady: (work) => Object.values(work).some(({ length }) => length > 0),
      });
    }),
  ];
}
