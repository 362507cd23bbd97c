import { openAgent } from "@quorate/home/open";
import { getAgent, pauseTransaction, resumeTransaction } from "@quorate/sdk";
import type { Context } from "../commands/command.ts";
import { reportChange } from "../output/agent.ts";
import { submit } from "./owner.ts";

export async function setPaused(context: Context, name: string, paused: boolean): Promise<void> {
  const { home, connection, agent: before } = await openAgent(context, name);
  const { agentId, owner } = before;
  const transaction = (paused ? pauseTransaction : resumeTransaction)(connection, agentId);
  const outcome = await submit(home, {
    from: owner,
    transactions: [transaction],
    unsigned: context.unsigned,
  });
  const agent = await getAgent(connection, agentId);
  const done = `${agent.name} is ${agent.paused ? "paused" : "running"}.`;
  reportChange(context.output, { agent, outcome, done });
}
