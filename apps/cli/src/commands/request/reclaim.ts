import { openHome } from "@quorate/home/open";
import { QuorateError } from "@quorate/protocol";
import { reclaimTransaction } from "@quorate/sdk";
import { submit } from "../../agents/owner.ts";
import { resolveRequest } from "../../input/request.ts";
import { reportRequest } from "../../output/request.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [typed] }: Input<[string]>): Promise<void> {
  const home = await openHome(context);
  const { connection } = home;
  const { id, asker, outcome, tip, reclaimed } = await resolveRequest(connection, typed);
  if (outcome !== "refused" && outcome !== "expired") {
    const fix =
      outcome === "pending" ? "Wait for a refusal, or for its deadline." : "The executor has earned it.";
    throw new QuorateError("refused", `Request ${id} is ${outcome}, so its tip cannot be reclaimed. ${fix}`);
  }
  const transactions = reclaimed || tip === 0n ? [] : [reclaimTransaction(connection, id)];
  const sent = await submit(home, { from: asker, transactions, unsigned: context.unsigned });
  await reportRequest(context.output, home, await resolveRequest(connection, typed), sent);
}
