import { openHome } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { createAgent } from "../../agents/apply.ts";
import { readAgentFile } from "../../agents/file.ts";
import { reportApplied } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [path], options }: Input<[string], { owner?: string }>,
): Promise<void> {
  const file = readAgentFile(path);
  const home = await openHome(context);
  const owner = options.owner === undefined ? undefined : await resolveSigner(home, options.owner);
  const applied = await createAgent(home, file, { owner, unsigned: context.unsigned });
  reportApplied(context.output, applied, { verb: "Created", parentName: home.config.deployment.parentName });
}
