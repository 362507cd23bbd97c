// A new definition, a new committee and a clone's lost consent each end every decision that is still open.
import type { OpenAgent } from "@quorate/home/open";
import { describeError, hasAction } from "@quorate/protocol";
import { type Decision, explainDecision, listDecisions } from "@quorate/sdk";
import type { Context } from "../commands/command.ts";
import { requireYes } from "../input/consent.ts";
import { describeBriefly } from "../output/cancelled.ts";
import { type Shown, withTerms } from "../output/decision.ts";
import { count } from "../output/terminal.ts";

/** An approval with no action is final. */
function isOpen({ status, action }: Decision): boolean {
  return status === "awaiting-human" || (status === "approved" && hasAction(action));
}

async function listOpen({ home, connection, agent, nodes }: OpenAgent): Promise<Shown[]> {
  const open = (await listDecisions(connection, agent.agentId)).filter(isOpen);
  return Promise.all(
    open.map(async (decision) => {
      const bare = { ...decision, repeated: false };
      return withTerms(home, await explainDecision(connection, nodes, decision).catch(() => bare));
    }),
  );
}

/** Lists what a change is about to cancel, and asks on a terminal. */
export async function reviewCancellations(
  { output, unsigned }: Context,
  opened: OpenAgent,
  { yes = false }: { yes?: boolean | undefined },
): Promise<Shown[]> {
  const asks = output.ask !== undefined && !yes && !unsigned;
  const seen = new Set<string>();
  // More decisions may open while the person reads the list.
  for (;;) {
    // The change may be what stops a compromised committee, so no failure to list may prevent it.
    const open = await listOpen(opened).catch(async (error) => {
      output.progress(
        `This cancels every open decision, and they could not be listed: ${describeError(error)}`,
      );
      if (asks) await requireYes(output, "Go on?");
      return [];
    });
    const names = open.map(({ decisionId, attempt }) => `${decisionId} ${attempt}`);
    if (names.every((it) => seen.has(it))) return open;
    for (const it of names) seen.add(it);
    output.progress(`This will cancel ${count(open.length, "open decision")} of ${opened.agent.name}:`);
    for (const shown of open) output.progress(describeBriefly(shown));
    if (!asks) return open;
    await requireYes(output, `Cancel ${open.length === 1 ? "it" : "them"}, and go on?`);
  }
}
