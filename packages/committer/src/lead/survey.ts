import { areLive, prefetch, type ReadyView } from "@quorate/jobs";
import { grantsOf, stale } from "@quorate/protocol";
import type { Node } from "../node.ts";
import type { CandidateBallot, Pending, Round } from "../pool/pending.ts";
import { verifyCandidate } from "../verify.ts";
import { type Tally, tally } from "./tally.ts";

/** Where a request stands: as its best job does, or `spent` if it has none. */
export type Standing = Tally & { pending: Pending; round?: Round };

export type Survey = (view: ReadyView, pending: Pending) => Promise<Standing>;

const precedence: Tally["status"][] = ["chosen", "running", "hopeless", "resting", "spent"];

/** Offers a request's fresh jobs to the executors, starts verifying new candidates, and counts the votes. */
export function createSurvey(node: Node): Survey {
  const { settings, presence, log } = node;
  /** When each ballot's verification ended. It is infinite while one runs. */
  const verifiedAt = new WeakMap<CandidateBallot, number>();
  const liveIn = new WeakMap<CandidateBallot, ReadyView>();

  function startVerifying(view: ReadyView, { assignment, ballots }: Round): void {
    for (const [executor, ballot] of ballots) {
      if (!("candidate" in ballot)) continue;
      if (ballot.check && ballot.check.status !== "unverifiable") continue;
      if (performance.now() < (verifiedAt.get(ballot) ?? Number.NEGATIVE_INFINITY) + settings.retryMs)
        continue;

      verifiedAt.set(ballot, Number.POSITIVE_INFINITY);
      node.background.start("verifying a candidate", async () => {
        const check = await verifyCandidate(node, view, assignment, ballot.candidate);
        const { agentId, requestId } = assignment.job;
        if (check.status !== "valid" && !node.signal.aborted) {
          log.warn({ agentId, requestId, executor, reason: check.reason }, `a candidate is ${check.status}`);
        }
        ballot.check = check;
        verifiedAt.set(ballot, performance.now());
        node.wake(agentId);
      });
    }
  }

  /** A candidate is stale from the moment that a grant which it rests on ends. */
  async function dropOvertaken(view: ReadyView, { ballots }: Round): Promise<void> {
    for (const ballot of ballots.values()) {
      if (!("candidate" in ballot) || ballot.check?.status !== "valid" || liveIn.get(ballot) === view)
        continue;
      if (await areLive(node.connection, grantsOf(ballot.candidate), view.latest)) liveIn.set(ballot, view);
      else ballot.check = stale("a grant that it rests on has ended");
    }
  }

  return async (view, pending) => {
    let best: Standing = { status: "spent", pending };
    for (const round of [...pending.rounds]) {
      // A leader's word that executors were split would let it keep any proposal from being made.
      const isWarranted = !round.assignment.job.split || pending.wasSplit === true;
      const isFresh = isWarranted && (await node.checkJob(view, round.assignment)).status === "valid";
      const isNew = round.offeredTo.length === 0;
      round.offeredTo = isFresh ? view.definition.executors : [];
      if (!isFresh) continue;
      if (isNew) {
        node.notifiers.jobs.notify();
        const run = { executor: node.account.address, signal: node.signal };
        node.background.start("reading at a job's pin", () => prefetch(node, view, round.assignment, run));
      }

      startVerifying(view, round);
      await dropOvertaken(view, round);
      const counted = tally({
        executors: view.definition.executors,
        ballots: round.ballots,
        rejectedBy: pending.rejectedBy,
        isPresent: presence.isPresent,
        round: Math.min(round.assignment.job.round, pending.tries),
        openedAt: round.openedAt,
        now: performance.now(),
        settings,
      });
      pending.wasSplit ||= counted.isSplit;
      if (precedence.indexOf(counted.status) < precedence.indexOf(best.status)) {
        best = { ...counted, pending, round };
      }
    }
    return best;
  };
}
