import type { Replica } from "@quorate/memory";
import {
  type Assignment,
  allOf,
  type Check,
  describeError,
  hasCome,
  invalid,
  type Job,
  type Pin,
  type Settings,
  sameJson,
  stale,
  unverifiable,
  valid,
} from "@quorate/protocol";
import { refusalOf, whyUnavailable } from "./admission.ts";
import type { Chain } from "./chain.ts";
import type { ReadyView, View } from "./views.ts";

/** Says whether a job may be worked on and signed for, as things stand in `view`. It never throws. */
export type CheckJob = (view: View, assignment: Assignment) => Promise<Check>;

export function createJobCheck(options: {
  chain: Chain;
  replica: Pick<Replica, "answerTo" | "lastInSession" | "verdictsAfter" | "grantsInHistory">;
  settings: Settings;
}): CheckJob {
  const { chain, replica, settings } = options;
  const results = new WeakMap<View, WeakMap<Assignment, Promise<Check>>>();
  // Every open job is checked again at each block, so what they share, and what cannot change, is read once.
  const ancestors = new WeakMap<Pin, Map<number, Promise<Pin>>>();
  const atPin = new WeakMap<Job, { epoch: number; length: number }>();
  /** The count of reorgs when a job's pin was last seen on the chain. It is there until that rises. */
  const onChain = new WeakMap<Job, number>();

  function ancestorOf(landed: Pin, number: number): Promise<Pin> {
    const known = ancestors.get(landed) ?? new Map<number, Promise<Pin>>();
    ancestors.set(landed, known);
    const block = known.get(number) ?? chain.getPin(number);
    known.set(number, block);
    block.catch(() => known.delete(number));
    return block;
  }

  async function readAtPin({ agentId, pin }: Job): Promise<{ epoch: number; length: number }> {
    const [{ epoch }, { length }] = await Promise.all([
      chain.getAgent(agentId, pin),
      chain.getHistoryHead(agentId, pin),
    ]);
    return { epoch, length };
  }

  async function checkRequest({ job, request }: Assignment): Promise<Check> {
    if (request.agentId !== job.agentId || chain.requestIdOf(request) !== job.requestId) {
      return invalid("the job is for another request");
    }
    if (await chain.isAuthentic(request)) return valid;
    return request.origin.kind === "signed"
      ? invalid("its asker did not sign the request")
      : stale("this node's chain does not show what made the request");
  }

  async function checkPin(
    { landed, reorgs, agent, history }: ReadyView,
    { job, request: { origin, seenBlock = 0 } }: Assignment,
  ): Promise<Check> {
    const { pin } = job;
    if (pin.number > landed.number) return unverifiable("the pin has not landed on this node's RPC");
    const proof =
      origin.kind === "reply" ? origin.answer : origin.kind === "directive" ? origin.cause : undefined;
    const isEarly = origin.kind === "trigger" && !hasCome(origin.occasion, pin);
    if (isEarly || (proof && proof.blockNumber > pin.number))
      return stale("what set the request off had not landed at the pin");
    // An earlier pin could lack what the asker had just done, such as funding the account, and earn a rejection.
    if (pin.number <= seenBlock - settings.confirmations) return stale("the pin is from before the request");
    const isLanded = pin.number === landed.number;
    const isStill = isLanded || onChain.get(job) === reorgs;
    const block = isLanded ? landed : isStill ? pin : await ancestorOf(landed, pin.number);
    if (block.hash !== pin.hash) return stale("the pin is not on this node's chain");
    if (!sameJson(block, pin)) return invalid("the pin's time is not its block's");
    onChain.set(job, reorgs);
    if (landed.timestamp - pin.timestamp > settings.maxPinAgeSeconds) return stale("the pin is too old");

    const then = isLanded
      ? { epoch: agent.epoch, length: history.length }
      : (atPin.get(job) ?? (await readAtPin(job)));
    atPin.set(job, then);
    if (origin.kind === "chain" && !(await chain.getChainRequest(origin.id, pin))) {
      return stale("the pin is from before the request");
    }
    if (then.epoch !== agent.epoch) return stale("the agent's epoch has changed since the pin");
    return then.length === job.basis ? valid : invalid("the basis is not the history's length at the pin");
  }

  async function checkPresent(view: ReadyView, { job, request }: Assignment): Promise<Check> {
    const { agentId, requestId, basis } = job;
    if (view.landed.timestamp > request.deadline) return stale("the request's deadline has passed");
    if (view.missing !== undefined) {
      return unverifiable(`no member has supplied the body of interaction ${view.missing}`);
    }
    if (await replica.answerTo(agentId, requestId)) return stale("the request is already in history");
    if ((await replica.lastInSession(agentId, request.session)) > basis) {
      return stale("the session has moved past the basis");
    }
    if (request.origin.kind === "chain") {
      const made = await chain.getChainRequest(request.origin.id, view.landed);
      if (made?.outcome !== "pending") return stale("the request is not pending on chain");
    }
    const refusal = await refusalOf(chain, view, request);
    if (refusal) return stale(refusal.reason);
    if (request.proposal && (await hasActedSince(view, job))) {
      return stale("the agent has decided or executed something since the pin");
    }
    return valid;
  }

  /** Whether there has been a verdict since the pin, or the account has made a call. */
  async function hasActedSince({ agent, latest }: ReadyView, { basis, pin }: Job): Promise<boolean> {
    const [then, now] = await Promise.all(
      [pin, latest].map((block) => chain.countAccountCalls(agent, block)),
    );
    return then !== now || (await replica.verdictsAfter(agent.agentId, basis)).verdicts.length > 0;
  }

  async function checkGrants({ latest }: ReadyView, { job }: Assignment): Promise<Check> {
    if (job.pin.hash === latest.hash) return valid;
    const grantIds = await replica.grantsInHistory(job.agentId);
    const [then, now] = await Promise.all(
      [job.pin, latest].map((block) => chain.getGrantStates(grantIds, block)),
    );
    // A revocation erases what the job would read. Any other change makes stale only the candidates that rest
    // on that grant, or its owner could hold up the whole agent by changing it again and again.
    const isErased = then?.some(
      ({ status }, index) => status === "live" && now?.[index]?.status === "revoked",
    );
    return isErased ? stale("a grant has been revoked since the pin") : valid;
  }

  async function check(view: View, assignment: Assignment): Promise<Check> {
    const unavailable = whyUnavailable(view);
    if (unavailable !== undefined || view.status !== "ready") return unverifiable(unavailable ?? view.status);
    return allOf([
      () => checkRequest(assignment),
      () => checkPin(view, assignment),
      () => checkPresent(view, assignment),
      () => checkGrants(view, assignment),
    ]).catch((error) => unverifiable(describeError(error)));
  }

  return (view, assignment) => {
    const known = results.get(view) ?? new WeakMap<Assignment, Promise<Check>>();
    results.set(view, known);
    const cached = known.get(assignment);
    if (cached) return cached;

    const result = check(view, assignment);
    known.set(assignment, result);
    void result.then(({ status }) => status === "unverifiable" && known.delete(assignment));
    return result;
  };
}
