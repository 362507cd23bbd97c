import type { Audit } from "@quorate/sdk";
import { count } from "./terminal.ts";

export function describeAudit({ ok, interactions, problems, unreachable }: Audit): string[] {
  const skipped = unreachable.map((node) => `${node} did not answer, so its copy was not checked.`);
  if (ok)
    return [
      `${count(interactions, "interaction")}: every copy that was checked matches the chain.`,
      ...skipped,
    ];
  return [
    `${count(interactions, "interaction")}, with ${count(problems.length, "problem")}:`,
    ...problems.map(({ message, record }) => `  ${message} Its record is ${record}.`),
    ...skipped,
    ...(problems.some(({ certified }) => !certified)
      ? ["Tell the operator of each node that is named to restore its store from a backup."]
      : []),
    ...(problems.some(({ certified }) => certified)
      ? [
          "Its committee certified a record that is false, which no honest one does. Pause the agent, check its decisions' terms, and move it.",
        ]
      : []),
  ];
}
