import { openHome } from "@quorate/home/open";
import { updateAgent } from "../../agents/apply.ts";
import { readAgentFile } from "../../agents/file.ts";
import { reportApplied } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [path] }: Input<[string]>): Promise<void> {
  const file = readAgentFile(path);
  const home = await openHome(context);
  const applied = await updateAgent(home, file, context);
  reportApplied(context.output, applied, { verb: "Updated", parentName: home.config.deployment.parentName });
}
