// A request's life at one member, from the `admitted` event to the `end` action:
//
//   needs a job ──open──▶ running ──offer, verify──▶ chosen ──certify──▶ committed
//        ▲                   ├──▶ failed ──▶ refused     │
//        ├── backing off ◀───┘                           │
//        └──────────────── its job goes stale ◀──────────┘
//
// At any point the chain can show it to be committed, refused or expired. Every member runs this for every
// request. Only `open` and `certify` need a leader, which a member becomes once such work has waited for its turn.

import {
  type Assignment,
  backoffMs,
  type Candidate,
  fitsPublication,
  grantsOf,
  isDraftSeen,
  majorityOf,
  placeInLine,
  type Selection,
  settleDrafts,
  stale,
} from "@quorate/protocol";
import { type Refusal, whyUnavailable } from "@quorate/validation";
import type { Address } from "viem";
import { fillBatch, fillRefusals, lanesOf } from "./batch.ts";
import { comparedVotesOf, type Ending, votesOf } from "./ending.ts";
import { count, type Evaluation, evaluate } from "./evaluate.ts";
import { nextRound, type Pending, type Round, type State } from "./state.ts";
import { type Facts, keyOf, RETRY_READ_MS, relayingUntil, type View } from "./view.ts";

export type Chosen = Assignment & { selection: Selection };

export type Action =
  /** Lets executors pull a job. */
  | { type: "offer"; round: Round }
  | { type: "verify"; round: Round; executor: Address; candidate: Candidate }
  /** Pools and announces those of the jobs that would not be stale from the start. */
  | { type: "open"; assignments: Assignment[] }
  | { type: "certify"; batch: Chosen[]; refusing: Pending[] }
  /** `facts` are given if the chain shows its answer or refusal, which has then been paid for. */
  | { type: "end"; pending: Pending; ending: Ending; facts?: Facts };

/** Until `wakeAt`, only an event or another view can lead to more actions. */
export type Step = { state: State; actions: Action[]; wakeAt: number };

/** What the parts of one step share. `hasPassed` notes each time that has not, for `wakeAt`. */
type Pass<Seen = View> = {
  view: Seen;
  key: string;
  now: number;
  actions: Action[];
  hasPassed(time: number): boolean;
};
type ReadyPass = Pass<Extract<View, { status: "ready" }>>;

/** A request stands as its best job does. It is `parked` if there is nothing for executors to do. */
type Progress = { pending: Pending; round?: Round } & (Evaluation | { status: "parked" });

const bestFirst: Progress["status"][] = ["chosen", "running", "failed", "backing-off", "needs-job"];
const FIRST_BACKOFF_MS = 100;

export function next(state: State, view: View, now: number): Step {
  let wakeAt = Infinity;
  const hasPassed = (time: number): boolean => {
    if (now < time) wakeAt = Math.min(wakeAt, time);
    return now >= time;
  };
  const pass = { view, key: keyOf(view), now, actions: [], hasPassed };
  // A definition or a record that is lacking may arrive before the next block does.
  if (view.status !== "ready" || view.missing !== undefined) hasPassed(now + RETRY_READ_MS);

  const standings = [...state.requests.values()].map((pending) => advance(pending, pass));
  const advanced = { ...state, requests: new Map(standings.map(({ pending }) => [pending.id, pending])) };
  const led = view.status === "ready" ? lead(advanced, standings, { ...pass, view }) : advanced;
  return { state: led, actions: pass.actions, wakeAt };
}

/** What every member does for a request. One that is to end stays as it was, in case that cannot be stored. */
function advance(before: Pending, pass: Pass): Progress {
  const { view, key, actions } = pass;
  const facts = view.readings.get(before.id)?.facts;
  const settled = facts ? settle(before, facts, view) : before;
  if ("ending" in settled) {
    actions.push({ type: "end", pending: before, ...settled });
    return { status: "parked", pending: before };
  }
  const pending = facts ? { ...settled, readIn: key } : settled;
  if (view.status !== "ready" || pending.refusal || !pending.readIn) return { status: "parked", pending };

  const best = advanceJobs(pending, { ...pass, view });
  if (best.status !== "failed") return best;
  const reason = `Too few of the agent's executors can answer. One says: ${best.reason}`;
  const refused = refuse(best.pending, { code: "agent_unavailable", reason });
  if ("ending" in refused) actions.push({ type: "end", pending, ...refused });
  return { status: "parked", pending: "ending" in refused ? best.pending : refused };
}

type Ended = { ending: Ending; facts?: Facts };

/** Ends a request that the chain shows to be committed, expired or impossible. */
function settle(pending: Pending, facts: Facts, view: View): Pending | Ended {
  const { origin, asker, deadline } = pending.request;
  const { answer, made, refusal } = facts;
  if (answer) return { facts, ending: { status: "committed", votes: comparedVotesOf(pending) } };
  // An interaction whose body has not arrived may be this very request's.
  const isBlind = view.status === "ready" && view.missing !== undefined;
  if (view.landed.number < pending.admittedAt || isBlind) return pending;

  // A reorg can take a request off the chain, give its number to another, or bring it back.
  const onChain = made?.asker === asker && made.deadline === deadline ? made : undefined;
  if (onChain?.outcome === "refused") {
    const reason = "The committee refused it on chain. Ask another member why.";
    return { facts, ...endRefused(pending, pending.refusal ?? refusal ?? { code: "refused", reason }) };
  }
  if (view.landed.timestamp > deadline) {
    // `expired` vouches that it is not in history, which a member that no longer follows that cannot do.
    if (view.status === "ready" || origin.kind === "chain")
      return { ending: { status: "expired", votes: votesOf(pending) } };
    const reason = `The request's deadline has passed. ${whyUnavailable(view)}`;
    return endRefused(pending, { code: "expired", reason });
  }
  if (origin.kind === "chain" && onChain?.outcome !== "pending") return { ...pending, refusal: undefined };
  if (view.status === "not-served") {
    return endRefused(pending, { code: "agent_unavailable", reason: whyUnavailable(view) ?? view.status });
  }
  // A pause refuses nothing that was admitted: a certificate for it could still land after a resume.
  if (!refusal) return pending;
  // With no tip to give back, a forbidden request is not worth a commit.
  return (refusal.code === "forbidden" && onChain?.tip === 0n ? endRefused : refuse)(pending, refusal);
}

/** A request made on chain stays pending until its refusal is committed there, where its asker can see it. */
function refuse(pending: Pending, refusal: Refusal): Pending | Ended {
  if (pending.request.origin.kind !== "chain") return endRefused(pending, refusal);
  return { ...pending, refusal: pending.refusal ?? refusal };
}

function endRefused(pending: Pending, refusal: Refusal): Ended {
  return { ending: { status: "refused", votes: votesOf(pending), ...refusal } };
}

/** Offers a request's valid jobs to the executors, has new candidates verified, and evaluates the votes. */
function advanceJobs(pending: Pending, pass: ReadyPass): Progress {
  const { view, key, now, actions, hasPassed } = pass;
  const reading = view.readings.get(pending.id);
  let best: Evaluation & { round?: Round } = { status: "needs-job" };
  let { wasSplit, drafted } = pending;

  const rounds = pending.rounds.map((before): Round => {
    const found = reading?.jobs.get(before.id);
    const checked = found ? { status: found.status, view: key, at: now } : before.checked;
    if (!checked && best.status !== "chosen") best = { status: "running" };
    if (!checked) return before;
    if (checked.status === "unverifiable") hasPassed(checked.at + RETRY_READ_MS);
    // A leader's word that executors were split would let it keep any proposal from being made.
    const { job } = before.assignment;
    if (checked.status !== "valid" || (job.split && !wasSplit) || !isDraftSeen(job.drafted, drafted))
      return { ...before, checked, offeredTo: [] };

    if (before.offeredTo.length === 0) actions.push({ type: "offer", round: before });
    const ballots = advanceBallots(before, reading?.endedGrants ?? [], pass);
    const offered = { ...before, checked, ballots, offeredTo: view.definition.executors };
    const round = { ...offered, counted: count(pending, offered) };
    const evaluation = evaluate(pending, round, view, hasPassed);
    const settled =
      evaluation.isSplit && !job.drafted
        ? settleDrafts(
            round.counted.votes.map(({ candidate }) => candidate),
            majorityOf(round.offeredTo),
          )
        : undefined;
    if (settled) drafted = settled;
    else wasSplit ||= evaluation.isSplit;
    if (bestFirst.indexOf(evaluation.status) < bestFirst.indexOf(best.status))
      best = { ...evaluation, round };
    return round;
  });
  const chosenOn = "selection" in best ? view.history.head : undefined;
  return { ...best, pending: { ...pending, rounds, wasSplit, drafted, chosenOn } };
}

function advanceBallots(round: Round, endedGrants: readonly number[], pass: Pass): Round["ballots"] {
  const ballots = new Map(round.ballots);
  for (const [executor, ballot] of round.ballots) {
    if (!("candidate" in ballot)) continue;
    const { candidate, check, verifiedAt } = ballot;
    const isUnverified = !check || check.status === "unverifiable";
    if (check?.status === "valid" && grantsOf(candidate).some((it) => endedGrants.includes(it))) {
      ballots.set(executor, { ...ballot, check: stale("a grant that it rests on has ended") });
    } else if (isUnverified && pass.hasPassed(verifiedAt + pass.view.settings.retryMs)) {
      ballots.set(executor, { ...ballot, verifiedAt: Infinity });
      pass.actions.push({ type: "verify", round, executor, candidate });
    }
  }
  return ballots;
}

/** What only a leader does: it has winners signed for, and opens jobs. */
function lead(state: State, standings: Progress[], pass: ReadyPass): State {
  const { view, key, now, actions, hasPassed } = pass;
  const { settings, members, history, landed: pin } = view;
  const { agentId } = view.agent;
  const turn = { agentId, length: history.length, member: view.self, down: members.down };
  const waitMs = placeInLine(members.committee, turn) * settings.handoverMs;
  const waitingSince = new Map<string, number>();
  const isMine = (work: string): boolean => {
    const since = state.waitingSince.get(work) ?? now;
    waitingSince.set(work, since);
    return hasPassed(since + waitMs);
  };

  let { signing } = state;
  const chosen = standings.flatMap((it) =>
    it.status === "chosen" && it.round ? { ...it.round.assignment, selection: it.selection } : [],
  );
  const refused = standings.flatMap(({ pending }) =>
    pending.refusal && pending.request.deadline > view.time ? pending : [],
  );
  const hasWork = chosen.length + refused.length > 0 && hasPassed(relayingUntil(state, view));
  const pauseMs = backoffMs(signing.failures - 1, { firstMs: FIRST_BACKOFF_MS, maxMs: settings.retryMs });
  if (hasWork && isMine(`commit ${history.length}`) && hasPassed(signing.endedAt + pauseMs)) {
    actions.push(fillCommit(chosen, refused, signing.failures, view));
    signing = { ...signing, endedAt: Infinity };
  }

  const requests = new Map(state.requests);
  const assignments = nextInLine(standings).flatMap((pending): Assignment[] => {
    const { id: requestId, request, opening, wasSplit, drafted } = pending;
    const round = nextRound(pending);
    // An earlier block may lack what the asker had just done, such as funding the account.
    if (!isMine(`job ${requestId} ${round}`) || pin.number < pending.admittedAt) return [];
    if (opening?.view === key && !hasPassed(opening.at + settings.retryMs)) return [];
    requests.set(requestId, { ...pending, opening: { view: key, at: now } });
    const job = { agentId, requestId, basis: history.length, pin, round };
    return [{ request, job: wasSplit ? { ...job, split: true } : { ...job, ...(drafted && { drafted }) } }];
  });
  if (assignments.length > 0) actions.push({ type: "open", assignments });
  return { requests, waitingSince, signing };
}

function fillCommit(chosen: Chosen[], refused: Pending[], failures: number, view: ReadyPass["view"]): Action {
  // After a failure the requests go one at a time, so that one which others refuse holds up no more.
  const isTaken = (index: number): boolean =>
    failures === 0 || index === failures % (chosen.length + refused.length);
  const batch = fillBatch(chosen.filter((_, index) => isTaken(index)));
  const refusing = fillRefusals(
    refused.filter((_, index) => isTaken(chosen.length + index)),
    { answers: batch, longest: view.time + view.settings.certificateSeconds },
  );
  const fits = (): boolean => fitsPublication(batch.map(({ selection }) => selection.winner));
  while (view.definition.public && batch.length > 1 && !fits()) batch.pop();
  return { type: "certify", batch, refusing };
}

/** The requests that need a job and whose lanes are free. One that keeps failing goes to the back. */
function nextInLine(standings: readonly Progress[]): Pending[] {
  const being = (...statuses: Progress["status"][]): Pending[] =>
    standings.flatMap(({ status, pending }) => (statuses.includes(status) ? pending : []));
  const busy = new Set(being("running", "chosen").flatMap(({ request }) => lanesOf(request)));
  const since = ({ opening, rounds, receivedAt }: Pending): number =>
    opening?.at ?? rounds.at(-1)?.openedAt ?? receivedAt;
  return being("needs-job")
    .sort((a, b) => since(a) - since(b))
    .filter(({ request }) => {
      const lanes = lanesOf(request);
      if (lanes.some((lane) => busy.has(lane))) return false;
      for (const lane of lanes) busy.add(lane);
      return true;
    });
}
