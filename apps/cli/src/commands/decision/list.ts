import { openAgent } from "@quorate/home/open";
import { explainDecision, listDecisions } from "@quorate/sdk";
import { decisionJson, type Shown, withTerms } from "../../output/decision.ts";
import { table } from "../../output/table.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  const { home, connection, agent, nodes } = await openAgent(context, name);
  const reports: Shown[] = [];
  for (const decision of await listDecisions(connection, agent.agentId)) {
    reports.push(await withTerms(home, await explainDecision(connection, nodes, decision)));
  }
  const rows = reports.flatMap((it) => [
    [
      it.status,
      it.key ?? it.decisionId,
      it.reference ?? "",
      it.confirmedBy ?? "",
      `${it.terms.summary}${it.discrepancy ? ". WARNING: its record disagrees with the chain" : ""}`,
    ],
    ...(it.terms.run?.lines ?? []).map(({ text, name, payee }, index) => [
      "",
      "",
      it.lineKeys?.[index]?.reference ?? "",
      "",
      `  ${text} to ${name ? `${name}, ` : ""}${payee}`,
    ]),
  ]);
  context.output.result(
    reports.map(decisionJson),
    rows.length > 0
      ? table([["STATUS", "KEY", "REFERENCE", "APPROVER", "TERMS"], ...rows])
      : [`${agent.name} has no decisions yet.`],
  );
}
