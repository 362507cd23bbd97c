import { openHome } from "@quorate/home/open";
import { OPENS_TO_CHANNEL } from "@quorate/orchestrator";
import { invalidInput } from "@quorate/protocol";
import { resolveAgent } from "@quorate/sdk";
import { type ChallengeOptions, parseSlackId, signChallenge } from "../../teams/challenge.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], ChallengeOptions & { channel?: string }>,
): Promise<void> {
  const channel = parseSlackId(options.channel, "channel");
  const home = await openHome(context);
  const agent = await resolveAgent(home.connection, name);
  if (agent.role === "human") throw invalidInput(`${agent.name} is a human agent. Use: quorate team pair`);
  const effect = `This adds ${agent.name} to the Slack channel ${channel}. ${OPENS_TO_CHANNEL}`;
  await signChallenge(context, home, options, { action: "add", signer: agent.owner, agent, channel, effect });
}
