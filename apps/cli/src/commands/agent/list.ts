import { openHome } from "@quorate/home/open";
import { listAgents } from "@quorate/sdk";
import { table } from "../../output/table.ts";
import type { Context } from "../command.ts";

export async function run(context: Context): Promise<void> {
  const agents = await listAgents((await openHome(context)).connection);
  const rows = agents.map((it) => [
    String(it.agentId),
    it.name,
    it.role,
    it.account,
    it.paused ? "paused" : "",
  ]);
  context.output.result(
    agents.map((agent) => ({ ...agent, txHashes: [] })),
    agents.length > 0
      ? table([["ID", "NAME", "ROLE", "ACCOUNT", ""], ...rows])
      : ["There are no agents yet. Make one: quorate agent create FILE"],
  );
}
