import type { Agent } from "@quorate/protocol";
import type { Applied } from "../agents/apply.ts";
import type { Outcome, Sent, Unsigned } from "../agents/owner.ts";
import { cancelledJson, describeCancelled } from "./cancelled.ts";
import type { Shown } from "./decision.ts";
import { describeTransaction } from "./receipts.ts";
import { table } from "./table.ts";
import type { Output } from "./terminal.ts";

function describeSent({ description, txHash, gasUsed }: Sent): string {
  return `${describeTransaction(txHash, gasUsed)}: ${description}`;
}

function describeUnsigned(transaction: Unsigned): string[] {
  const { description, chainId, from, to, value, data, reverts, unchecked } = transaction;
  const rows = Object.entries({ chain: chainId, from, to, value, data }).map(([key, it]) => [
    key,
    String(it),
  ]);
  return [
    "",
    `To sign elsewhere: ${description}`,
    ...table(rows, "  "),
    ...(reverts
      ? [
          `WARNING: This transaction would revert now, because ${reverts}. Do not sign it until that is fixed.`,
        ]
      : []),
    ...(unchecked ? [`This transaction may revert: it was not checked, because ${unchecked}.`] : []),
  ];
}

export function describeOutcome({ sent, unsigned }: Outcome): string[] {
  return [...sent.map((it) => `  ${describeSent(it)}`), ...unsigned.flatMap(describeUnsigned)];
}

export function outcomeJson({ sent, unsigned }: Outcome): object {
  return { txHashes: sent.map(({ txHash }) => txHash), transactions: unsigned };
}

/** Prints what an owner's command did to an agent. `done` is said only if something was sent. */
export function reportChange(
  output: Output,
  { agent, outcome, done, cancelled }: { agent: Agent; outcome: Outcome; done: string; cancelled?: Shown[] },
): void {
  const headline = outcome.sent.length === 0 && outcome.unsigned.length > 0 ? "Nothing was sent." : done;
  output.result({ ...agent, ...outcomeJson(outcome), ...(cancelled && cancelledJson(cancelled)) }, [
    headline,
    ...describeOutcome(outcome),
    ...describeCancelled(cancelled ?? [], outcome),
  ]);
}

/** Prints the result of `agent create` or `agent update`. */
export function reportApplied(
  output: Output,
  applied: Applied,
  {
    verb,
    parentName,
    cancelled,
    warnings,
  }: { verb: string; parentName: string; cancelled?: Shown[]; warnings?: string[] },
): void {
  const { agent, spec, sent, unsigned } = applied;
  for (const warning of spec.warnings) output.progress(warning);
  const identity = agent ?? {
    agentId: null,
    name: `${spec.label}.${parentName}`,
    role: spec.role,
    account: null,
  };
  const headline =
    agent && (sent.length > 0 || unsigned.length === 0)
      ? [
          `${sent.length > 0 ? `${verb} ${agent.name}` : `${agent.name} matches its file`} (agent ${agent.agentId}, ${agent.role}).`,
          `  Account: ${agent.account}`,
        ]
      : ["Nothing was sent."];
  const next =
    unsigned.length > 0
      ? ["", "Once these have landed, run the command again, with no --unsigned or --safe-file, to finish."]
      : [];
  output.result(
    {
      ...identity,
      ...outcomeJson(applied),
      ...(cancelled && cancelledJson(cancelled)),
      ...(warnings && { warnings: [...spec.warnings, ...warnings] }),
    },
    [...headline, ...describeOutcome(applied), ...next, ...describeCancelled(cancelled ?? [], applied)],
  );
}
