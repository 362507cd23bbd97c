import { assetAt, formatSum } from "@quorate/forms/asset";
import { findMandates } from "@quorate/forms/find-mandates";
import { openHome } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { getAgent, resolveAgent } from "@quorate/sdk";
import { describeTime, findMandateTxHashes, getMandateAllowance } from "@quorate/sdk/internal";
import { findAddressBook } from "../../input/payee.ts";
import { describeMandate } from "../../output/mandate.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string | undefined], { from?: string; all?: true }>,
): Promise<void> {
  const home = await openHome(context);
  const { connection } = home;
  const agentId = name === undefined ? undefined : (await resolveAgent(connection, name.trim())).agentId;
  const funder = options.from === undefined ? undefined : await resolveSigner(home, options.from);
  const mandates = (await findMandates(connection, { agentId, funder })).filter(
    ({ live }) => live || options.all,
  );

  const json: object[] = [];
  const lines: string[] = [];
  for (const mandate of mandates) {
    const { live, role, spent, windowEnd } = mandate;
    const [agent, asset, book, allowance, txHashes] = await Promise.all([
      getAgent(connection, mandate.agentId),
      assetAt(home, mandate.token),
      findAddressBook(home, mandate.agentId),
      // Anyone can grant a mandate, in something that is no token.
      role ? null : getMandateAllowance(connection, mandate).catch(() => null),
      findMandateTxHashes(connection, mandate),
    ]);
    json.push({ ...mandate, name: agent.name, allowance, txHashes });
    lines.push(
      `${agent.name} (agent ${agent.agentId}): ${live ? "live" : "ended"}`,
      ...describeMandate(mandate, asset, book),
      ...(windowEnd > 0
        ? [`  It has spent ${formatSum(spent, asset)} in the period to ${describeTime(windowEnd)}.`]
        : []),
      ...(allowance === null
        ? []
        : [`  The funder's mandates share an allowance of ${formatSum(allowance, asset)}.`]),
    );
  }
  context.output.result(
    json,
    lines.length > 0 ? lines : [`There are no ${options.all ? "" : "live "}mandates.`],
  );
}
