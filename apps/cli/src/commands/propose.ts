import { openAgent } from "@quorate/home/open";
import { propose } from "@quorate/sdk";
import { type ActionOptions, parseTolerance, resolveAction } from "../input/action.ts";
import { parseKey } from "../input/decision.ts";
import { reportDecision } from "../output/decision.ts";
import { noteDecided, noteSending, waitForAgent } from "../output/waiting.ts";
import type { Context, Input } from "./command.ts";

type Options = ActionOptions & { key?: string; tolerance?: string; retry?: boolean; session?: string };

export async function run(
  context: Context,
  { args: [name, args], options }: Input<[string, string[]], Options>,
): Promise<void> {
  const { text, retry, session } = options;
  const key = parseKey(options.key);
  const toleranceBps = parseTolerance(options.tolerance);
  const opened = await openAgent(context, name);
  const { home, connection, agent, nodes } = opened;
  const action = await resolveAction(opened, options, args);
  const { agentId } = agent;
  noteSending(context, "proposal", { agentId, key });
  const report = await waitForAgent(context, agent, (sending) =>
    propose(connection, nodes, { agentId, key, action, text, toleranceBps, retry, session, ...sending }),
  );
  noteDecided(context, { ...report, key });
  await home.settle();
  await reportDecision(context.output, home, report);
}
