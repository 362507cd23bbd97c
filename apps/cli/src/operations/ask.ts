import { type Home, openAgent } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import { ask, type Interaction } from "@quorate/sdk";
import { knownOf } from "@quorate/sdk/internal";
import { awaitFollowUps, type FollowUp } from "../agents/follow-ups.ts";
import type { Caller } from "./operation.ts";
import { noteSending, waitForAgent } from "./waiting.ts";

export type Answered = { home: Home; interaction: Interaction; followUps: FollowUp[] };

/** Gives an agent's committed answer, and what came of each request that it set off. */
export async function askAgent(
  caller: Caller,
  name: string,
  { text, session }: { text: string; session?: string | undefined },
): Promise<Answered> {
  if (!text.trim()) throw invalidInput("The question is empty. Write it after the agent's name.");
  const { home, connection, agent, nodes } = await openAgent(caller, name);
  const { agentId } = agent;
  noteSending(caller, "request", { agentId });
  const interaction = await waitForAgent(caller, agent, (sending) =>
    ask(connection, nodes, { agentId, text, session, ...sending }),
  );
  caller.note?.(knownOf(interaction));
  const followUps = await awaitFollowUps(home, interaction);
  await home.settle();
  return { home, interaction, followUps };
}
