import { openHome, reach } from "@quorate/home/open";
import { updateAgent } from "../../agents/apply.ts";
import { reviewCancellations } from "../../agents/cancellations.ts";
import { readAgentFile } from "../../agents/file.ts";
import { warningsOfSeller } from "../../agents/inheritance.ts";
import { reviewPolicy } from "../../agents/policy-changes.ts";
import { requireYes } from "../../input/consent.ts";
import { reportApplied } from "../../output/agent.ts";
import type { Shown } from "../../output/decision.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [path], options }: Input<[string], { yes?: boolean }>,
): Promise<void> {
  const { output, unsigned } = context;
  const file = readAgentFile(path);
  const home = await openHome(context);
  let cancelled: Shown[] = [];
  let warnings: string[] = [];
  const applied = await updateAgent(home, file, {
    unsigned,
    beforeSettingPolicy: (change) => reviewPolicy(context, home, change, options),
    async beforeRedefining({ agent, definition, isBought }) {
      const opened = reach(home, agent);
      warnings = isBought ? await warningsOfSeller(opened, definition) : [];
      for (const warning of warnings) output.progress(warning);
      if (warnings.length > 0 && !options.yes && !unsigned) await requireYes(output, "Go on?");
      cancelled = await reviewCancellations(context, opened, options);
    },
  });
  const { parentName } = home.config.deployment;
  reportApplied(output, applied, { verb: "Updated", parentName, cancelled, warnings });
}
