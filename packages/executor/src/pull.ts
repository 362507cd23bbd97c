import { type Background, type Logger, repeat } from "@quorate/host";
import { type Assignment, committerRoutes, jobIdOf, MAX_WAIT_MS, sleep } from "@quorate/protocol";
import type { Members } from "@quorate/validation";
import type { Address, Hash } from "viem";
import type { AnswerJob } from "./answers.ts";
import { createDelivery } from "./deliver.ts";

/** The most jobs that one member can have this executor work on at once. */
const MAX_OPEN_JOBS = 128;
const PAUSE_MS = 250;

/** Takes jobs from one member and gives it the answers, until abort. An executor needs no open port. */
export function pullJobs(options: {
  members: Members;
  member: Address;
  answerJob: AnswerJob;
  background: Background;
  log: Logger;
  signal: AbortSignal;
}): Promise<void> {
  const { members, member, answerJob, background, log, signal } = options;
  const open = new Set<Hash>();
  const submit = createDelivery(members, member, signal);

  async function deliver(assignment: Assignment): Promise<void> {
    const answer = await answerJob(assignment);
    if (signal.aborted) return;
    if ("candidate" in answer) await submit(answer.candidate);
    else
      await members.call(
        member,
        committerRoutes.reportFailure,
        { job: assignment.job, ...answer },
        { signal },
      );
  }

  return repeat({ name: `pulling jobs from ${member}`, log, signal }, async () => {
    const known = [...open];
    const { assignments } = await members.call(
      member,
      committerRoutes.pullJobs,
      { known, waitMs: MAX_WAIT_MS },
      { signal },
    );
    const fresh = assignments
      .filter(({ job }) => !open.has(jobIdOf(job)))
      .slice(0, MAX_OPEN_JOBS - open.size);
    if (fresh.length === 0) return sleep(PAUSE_MS, signal);

    for (const assignment of fresh) {
      const id = jobIdOf(assignment.job);
      open.add(id);
      background.start("delivering an answer", async () => {
        try {
          await deliver(assignment);
        } catch (error) {
          // The member will offer the job again.
          await sleep(PAUSE_MS, signal);
          if (!signal.aborted) throw error;
        } finally {
          open.delete(id);
        }
      });
    }
  });
}
