// Holds each agent's state. A change that a restart must not undo is stored before it shows.
import { createLocks, createNotifier, type Notifier } from "@quorate/host";
import {
  type Answer,
  grantsOf,
  type Job,
  jobIdOf,
  QuorateError,
  type Request,
  sameJson,
  stringify,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import type { Ending } from "../machine/ending.ts";
import { next, type Step } from "../machine/next.ts";
import {
  type Admitted,
  apply,
  candidatesIn,
  type Event,
  emptyState,
  type Pending,
  roundIn,
  type State,
  type StoredEvent,
} from "../machine/state.ts";
import type { View } from "../machine/view.ts";
import type { RequestStore, Signing } from "../store/requests.ts";
import type { Clock } from "./ports.ts";

export type Pool = Pick<
  RequestStore,
  "endingOf" | "requestOf" | "signingOf" | "settled" | "endedUnder" | "prune"
> & {
  /** Notified when a job is offered, and when a request ends. */
  offers: Notifier;
  endings: Notifier;
  /** `listener` is told of each event once it has been applied. */
  subscribe(listener: (agentId: number, event: Event) => void): void;
  get(requestId: Hash): Pending | undefined;
  all(): Pending[];
  agentIds(): number[];
  stateOf(agentId: number): State;
  apply(agentId: number, event: Exclude<Event, StoredEvent>): void;
  step(view: View): Step;
  add(requestId: Hash, request: Request, admittedAt: number): Promise<void>;
  addJob(job: Job): Promise<void>;
  /** An executor's first answer to a job is the one that counts. */
  addAnswer(requestId: Hash, jobId: Hash, executor: Address, answer: Answer): Promise<void>;
  end(requestId: Hash, ending: Ending): Promise<void>;
  /** Frees an ID for another copy of its request, if the copy that has it is still `outdated`. */
  forget(requestId: Hash, outdated: Request): Promise<void>;
  /** Ends a request whether or not it was admitted. One that was not takes up room, unless it `isOwners`. */
  bar(requestId: Hash, request: Request, ending: Ending, isOwners: boolean): Promise<void>;
  /** Durably notes that this member is about to sign for a request. Throws if the request has ended. */
  noteSigning(requestId: Hash, request: Request, signing: Signing): Promise<void>;
  /** Takes back the ending of a request that was `settled`. */
  reopen(admitted: Admitted): Promise<void>;
  /** Refuses the requests, and drops the jobs, that hold anything of revoked grants. */
  erase(grantIds: readonly number[]): Promise<void>;
};

/** An agent has a share, so that one which anyone may ask cannot use up the room of the others. */
const ROOM = { forAsker: 512, forAgent: 2_048, charactersForAgent: 2 ** 25, inAll: 16_384, barred: 16_384 };
const KEPT_ROUNDS = 4;
const OUTDATED = "The agent or the chain has changed since its trigger fired.";
const REVOKED = "The request rested on a grant that was revoked. Ask again without that text.";

export async function openPool(store: RequestStore, clock: Pick<Clock, "now">): Promise<Pool> {
  const states = new Map<number, State>();
  const agentOf = new Map<Hash, number>();
  const listeners: Parameters<Pool["subscribe"]>[0][] = [];
  const locked = createLocks<Hash>();
  const [offers, endings] = [createNotifier(), createNotifier()];

  const stateOf = (agentId: number): State => states.get(agentId) ?? emptyState;
  const get: Pool["get"] = (id) => stateOf(agentOf.get(id) ?? 0).requests.get(id);
  const all = (): Pending[] => [...states.values()].flatMap(({ requests }) => [...requests.values()]);

  function put(agentId: number, state: State): void {
    if (state.requests.size > 0) states.set(agentId, state);
    else states.delete(agentId);
  }

  function dispatch(agentId: number, event: Event): void {
    put(agentId, apply(stateOf(agentId), event, clock.now()));
    for (const listener of listeners) listener(agentId, event);
  }

  function show(event: StoredEvent): void {
    if (event.type === "admitted") agentOf.set(event.requestId, event.request.agentId);
    dispatch(agentOf.get(event.requestId) ?? 0, event);
    if (event.type === "ended" && agentOf.delete(event.requestId)) endings.notify();
  }

  const record = (event: StoredEvent): Promise<void> =>
    store.save(event, get(event.requestId)).then(() => show(event));
  const end: Pool["end"] = (requestId, ending) =>
    locked(requestId, async () => get(requestId) && record({ type: "ended", requestId, ending }));

  function requireRoom({ agentId, asker }: Request): void {
    const waiting = [...stateOf(agentId).requests.values()];
    const hasRoom =
      agentOf.size < ROOM.inAll &&
      waiting.length < ROOM.forAgent &&
      waiting.reduce((sum, { characters }) => sum + characters, 0) < ROOM.charactersForAgent &&
      waiting.filter(({ request }) => request.asker === asker).length < ROOM.forAsker;
    if (hasRoom) return;
    throw new QuorateError(
      "rate_limited",
      "Too many requests are waiting. Let some finish, then send again.",
    );
  }

  for (const event of await store.load()) show(event);

  return {
    ...store,
    offers,
    endings,
    get,
    all,
    stateOf,
    end,
    apply: dispatch,
    agentIds: () => [...states.keys()],
    subscribe: (listener) => void listeners.push(listener),

    step(view) {
      const step = next(stateOf(view.agent.agentId), view, clock.now());
      put(view.agent.agentId, step.state);
      return step;
    },

    add: (requestId, request, admittedAt) =>
      locked(requestId, async () => {
        if (get(requestId) || (await store.endingOf(requestId))) return;
        requireRoom(request);
        const characters = stringify(request).length;
        await record({ type: "admitted", requestId, request, characters, admittedAt, rejectedBy: [] });
      }),

    addJob: (job) =>
      locked(job.requestId, async () => {
        const { requestId } = job;
        const [pending, jobId] = [get(requestId), jobIdOf(job)];
        if (!pending || roundIn(pending, jobId)) return;
        await record({ type: "job-opened", requestId, jobId, job });
        for (const { id } of pending.rounds.slice(0, 1 - KEPT_ROUNDS))
          await record({ type: "job-dropped", requestId, jobId: id });
      }),

    addAnswer: (requestId, jobId, executor, answer) =>
      locked(requestId, async () => {
        const isFirst = roundIn(get(requestId), jobId)?.ballots.has(executor) === false;
        if (isFirst) await record({ type: "answered", requestId, jobId, executor, answer });
      }),

    forget: (requestId, outdated) =>
      locked(requestId, async () => {
        if (!sameJson(await store.requestOf(requestId), outdated)) return;
        const ending: Ending = { status: "refused", code: "conflict", reason: OUTDATED, votes: [] };
        if (get(requestId)) await record({ type: "ended", requestId, ending });
        await store.remove(requestId);
      }),

    bar: (requestId, request, ending, isOwners) =>
      locked(requestId, async () => {
        if (get(requestId)) return record({ type: "ended", requestId, ending });
        if (await store.endingOf(requestId)) return;
        if (isOwners || (await store.countBarred()) < ROOM.barred)
          return store.bar(requestId, request, ending);
        throw new QuorateError("rate_limited", "Too many requests have been withdrawn. Let this one expire.");
      }),

    // It shares a lock with `end`, so a refusal either stops the signing or is told with it.
    noteSigning: (id, { deadline }, { epoch, parentLength, validUntil }) =>
      locked(id, async () => {
        const status = !get(id) && (await store.endingOf(id))?.ending.status;
        if (status)
          throw new QuorateError("refused", `This member will not sign: a request was already ${status}.`);
        const last = await store.signingOf(id);
        await store.putSigning(id, deadline, {
          epoch: Math.max(last?.epoch ?? 0, epoch),
          parentLength: Math.max(last?.parentLength ?? 0, parentLength),
          validUntil: Math.max(last?.validUntil ?? 0, validUntil),
        });
      }),

    reopen: (admitted) =>
      locked(admitted.requestId, async () => {
        if (await store.reopen(admitted.requestId)) show(admitted);
      }),

    async erase(grantIds) {
      const isRevoked = (grantId: number): boolean => grantIds.includes(grantId);
      await store.erase(isRevoked, (id) =>
        end(id, { status: "refused", code: "refused", reason: REVOKED, votes: [] }),
      );
      for (const { id: requestId, rounds } of all()) {
        for (const round of rounds) {
          const holds = candidatesIn(round).some(({ candidate }) => grantsOf(candidate).some(isRevoked));
          if (holds) await record({ type: "job-dropped", requestId, jobId: round.id });
        }
      }
    },
  };
}
