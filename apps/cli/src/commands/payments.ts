import { writeFileSync } from "node:fs";
import { withAssets } from "@quorate/forms/books";
import { parseDate } from "@quorate/forms/date";
import { paymentsCsv } from "@quorate/forms/payments-csv";
import { openAgent } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import { listPayments } from "@quorate/sdk";
import { describePayments, describeTotals, paymentJson } from "../output/payments.ts";
import { count } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

type Options = { since?: string; until?: string; csv?: string };

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], Options>,
): Promise<void> {
  const { output } = context;
  const since = options.since === undefined ? 0 : parseDate(options.since).first;
  const until = options.until === undefined ? Number.POSITIVE_INFINITY : parseDate(options.until).last;
  if (until < since) throw invalidInput("--until is before --since. Swap them.");

  const { home, connection, agent, nodes } = await openAgent(context, name);
  const reasons = new Set<string>();
  const onUnread = ({ message }: Error): unknown => reasons.add(message);
  const payments = await listPayments(connection, nodes, { agentId: agent.agentId, since, until, onUnread });
  const unnamed = payments.filter(({ key }) => key === null).length;
  if (unnamed > 0)
    reasons.add(
      `The committee gave no record for ${count(unnamed, "payment")}. Check that it is running, and use a reader's key with --as.`,
    );
  if (reasons.size > 0)
    output.progress(`WARNING: Names or references are missing. ${[...reasons].join(" ")}`);

  const entries = await withAssets(home, payments);
  if (options.csv !== undefined) write(options.csv, paymentsCsv(entries));
  const listed = entries.length > 0 ? describePayments(entries) : [];
  output.result(entries.map(paymentJson), [
    ...(options.csv === undefined ? listed : [`Wrote ${options.csv}.`]),
    describeTotals(entries),
  ]);
}

function write(path: string, text: string): void {
  try {
    writeFileSync(path, text, { mode: 0o600 });
  } catch (error) {
    throw invalidInput(`${path} cannot be written (${Object(error).code}). Give --csv another path.`);
  }
}
