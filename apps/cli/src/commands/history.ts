import { openAgent } from "@quorate/home/open";
import { getHistory } from "@quorate/sdk";
import { describeRecord, entryJson } from "../output/history.ts";
import type { Context, Input } from "./command.ts";
import { exportRecording } from "./recording.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], { trace?: boolean; recording?: string; out?: string }>,
): Promise<void> {
  if (options.recording !== undefined || options.out !== undefined)
    return exportRecording(context, name, options);
  const { trace = false } = options;
  const { connection, agent, nodes } = await openAgent(context, name);
  const entries = await getHistory(connection, nodes, { agentId: agent.agentId });
  const lines = entries.flatMap(({ seq, blockNumber, txHash, record }) => [
    `#${seq}, block ${blockNumber}, transaction ${txHash}`,
    ...(record
      ? describeRecord(record, trace)
      : [`  No member gave this record to ${nodes.signer.address}.`]),
    "",
  ]);
  context.output.result(
    entries.map((entry) => entryJson(entry, trace)),
    entries.length > 0 ? lines.slice(0, -1) : [`${agent.name} has no interactions yet.`],
  );
}
