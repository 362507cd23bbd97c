import { openAgent } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { parseSourceId } from "@quorate/home/sources/catalog";
import { invalidInput } from "@quorate/protocol";
import { acceptSourceTransaction } from "@quorate/sdk";
import { zeroAddress } from "viem";
import { submit } from "../../agents/owner.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [typed, name], options: { from } }: Input<[string, string], { from?: string }>,
): Promise<void> {
  const sourceId = parseSourceId(typed);
  if (from === undefined)
    throw invalidInput("The source's owner is missing. Give --from ADDRESS, or --from nobody.");
  const { home, connection, agent } = await openAgent(context, name);
  const { agentId } = agent;
  const owner = from.toLowerCase() === "nobody" ? zeroAddress : await resolveSigner(home, from);
  const transactions = [acceptSourceTransaction(connection, { agentId, sourceId, owner })];
  const outcome = await submit(home, { from: agent.owner, transactions, unsigned: context.unsigned });

  const done = `${owner === zeroAddress ? "Nobody else" : owner} may now grant ${sourceId} to ${agent.name}.`;
  context.output.result({ sourceId, agentId, owner, ...outcomeJson(outcome) }, [
    context.unsigned ? "Nothing was sent." : done,
    ...describeOutcome(outcome),
  ]);
}
