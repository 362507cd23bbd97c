import { resolveAsset } from "@quorate/forms/asset";
import { findMandates } from "@quorate/forms/find-mandates";
import { revokeTransactions } from "@quorate/forms/mandate-changes";
import { openAgent } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { submit } from "../../agents/owner.ts";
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
  const transactions = await revokeTransactions(connection, mandates);
  const { unsigned } = context;
  const outcome = await submit(home, { from: funder, transactions, unsigned });
  const done = `${agent.name} can no longer pay${token ? " that token" : ""} from ${funder}.`;
  context.output.result(
    { funder, agentId, tokens: live.map(({ token }) => token), ...outcomeJson(outcome) },
    [outcome.unsigned.length > 0 ? "Nothing was sent." : done, ...describeOutcome(outcome)],
  );
}
