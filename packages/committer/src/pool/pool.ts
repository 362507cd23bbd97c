// The request and candidate pools. They are read from memory, and each change is stored before it shows.
import { createLocks } from "@quorate/host";
import {
  Answer,
  grantsOf,
  isSameKey,
  Job,
  QuorateError,
  Request,
  readJson,
  schema,
  stringify,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { z } from "zod";
import type { Store, Tables } from "../tables.ts";
import { askersOf, ballotOf, Ending, type Pending, type Round, roundOf } from "./pending.ts";

/** Where, and until when, a certificate can land. */
export type Signing = { epoch: number; parentLength: number; validUntil: number };

export type Pool = {
  get(requestId: Hash): Pending | undefined;
  /** In the order of arrival. */
  all(): Pending[];
  add(requestId: Hash, request: Request, admittedAt: number): Promise<void>;
  addJob(job: Job): Promise<void>;
  /** An executor's first answer to a job is the one that counts. */
  addBallot(round: Round, executor: Address, answer: Answer): Promise<void>;
  end(requestId: Hash, ending: Ending): Promise<void>;
  /** Ends a request whether or not it was admitted. One that was not takes up room, unless it `isOwners`. */
  bar(requestId: Hash, request: Request, ending: Ending, isOwners: boolean): Promise<void>;
  /** Durably notes that this member is about to sign for a request. Throws if the request has ended. */
  noteSigning(requestId: Hash, request: Request, signing: Signing): Promise<void>;
  signingOf(requestId: Hash): Promise<Signing | undefined>;
  /** An agent's proposals under a key that were refused or have expired, the latest first. */
  endedUnder(agentId: number, key: string): Promise<Request[]>;
  endingOf(requestId: Hash): Promise<{ agentId: number; askers: Address[]; ending: Ending } | undefined>;
  /** Returns an agent's committed requests to the pool. Those still in its history will end again. */
  reopen(agentId: number): Promise<void>;
  /** Refuses the requests, and drops the jobs, that hold anything of revoked grants. */
  erase(grantIds: readonly number[]): Promise<void>;
  /** Forgets requests that ended long before `time`. */
  prune(time: number): Promise<void>;
};

const MAX_PENDING_FOR_ASKER = 512;
/** So that one agent which anyone may ask cannot use up the room of the others. */
const MAX_PENDING_FOR_AGENT = 2_048;
const MAX_CHARACTERS_FOR_AGENT = 2 ** 25;
const MAX_PENDING = 16_384;
const MAX_BARRED = 16_384;
const MAX_SEARCHED = 64;
const KEPT_ROUNDS = 4;
const KEEP_SECONDS = 3_600;

const REVOKED = "The request rested on a grant that was revoked. Ask again without that text.";

const addresses = z.array(schema.address);

export async function openPool(store: Store): Promise<Pool> {
  const pool = new Map<Hash, Pending>();
  const locked = createLocks<Hash>();
  const requests = store.selectFrom("requests").selectAll().orderBy("admitted_at");

  function load(row: Tables["requests"]): void {
    const request = readJson(Request, row.body);
    if (!request) return;
    pool.set(row.request_id, {
      id: row.request_id,
      request,
      characters: row.body?.length ?? 0,
      admittedAt: row.admitted_at,
      receivedAt: performance.now(),
      rounds: [],
      tries: 0,
      rejectedBy: new Set(readJson(addresses, row.rejected_by)),
    });
  }

  for (const row of await requests.where("ending", "is", null).execute()) load(row);
  await loadRounds(store, pool);

  function requireRoom({ agentId, asker }: Request): void {
    const waiting = [...pool.values()].filter(({ request }) => request.agentId === agentId);
    const hasRoom =
      pool.size < MAX_PENDING &&
      waiting.length < MAX_PENDING_FOR_AGENT &&
      waiting.reduce((sum, { characters }) => sum + characters, 0) < MAX_CHARACTERS_FOR_AGENT &&
      waiting.filter(({ request }) => request.asker === asker).length < MAX_PENDING_FOR_ASKER;
    if (hasRoom) return;
    throw new QuorateError(
      "rate_limited",
      "Too many requests are waiting. Let some finish, then send again.",
    );
  }

  async function close(id: Hash, ending: Ending): Promise<void> {
    if (!pool.has(id)) return;
    await store.transaction().execute(async (transaction) => {
      await transaction
        .updateTable("requests")
        .set({ ending: stringify(ending) })
        .where("request_id", "=", id)
        .execute();
      await transaction.deleteFrom("jobs").where("request_id", "=", id).execute();
    });
    pool.delete(id);
  }

  const end: Pool["end"] = (id, ending) => locked(id, () => close(id, ending));

  async function endingOf(id: Hash): ReturnType<Pool["endingOf"]> {
    const row = await requests.where("request_id", "=", id).executeTakeFirst();
    const ending = readJson(Ending, row?.ending);
    return row && ending && { agentId: row.agent_id, askers: readJson(addresses, row.askers) ?? [], ending };
  }

  async function signingOf(id: Hash): Promise<Signing | undefined> {
    return store
      .selectFrom("signings")
      .select(["epoch", "parent_length as parentLength", "valid_until as validUntil"])
      .where("request_id", "=", id)
      .executeTakeFirst();
  }

  async function requireRoomToBar(): Promise<void> {
    const { count } = await store
      .selectFrom("requests")
      .select(({ fn }) => fn.countAll().as("count"))
      .where("body", "is", null)
      .executeTakeFirstOrThrow();
    if (Number(count) < MAX_BARRED) return;
    throw new QuorateError("rate_limited", "Too many requests have been withdrawn. Let this one expire.");
  }

  async function erase(grantIds: readonly number[]): Promise<void> {
    const isRevoked = (grantId: number): boolean => grantIds.includes(grantId);
    for (const row of await requests.where("grants", "!=", "[]").where("body", "is not", null).execute()) {
      if (!readJson(z.array(z.number()), row.grants)?.some(isRevoked)) continue;
      await end(row.request_id, { status: "refused", code: "refused", reason: REVOKED, votes: [] });
      await store
        .updateTable("requests")
        .set({ body: null })
        .where("request_id", "=", row.request_id)
        .execute();
    }
    for (const pending of pool.values()) {
      const holds = ({ ballots }: Round): boolean =>
        ballots
          .values()
          .some((ballot) => "candidate" in ballot && grantsOf(ballot.candidate).some(isRevoked));
      for (const round of pending.rounds.filter(holds)) {
        await store.deleteFrom("jobs").where("job_id", "=", round.id).execute();
        pending.rounds = pending.rounds.filter((it) => it !== round);
      }
    }
  }

  return {
    end,
    endingOf,
    signingOf,
    erase,
    get: (requestId) => pool.get(requestId),
    all: () => [...pool.values()],

    add: (id, request, admittedAt) =>
      locked(id, async () => {
        if (pool.has(id)) return;
        requireRoom(request);
        const row = rowOf(id, request, admittedAt);
        const inserted = await store
          .insertInto("requests")
          .values(row)
          .onConflict((conflict) => conflict.doNothing())
          .executeTakeFirst();
        if (inserted.numInsertedOrUpdatedRows) load(row);
      }),

    addJob: (job) =>
      locked(job.requestId, async () => {
        const pending = pool.get(job.requestId);
        if (!pending) return;
        const round = roundOf(job, pending.request);
        if (pending.rounds.some(({ id }) => id === round.id)) return;
        await store
          .insertInto("jobs")
          .values({ job_id: round.id, request_id: pending.id, body: stringify(job) })
          .execute();
        pending.rounds.push(round);
        pending.tries++;
        for (const { id } of pending.rounds.splice(0, pending.rounds.length - KEPT_ROUNDS)) {
          await store.deleteFrom("jobs").where("job_id", "=", id).execute();
        }
      }),

    addBallot: (round, executor, answer) =>
      locked(round.assignment.job.requestId, async () => {
        const pending = pool.get(round.assignment.job.requestId);
        if (!pending?.rounds.includes(round) || round.ballots.has(executor)) return;
        if ("candidate" in answer && answer.candidate.header.verdict?.approved === false) {
          const rejectedBy = stringify([...pending.rejectedBy.add(executor)]);
          await store
            .updateTable("requests")
            .set({ rejected_by: rejectedBy })
            .where("request_id", "=", pending.id)
            .execute();
        }
        await store
          .insertInto("ballots")
          .values({ job_id: round.id, executor, body: stringify(answer) })
          .execute();
        round.ballots.set(executor, ballotOf(answer));
      }),

    bar: (id, request, ending, isOwners) =>
      locked(id, async () => {
        if (pool.has(id)) return close(id, ending);
        if (await endingOf(id)) return;
        if (!isOwners) await requireRoomToBar();
        await store
          .insertInto("requests")
          .values({ ...rowOf(id, request, 0), grants: "[]", body: null, ending: stringify(ending) })
          .execute();
      }),

    // It shares a lock with `end`, so a refusal either stops the signing or is told with it.
    noteSigning: (id, { deadline }, signing) =>
      locked(id, async () => {
        const ended = await endingOf(id);
        if (ended) {
          const message = `This member will not sign: a request was already ${ended.ending.status}.`;
          throw new QuorateError("refused", message);
        }
        const last = (await signingOf(id)) ?? signing;
        const latest = {
          epoch: Math.max(last.epoch, signing.epoch),
          parent_length: Math.max(last.parentLength, signing.parentLength),
          valid_until: Math.max(last.validUntil, signing.validUntil),
        };
        await store
          .insertInto("signings")
          .values({ request_id: id, deadline, ...latest })
          .onConflict((conflict) => conflict.column("request_id").doUpdateSet(latest))
          .execute();
      }),

    async endedUnder(agentId, key) {
      const rows = await store
        .selectFrom("requests")
        .select("body")
        .where("agent_id", "=", agentId)
        .where("ending", "not like", '%"status":"committed"%')
        .orderBy("deadline", "desc")
        .limit(MAX_SEARCHED)
        .execute();
      return rows
        .flatMap(({ body }) => readJson(Request, body) ?? [])
        .filter((it) => isSameKey(it.proposal?.key, key));
    },

    async reopen(agentId) {
      for (const row of await requests.where("agent_id", "=", agentId).execute()) {
        if (readJson(Ending, row.ending)?.status !== "committed" || row.body === null) continue;
        await store
          .updateTable("requests")
          .set({ ending: null })
          .where("request_id", "=", row.request_id)
          .execute();
        load(row);
      }
    },

    async prune(time) {
      await store
        .deleteFrom("requests")
        .where("deadline", "<", time - KEEP_SECONDS)
        .where("ending", "is not", null)
        .execute();
      await store
        .deleteFrom("signings")
        .where("deadline", "<", time - KEEP_SECONDS)
        .execute();
    },
  };
}

function rowOf(id: Hash, request: Request, admittedAt: number): Tables["requests"] {
  return {
    request_id: id,
    agent_id: request.agentId,
    deadline: request.deadline,
    admitted_at: admittedAt,
    askers: stringify(askersOf(request)),
    grants: stringify(request.grants ?? []),
    body: stringify(request),
    rejected_by: "[]",
    ending: null,
  };
}

async function loadRounds(store: Store, pool: Map<Hash, Pending>): Promise<void> {
  const rounds = new Map<Hash, Round>();
  for (const row of await store.selectFrom("jobs").selectAll().execute()) {
    const pending = pool.get(row.request_id);
    const job = readJson(Job, row.body);
    if (!pending || !job) continue;
    const round = roundOf(job, pending.request);
    rounds.set(row.job_id, round);
    pending.tries = pending.rounds.push(round);
    pending.rounds.sort((a, b) => a.assignment.job.round - b.assignment.job.round);
  }
  for (const row of await store.selectFrom("ballots").selectAll().execute()) {
    const answer = readJson(Answer, row.body);
    if (answer) rounds.get(row.job_id)?.ballots.set(row.executor, ballotOf(answer));
  }
}
