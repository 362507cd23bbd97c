import { writeFileSync } from "node:fs";
import { openAgent } from "@quorate/home/open";
import { invalidInput, stringify } from "@quorate/protocol";
import { exportHistory } from "@quorate/sdk";
import { count } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

export async function run(context: Context, { args: [name, file] }: Input<[string, string]>): Promise<void> {
  const { connection, agent, nodes } = await openAgent(context, name);
  const exported = await exportHistory(connection, nodes, agent);
  try {
    writeFileSync(file, `${stringify(exported)}\n`, { mode: 0o600, flag: "wx", flush: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw invalidInput(
      code === "EEXIST"
        ? `${file} exists, and may be the only copy of something. Remove it, or give another name.`
        : `${file} cannot be written (${code}). Check the path.`,
    );
  }

  const missing = exported.records.flatMap((record, index) => (record ? [] : index + 1));
  const interactions = exported.records.length - missing.length;
  context.output.result({ agentId: agent.agentId, name: agent.name, file, interactions, missing }, [
    `Wrote the definition and ${count(interactions, "interaction")} of ${agent.name} to ${file}.`,
    ...(missing.length > 0 ? [`No member had ${count(missing.length, "other")}, from #${missing[0]}.`] : []),
  ]);
}
