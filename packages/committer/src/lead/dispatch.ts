import type { ReadyView } from "@quorate/jobs";
import type { Job } from "@quorate/protocol";
import { lanesOf } from "../batch.ts";
import { announce, type Node } from "../node.ts";
import type { Pending } from "../pool/pending.ts";
import { memberRoutes } from "../routes.ts";
import type { Standing } from "./survey.ts";

/** The requests that need a job and whose lanes are free. One that keeps failing goes to the back. */
export function nextInLine(standings: readonly Pick<Standing, "status" | "pending">[]): Pending[] {
  const busy = new Set(
    standings
      .filter(({ status }) => status === "running" || status === "chosen")
      .flatMap(({ pending }) => lanesOf(pending.request)),
  );
  const since = ({ rounds, receivedAt }: Pending): number => rounds.at(-1)?.openedAt ?? receivedAt;
  return standings
    .filter(({ status }) => status === "spent")
    .map(({ pending }) => pending)
    .sort((a, b) => since(a) - since(b))
    .filter(({ request }) => {
      const lanes = lanesOf(request);
      if (lanes.some((lane) => busy.has(lane))) return false;
      for (const lane of lanes) busy.add(lane);
      return true;
    });
}

export function nextRound({ rounds }: Pending): number {
  return Math.max(0, ...rounds.map(({ assignment }) => assignment.job.round)) + 1;
}

/** Opens a job at the view's block, unless it would be stale from the start. Says whether it did. */
export async function issueJob(node: Node, view: ReadyView, pending: Pending): Promise<boolean> {
  const { id: requestId, request } = pending;
  // An earlier block may lack what the asker had just done, such as funding the account.
  if (view.landed.number < pending.admittedAt) return false;
  const job: Job = {
    agentId: request.agentId,
    requestId,
    basis: view.history.length,
    pin: view.landed,
    round: nextRound(pending),
    ...(pending.wasSplit && { split: true }),
  };
  if ((await node.checkJob(view, { job, request })).status !== "valid") return false;

  await node.pool.addJob(job);
  node.wake(job.agentId);
  announce(node, memberRoutes.announceJob, { job, request });
  return true;
}
