// The I/O round the state machine: read, step, act, sleep. It decides nothing.

import { settleAll } from "@quorate/host";
import { backoffMs, describeError } from "@quorate/protocol";
import { type View as AgentView, type ReadyView, refusalOf } from "@quorate/validation";
import type { Action } from "../machine/next.ts";
import type { Pending } from "../machine/state.ts";
import { type Facts, type Read, type Reading, readsFor, type View } from "../machine/view.ts";
import { reopenUndone } from "./admit.ts";
import type { Announce } from "./announce.ts";
import { certify } from "./certify.ts";
import { nextTurn, type Ports } from "./ports.ts";

/** Nothing reports that an executor has left or a member is down, so a step comes at least this often. */
const LONGEST_SLEEP_MS = 1_000;

export type Loops = {
  /** Has an agent's requests looked at again. Each agent that has any has a loop. */
  wake(agentId: number): void;
  /** Has its ended requests checked against the chain too: after a start or a reorg, or once its history `isRewound`. */
  recheck(agentId: number, isRewound?: boolean): void;
};

export function createLoops(ports: Ports, announce: Announce, present: View["present"]): Loops {
  const { settings, members, chain, replica, pool, checks } = ports;
  const { clock, log, background, signal } = ports.runtime;
  const sleepers = new Map<number, () => void>();
  const rechecks = new Map<number, { isRewound: boolean }>();
  signal.addEventListener("abort", () => {
    for (const resume of sleepers.values()) resume();
  });

  async function readFacts(view: AgentView, { id, request, admittedAt }: Pending): Promise<Facts> {
    const answer = await replica.answerTo(request.agentId, id);
    if (answer || view.landed.number < admittedAt) return { answer };
    const { origin, deadline } = request;
    const made = origin.kind === "chain" ? await chain.getChainRequest(origin.id, view.landed) : undefined;
    const needsReason =
      view.status === "ready" && (view.landed.timestamp <= deadline || made?.outcome === "refused");
    return { made, refusal: needsReason ? await refusalOf(chain, view, request) : undefined };
  }

  async function read(view: AgentView, { pending, needsFacts, rounds, grantIds }: Read): Promise<Reading> {
    const facts = needsFacts ? await readFacts(view, pending) : undefined;
    if (facts?.answer) return { facts, jobs: new Map(), endedGrants: [] };
    const [grants, ...jobs] = await Promise.all([
      chain.getGrantStates([...new Set(grantIds)], view.latest),
      ...rounds.map(async ({ id, assignment }) => [id, await checks.job(view, assignment)] as const),
    ]);
    const endedGrants = grants.filter(({ status }) => status !== "live").map(({ grantId }) => grantId);
    return { facts, jobs: new Map(jobs), endedGrants };
  }

  /** Starts an action that the next step need not wait for. Its result comes back as an event. */
  async function start(view: ReadyView, action: Action): Promise<void> {
    const { agentId } = view.agent;
    if (action.type === "offer") {
      pool.offers.notify();
      await checks.prefetch(view, action.round.assignment);
    } else if (action.type === "verify") {
      const { round, executor, candidate } = action;
      const { requestId } = round.assignment.job;
      const check = await checks.candidate(view, round.assignment, candidate);
      if (check.status !== "valid" && !signal.aborted) {
        log.warn({ agentId, requestId, executor, reason: check.reason }, `a candidate is ${check.status}`);
      }
      pool.apply(agentId, { type: "verified", requestId, jobId: round.id, executor, check });
    } else if (action.type === "certify") {
      try {
        announce({ certificate: await certify(ports, view, action) });
        pool.apply(agentId, { type: "certified" });
      } catch (error) {
        if (!signal.aborted)
          log.warn(
            { agentId, reason: describeError(error) },
            "the committee could not sign a commit; trying again",
          );
        pool.apply(agentId, { type: "not-certified" });
      }
    }
  }

  /** Carries out an action whose result the next step must see. */
  async function finish(view: AgentView, action: Action): Promise<void> {
    if (action.type === "open") {
      const opening = action.assignments.map(async (assignment) => {
        if ((await checks.job(view, assignment)).status !== "valid") return;
        await pool.addJob(assignment.job);
        announce({ assignment });
      });
      await Promise.all(opening);
    } else if (action.type === "end") {
      const { pending, ending, facts } = action;
      if (facts?.answer?.record) await ports.followUps.note(facts.answer.record);
      if (facts) await ports.quota.charge(view, pending);
      await pool.end(pending.id, ending);
    }
  }

  async function step(agentId: number): Promise<number> {
    const recheck = rechecks.get(agentId);
    // It runs between steps, so that none can end a request on the word of a block that has since gone.
    if (recheck) await reopenUndone(ports, agentId, recheck.isRewound);
    if (rechecks.get(agentId) === recheck) rechecks.delete(agentId);
    if (pool.stateOf(agentId).requests.size === 0) return 0;
    const seen = await ports.views.current(agentId);
    const viewWith = (readings: View["readings"]): View => {
      const [time, certificates] = [clock.timeAfter(seen.latest), ports.outbox.certificatesOf(agentId)];
      return { ...seen, self: members.self, settings, members, present, time, certificates, readings };
    };
    const reads = readsFor(pool.stateOf(agentId), viewWith(new Map()), clock.now());
    const readings = await Promise.all(
      reads.map(async (it) => [it.pending.id, await read(seen, it)] as const),
    );
    // What was read across a reorg may mix its two branches.
    if (rechecks.has(agentId)) return 0;
    const { actions, wakeAt } = pool.step(viewWith(new Map(readings)));
    for (const action of actions)
      if (seen.status === "ready") background.start(action.type, () => start(seen, action));
    // A commit ends many requests at once, and their writes share a flush.
    await settleAll(actions.map((action) => finish(seen, action)));
    return wakeAt - clock.now();
  }

  async function serve(agentId: number): Promise<void> {
    const hasWork = (): boolean => pool.stateOf(agentId).requests.size > 0 || rechecks.has(agentId);
    let lastReason: string | undefined;
    for (let failures = 0; !signal.aborted && hasWork(); ) {
      const woken = Promise.withResolvers<void>();
      sleepers.set(agentId, woken.resolve);
      let sleepMs: number;
      try {
        sleepMs = Math.min(await step(agentId), LONGEST_SLEEP_MS);
        [failures, lastReason] = [0, undefined];
      } catch (error) {
        const reason = describeError(error);
        if (reason !== lastReason && !signal.aborted)
          log.warn({ reason }, `serving agent ${agentId} failed; trying again`);
        [sleepMs, lastReason] = [backoffMs(failures++, { firstMs: 100 }), reason];
      }
      const cancel = clock.setTimer(sleepMs, woken.resolve);
      await woken.promise.finally(cancel);
      // Events come in bursts, and a step after the burst can do a commit's worth at once.
      await nextTurn(clock);
    }
    sleepers.delete(agentId);
  }

  function wake(agentId: number): void {
    const resume = sleepers.get(agentId);
    if (resume) resume();
    else background.start("serving an agent", () => serve(agentId));
  }

  return {
    wake,
    recheck(agentId, isRewound = false) {
      rechecks.set(agentId, { isRewound: isRewound || rechecks.get(agentId)?.isRewound === true });
      wake(agentId);
    },
  };
}
