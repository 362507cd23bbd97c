import { openAgent } from "@quorate/home/open";
import type { Firing } from "@quorate/protocol";
import { listTriggers } from "@quorate/sdk";
import { table } from "../../output/table.ts";
import type { Context, Input } from "../command.ts";

const MAX_SHOWN = 5;

const timeOf = (time: number | undefined): string | null =>
  time === undefined ? null : new Date(time * 1_000).toISOString();

const firingJson = (firing: Firing): object => ({ ...firing, time: timeOf(firing.time) });

export async function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  const { connection, agent, nodes } = await openAgent(context, name);
  const reports = await listTriggers(connection, nodes, agent.agentId);
  const rows = reports.map(({ name, next, last }) => [
    name,
    timeOf(next) ?? "-",
    timeOf(last?.time) ?? "never",
    last ? `${last.status}${last.seq ? ` in interaction ${last.seq}` : ""}` : "-",
  ]);
  const notes = reports.flatMap(({ name, problem, failures }) => [
    ...(problem ? [`${name} cannot fire: ${problem}`] : []),
    ...failures
      .slice(0, MAX_SHOWN)
      .map(({ status, time, reason }) => `${name}, ${status} at ${timeOf(time)}: ${reason}`),
    ...(failures.length > MAX_SHOWN
      ? [`${name} has ${failures.length - MAX_SHOWN} more, which --json lists.`]
      : []),
  ]);
  context.output.result(
    reports.map(({ name, next, last, failures, problem = null }) => ({
      name,
      next: timeOf(next),
      last: timeOf(last?.time),
      outcome: last ? firingJson(last) : null,
      failures: failures.map(firingJson),
      problem,
    })),
    reports.length > 0
      ? [
          ...table([["NAME", "NEXT", "LAST", "OUTCOME"], ...rows]),
          ...(notes.length > 0 ? ["", ...notes] : []),
        ]
      : [`${agent.name} has no triggers. Add "triggers" to its file, and run: quorate agent update`],
  );
}
