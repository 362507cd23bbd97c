import { createStoreLocks, type Database, type Logger, onErase, shareWork, watchGrants } from "@quorate/host";
import {
  Answer,
  Assignment,
  Candidate,
  clearOnErasure,
  describeError,
  grantsOf,
  hashJson,
  parse,
  responseOf,
  type Settings,
  within,
} from "@quorate/protocol";
import { unknownTools, whyNoBrowser, whyUnserved } from "@quorate/tools";
import type { CheckJob, Views } from "@quorate/validation";
import type { Hash } from "viem";
import { notRepeated } from "./effects.ts";
import { FinalError, type Lobes } from "./lobes/lobe.ts";
import { standingOrderLobe } from "./lobes/standing-order.ts";
import type { Rejections } from "./rejections.ts";
import { type Runner, runJob } from "./run.ts";

/** Every member offers the same job, and each gets the answer of one run. */
export type AnswerJob = (assignment: Assignment) => Promise<Answer>;

/** How long an answer is kept for members that offer its job late. */
const KEEP_MS = 60_000;
const MAX_REASON_LENGTH = 1_000;
const REJECTED_BEFORE = "Rejected, as in an earlier job for this request.";

/** Another job would pay for another run, and its record would be just as invalid. */
function recordable(made: Candidate): Candidate {
  try {
    return parse(Candidate, made, "record");
  } catch (error) {
    throw new FinalError(`The lobe's run cannot be recorded. ${describeError(error)} Ask for less at once.`);
  }
}

export async function createAnswers(
  options: Runner & {
    database: Database;
    settings: Settings;
    log: Logger;
    views: Views;
    checkJob: CheckJob;
    rejections: Rejections;
    lobes: Lobes;
    signal: AbortSignal;
  },
): Promise<{ answerJob: AnswerJob; close(): Promise<void> }> {
  const { account, database, settings, log, views, checkJob, rejections, effects, lobes } = options;
  const answers = clearOnErasure(new Map<Hash, Promise<Answer>>());
  const oneJobAtATime = createStoreLocks<Hash>(database, `request ${account.address}`);

  async function answer(assignment: Assignment): Promise<Candidate> {
    const { job, request } = assignment;
    const view = await views.reaching(job.agentId, job.pin);
    if (view.status === "not-served")
      throw new FinalError(
        `This executor does not serve agent ${job.agentId}. Ask its operator to, or choose other executors.`,
      );
    const check = await checkJob(view, assignment);
    if (check.status !== "valid") throw new Error(`The job is ${check.status}: ${check.reason}`);
    if (view.status !== "ready")
      throw new Error(`This executor is still loading agent ${job.agentId}. It will try again.`);

    const { definition } = view;
    if (!definition.executors.includes(account.address))
      throw new Error(
        `Executor ${account.address} is not in agent ${job.agentId}'s executors. Its owner can add it.`,
      );
    const [unknown] = unknownTools(definition);
    if (unknown !== undefined)
      throw new FinalError(
        `This executor has no tool ${JSON.stringify(unknown)}. Remove it from the agent's tools, or have the operator upgrade.`,
      );
    const unserved =
      whyNoBrowser(definition, options.toolHost) ?? (await whyUnserved(definition, options.toolHost));
    if (unserved !== undefined) throw new FinalError(unserved);
    const { origin } = assignment.request;
    const isOrder = origin.kind === "trigger" && origin.trigger.pay !== undefined;
    const lobe = isOrder
      ? standingOrderLobe
      : ((await rejections.lobeFor(job.requestId)) ?? lobes(definition.lobe));
    if (!lobe)
      throw new FinalError(
        `This executor cannot run the lobe ${JSON.stringify(definition.lobe)}. Correct the agent's lobe, or have the operator add its provider.`,
      );

    if (definition.browser && (await effects.hasBegun(job.requestId))) throw notRepeated();
    const made = await within({ signals: [options.signal], timeoutMs: settings.jobTimeoutMs }, (signal) =>
      runJob(options, { view, assignment, lobe, signal }),
    ).catch(async (error) => {
      throw (await effects.hasBegun(job.requestId)) ? notRepeated(describeError(error)) : error;
    });
    const candidate = recordable(made);
    if (candidate.header.verdict?.approved === false) {
      // A reason that rests on a grant would outlive it here, and would be repeated without it.
      const reason = (grantsOf(candidate).length === 0 && responseOf(candidate)) || REJECTED_BEFORE;
      await rejections.add({ requestId: job.requestId, deadline: request.deadline, reason });
      await rejections.prune(view.landed.timestamp);
    }
    return candidate;
  }

  async function attempt(assignment: Assignment): Promise<Answer> {
    try {
      return { candidate: await answer(assignment) };
    } catch (error) {
      const reason = describeError(error).slice(0, MAX_REASON_LENGTH).toWellFormed();
      const { agentId, requestId } = assignment.job;
      if (!options.signal.aborted) log.info({ agentId, requestId, reason }, "cast no vote");
      return { reason, final: error instanceof FinalError };
    }
  }

  const shared = await shareWork({
    ...options,
    name: `executor-${account.address}`,
    input: Assignment,
    output: Answer,
    work: (assignment) => oneJobAtATime(assignment.job.requestId, () => attempt(assignment)),
    keepMs: () => KEEP_MS,
  });

  onErase(database, "answers", shared.clear);

  /** The queue now holds this text too, so its grants are watched for a revocation. */
  async function share(assignment: Assignment): Promise<Answer> {
    const result = await shared.run(assignment);
    const grantIds = "candidate" in result ? grantsOf(result.candidate) : (assignment.request.grants ?? []);
    await watchGrants(database, grantIds);
    return result;
  }

  const answerJob: AnswerJob = (assignment) => {
    // The request is part of the key, so that one member's forged copy cannot spoil the others' job.
    const key = hashJson("assignment", assignment);
    const known = answers.get(key);
    if (known) return known;

    const result = share(assignment);
    answers.set(key, result);
    const forget = (): void => void answers.delete(key);
    result.then(() => setTimeout(forget, KEEP_MS).unref(), forget);
    return result;
  };
  return { answerJob, close: shared.close };
}
