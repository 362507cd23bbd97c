import { openHome } from "@quorate/home/open";
import { resolveHuman } from "../../agents/policy.ts";
import { type ChallengeOptions, signChallenge } from "../../teams/challenge.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], ChallengeOptions>,
): Promise<void> {
  const home = await openHome(context);
  const agent = await resolveHuman(home, name);
  const effect = `This lets a Slack account speak as ${agent.name}, and propose whatever that may.`;
  await signChallenge(context, home, options, { action: "pair", signer: agent.owner, agent, effect });
}
