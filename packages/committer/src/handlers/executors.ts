import { type Handler, handle, longPoll } from "@quorate/host";
import { areLive } from "@quorate/jobs";
import {
  type Answer,
  type Assignment,
  bytesOf,
  committerRoutes,
  firstPage,
  grantsOf,
  type Job,
  jobIdOf,
  MAX_RECORD_BYTES,
  QuorateError,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import type { Node } from "../node.ts";

const MAX_ASSIGNMENTS = 64;

export function executorHandlers(node: Node): Handler[] {
  const { pool, presence } = node;

  function openJobs(executor: Address, known: ReadonlySet<Hash>): Assignment[] {
    return pool
      .all()
      .flatMap(({ rounds }) => rounds)
      .filter(
        ({ id, offeredTo, ballots }) =>
          offeredTo.includes(executor) && !ballots.has(executor) && !known.has(id),
      )
      .slice(0, MAX_ASSIGNMENTS)
      .map(({ assignment }) => assignment);
  }

  async function take(job: Job, executor: Address, answer: Answer): Promise<Record<string, never>> {
    const id = jobIdOf(job);
    const round = pool.get(job.requestId)?.rounds.find((it) => it.id === id);
    // An answer that comes after its job has ended is no one's fault.
    if (!round || round.offeredTo.length === 0) return {};
    if (!round.offeredTo.includes(executor)) {
      throw new QuorateError(
        "forbidden",
        `${executor} is not an executor of that agent. Its owner can list it.`,
      );
    }
    // What rests on a grant that has ended is not stored even as a loser.
    const grantIds = "candidate" in answer ? grantsOf(answer.candidate) : [];
    if (await areLive(node.connection, grantIds)) {
      await node.replica.holding(grantIds, () => pool.addBallot(round, executor, answer));
    } else {
      await pool.addBallot(round, executor, {
        reason: "A grant that its answer rests on has ended.",
        final: false,
      });
    }
    node.wake(job.agentId);
    return {};
  }

  return [
    handle(committerRoutes.pullJobs, ({ known, waitMs }, { caller, signal }) =>
      presence.during(caller, () =>
        longPoll(node.notifiers.jobs, {
          waitMs,
          signals: [signal, node.signal],
          look: async () => ({ assignments: firstPage(openJobs(caller, new Set(known))) }),
          isReady: ({ assignments }) => assignments.length > 0,
        }),
      ),
    ),

    handle(committerRoutes.submitCandidate, async ({ candidate }, { caller }) => {
      if (candidate.header.executor !== caller) {
        throw new QuorateError("forbidden", "The candidate names another executor. Each sends its own.");
      }
      const tooLarge = { reason: "Its record is over 4 MiB. Ask for less at once.", final: true };
      return take(
        candidate.header.job,
        caller,
        bytesOf(candidate) > MAX_RECORD_BYTES ? tooLarge : { candidate },
      );
    }),

    handle(committerRoutes.reportFailure, ({ job, reason, final }, { caller }) =>
      take(job, caller, { reason, final }),
    ),
  ];
}
