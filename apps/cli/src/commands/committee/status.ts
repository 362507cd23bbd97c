import { findKey } from "@quorate/home/keys";
import { greetMembers } from "@quorate/node/health/checks";
import { configOf, contextOf } from "@quorate/node/operator/context";
import { invalidInput } from "@quorate/protocol";
import { getCommittee } from "@quorate/sdk";
import { checkDeployment } from "@quorate/sdk/internal";
import { fingerprintOf } from "../../committee/invitation.ts";
import { parseCommittee } from "../../input/committee.ts";
import { table } from "../../output/table.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  { folder, output }: Context,
  { args: [typed], options }: Input<[string | undefined], { config?: string }>,
): Promise<void> {
  const { connection, config, network } = contextOf(folder, configOf(folder, options.config));
  const committeeId = typed ? parseCommittee(typed) : (config.committer?.committee ?? network.committeeId);
  if (!committeeId) throw invalidInput("This home has no committee. Name one: quorate committee status ID");
  await checkDeployment(connection);
  const committee = await getCommittee(connection, committeeId);
  const members = await greetMembers(connection, committee);

  const { threshold } = committee;
  const fingerprint = fingerprintOf(committee);
  const up = members.filter((member) => member.up).length;
  const rows = members.map(({ account, endpoint, release }) => [
    account,
    endpoint,
    release ? `up, ${release}` : "down",
    findKey(folder, account) ? "(this home)" : "",
  ]);
  output.result({ committeeId, fingerprint, threshold, canSign: up >= threshold, members }, [
    `Committee ${committeeId} ${up >= threshold ? "can" : "cannot"} sign: ${up} of ${members.length} members are up, and it takes ${threshold}.`,
    `Fingerprint: ${fingerprint}`,
    ...table(rows, "  "),
    ...members.flatMap(({ problem }) => problem ?? []),
  ]);
}
