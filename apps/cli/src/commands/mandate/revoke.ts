import { openAgent } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { type Connection, type MandateState, revokeMandateTransaction, type Transaction } from "@quorate/sdk";
import { clearAllowanceTransactions } from "@quorate/sdk/internal";
import { submit } from "../../agents/owner.ts";
import { resolveAsset } from "../../input/asset.ts";
import { findMandates } from "../../mandates/find.ts";
import { resolveFunder } from "../../mandates/funder.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], { from?: string; asset?: string }>,
): Promise<void> {
  const { home, connection, agent } = await openAgent(context, name);
  const { agentId } = agent;
  const funder = await resolveFunder(home, context, options.from);
  const token = options.asset === undefined ? undefined : (await resolveAsset(home, options.asset)).address;
  const mandates = await findMandates(connection, { agentId, funder, token });
  if (mandates.length === 0) {
    throw new QuorateError(
      "not_found",
      `${agent.name} has had no such mandate from ${funder}, so nothing was ended. Name the funder with --as or --from: see quorate mandate list ${agentId}.`,
    );
  }

  const live = mandates.filter((mandate) => mandate.live);
  const transactions = live.map((mandate) => revokeMandateTransaction(connection, mandate));
  for (const mandate of mandates) transactions.push(...(await clearUnused(connection, mandate)));
  const { unsigned } = context;
  const outcome = await submit(home, { from: funder, transactions, unsigned });
  const done = `${agent.name} can no longer pay${token ? " that token" : ""} from ${funder}.`;
  context.output.result(
    { funder, agentId, tokens: live.map(({ token }) => token), ...outcomeJson(outcome) },
    [outcome.unsigned.length > 0 ? "Nothing was sent." : done, ...describeOutcome(outcome)],
  );
}

/** The allowance goes with the last mandate that rests on it. It is useless without one, so it stays if in doubt. */
async function clearUnused(
  connection: Connection,
  { agentId, funder, token }: MandateState,
): Promise<Transaction[]> {
  try {
    const all = await findMandates(connection, { funder, token });
    if (all.some((it) => it.agentId !== agentId && it.live && !it.role)) return [];
    return await clearAllowanceTransactions(connection, { funder, token });
  } catch {
    return [];
  }
}
