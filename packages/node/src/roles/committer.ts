import { createCommitter } from "@quorate/committer";
import { withHandshake } from "@quorate/host";
import { correctEndpoint, endpointCheck } from "../health/endpoint.ts";
import { release } from "../release.ts";
import type { CommitterSpec } from "../spec.ts";
import type { Role, RoleContext } from "./role.ts";

export async function committerRole(
  { spec: { caps = {}, serve, toolHost, mine }, parts, metrics }: RoleContext,
  { committeeId, share, endpoint, peerCommittees }: CommitterSpec,
): Promise<Role> {
  const { connection, account } = parts;
  await correctEndpoint(parts, { committeeId, endpoint });
  const countEnded = metrics.counter("requests_total", "Requests that have ended.", ["status"]);
  const { routes, run, countPending, listFailedFirings } = await createCommitter({
    ...parts,
    committeeId,
    share,
    toolHost,
    mine,
    peerCommittees,
    owners: serve.owners,
    gasCaps: caps.gas,
    leastTip: caps.leastTip,
    strangerCallsPerDay: caps.strangerCallsPerDay,
    now: caps.now,
    onEnded: (status) => countEnded(1, { status }),
  });
  metrics.sample("requests_pending", "Requests that wait for an answer.", countPending);
  return {
    routes: withHandshake(routes, { release, node: account.address, deployment: connection.deployment }),
    checks: [endpointCheck(connection, account.address, { committeeId, endpoint })],
    run,
    listFailedFirings,
  };
}
