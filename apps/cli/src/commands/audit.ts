import { openAgent } from "@quorate/home/open";
import { audit } from "@quorate/sdk";
import { describeAudit } from "../output/audit.ts";
import type { Context, Input } from "./command.ts";

export async function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  const { connection, agent, nodes } = await openAgent(context, name);
  const result = await audit(connection, nodes, { agentId: agent.agentId });
  context.output.result(result, describeAudit(result));
  if (!result.ok) context.output.fail();
}
