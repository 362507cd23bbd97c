import { openAgent } from "@quorate/home/open";
import { type DecisionReport, explainDecision, listDecisions } from "@quorate/sdk";
import { decisionJson } from "../../output/decision.ts";
import { table } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  const { connection, agent, nodes } = await openAgent(context, name);
  const reports: DecisionReport[] = [];
  for (const decision of await listDecisions(connection, agent.agentId)) {
    reports.push(await explainDecision(connection, nodes, decision));
  }
  const rows = reports.map((it) => [
    it.status,
    it.key ?? it.decisionId,
    it.simulation?.summary.join(" ") ?? "",
  ]);
  context.output.result(
    reports.map(decisionJson),
    rows.length > 0
      ? table([["STATUS", "KEY", "SIMULATION"], ...rows])
      : [`${agent.name} has no decisions yet.`],
  );
}
