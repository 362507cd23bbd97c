import { openAgent } from "@quorate/home/open";
import { parseSourceId, readSources } from "@quorate/home/sources/catalog";
import { findGrant } from "@quorate/sdk";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { revokeSource } from "../../sources/grants.ts";
import type { Context, Input } from "../command.ts";

export async function run(context: Context, { args: [typed, name] }: Input<[string, string]>): Promise<void> {
  const sourceId = parseSourceId(typed);
  const open = await openAgent(context, name);
  const { home, connection, agent } = open;
  // Revoking needs only the owner's key, so it works from a home that never served the source.
  const known =
    readSources(home.folder).find(({ id }) => id === sourceId) ??
    (await findGrant(connection, { agentId: agent.agentId, sourceId }));
  const owner = known?.owner ?? home.signer().address;
  const { grant, ...outcome } = await revokeSource(open, { sourceId, owner, unsigned: context.unsigned });

  const done = `The grant of ${sourceId} to ${agent.name} is revoked. Nodes erase what was read under it, and all that a lobe made of that.`;
  context.output.result({ ...grant, ...outcomeJson(outcome) }, [
    grant.status === "revoked" ? done : "Nothing was sent.",
    ...describeOutcome(outcome),
  ]);
}
