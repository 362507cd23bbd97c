import { readWebhooks } from "@quorate/home/webhooks";
import { table } from "../../output/table.ts";
import type { Context } from "../command.ts";

export async function run({ folder, output }: Context): Promise<void> {
  const webhooks = readWebhooks(folder).map(({ id, url, agentId = null }) => ({ id, url, agentId }));
  const rows = webhooks.map(({ id, url, agentId }) => [id, String(agentId ?? "all"), url]);
  output.result(
    webhooks,
    rows.length > 0
      ? table([["ID", "AGENT", "URL"], ...rows])
      : ["The home has no webhooks yet. Add one: quorate webhook add URL"],
  );
}
