import { type MandateOptions, resolveMandate } from "@quorate/forms/mandate";
import { planGrant } from "@quorate/forms/mandate-changes";
import { openAgent } from "@quorate/home/open";
import { getPin } from "@quorate/sdk";
import type { Address } from "viem";
import { submit } from "../../agents/owner.ts";
import { findAddressBook } from "../../input/payee.ts";
import { readPaymentsFile } from "../../input/payments-file.ts";
import { asReader, resolveFunder } from "../../mandates/funder.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { describeMandate } from "../../output/mandate.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], MandateOptions & { from?: string; payeesFrom?: string }>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent } = opened;
  const reader = asReader(opened);
  const funder = await resolveFunder(home, context, options.from);
  const { timestamp: now } = await getPin(connection);
  const { payeesFrom: path } = options;
  const resolved = await resolveMandate(
    reader,
    options,
    now,
    async ({ address }): Promise<Address[]> =>
      path === undefined
        ? []
        : (await readPaymentsFile(reader, path, address)).payments.map(({ payee }) => payee),
  );
  const { asset, mandate } = resolved;
  const { id, added, transactions, warnings } = await planGrant(opened, { ...resolved, funder, now });
  const book = await findAddressBook(reader.home, agent.agentId);

  const { unsigned, note } = context;
  const outcome = await submit(home, { from: funder, transactions, unsigned, note });
  context.output.result({ ...id, ...mandate, allowanceAdded: added, warnings, ...outcomeJson(outcome) }, [
    unsigned ? `Nothing was sent. This would give ${agent.name} a mandate:` : `${agent.name} has a mandate:`,
    ...describeMandate({ ...mandate, funder }, asset, book),
    ...warnings.map((warning) => `Caution: ${warning}`),
    ...describeOutcome(outcome),
  ]);
}
