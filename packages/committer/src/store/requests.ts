import { deleteTexts, groupCommits, loadTexts, storeText } from "@quorate/host";
import { Answer, isSameKey, Job, Request, readJson, schema, stringify } from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { z } from "zod";
import { askersOf, Ending } from "../machine/ending.ts";
import { type Admitted, type Pending, rejectorsAfter, type StoredEvent } from "../machine/state.ts";
import type { Store, Tables } from "./tables.ts";

/** Where, and until when, a certificate can land. */
export type Signing = { epoch: number; parentLength: number; validUntil: number };

export type RequestStore = {
  /** The events that bring back every request that has not ended. */
  load(): Promise<StoredEvent[]>;
  save(event: StoredEvent, before: Pending | undefined): Promise<void>;
  /** The requests that ended with a commit, which a reorg can undo: those in history, and those refused on chain. */
  settled(agentId: number): Promise<{ admitted: Admitted; ending: Ending }[]>;
  /** Takes an ending back, unless the request has been erased. Says whether it did. */
  reopen(requestId: Hash): Promise<boolean>;
  /** Stores the ending of a request that was never admitted. */
  bar(requestId: Hash, request: Request, ending: Ending): Promise<void>;
  countBarred(): Promise<number>;
  /** The request as it was admitted, unless it has been erased. */
  requestOf(requestId: Hash): Promise<Request | undefined>;
  remove(requestId: Hash): Promise<void>;
  endingOf(requestId: Hash): Promise<{ agentId: number; askers: Address[]; ending: Ending } | undefined>;
  /** An agent's proposals under a key that were refused or have expired, the latest first. */
  endedUnder(agentId: number, key: string): Promise<Request[]>;
  signingOf(requestId: Hash): Promise<Signing | undefined>;
  putSigning(requestId: Hash, deadline: number, signing: Signing): Promise<void>;
  /** Has each request that rests on a revoked grant ended, and then drops its text. */
  erase(isRevoked: (grantId: number) => boolean, end: (requestId: Hash) => Promise<void>): Promise<void>;
  /** Forgets requests that ended long before `time`. */
  prune(time: number): Promise<void>;
};

type Change = { event: StoredEvent; before: Pending | undefined };
type Row = Tables["requests"];

const MAX_SEARCHED = 64;
const KEEP_SECONDS = 3_600;
const COMMITTED = '%"status":"committed"%';
const addresses = z.array(schema.address);

export function requestsIn(store: Store): RequestStore {
  const requests = store.selectFrom("requests").selectAll();
  const commit = groupCommits(store, write);

  async function withBodies(rows: Row[]): Promise<Row[]> {
    const bodies = await loadTexts(
      store,
      rows.map(({ body }) => body),
    );
    return rows.map((row, index) => ({ ...row, body: bodies[index] ?? null }));
  }

  return {
    save: (event, before) => commit({ event, before }),

    async load() {
      const rows = await withBodies(
        await requests.where("ending", "is", null).orderBy("admitted_at").execute(),
      );
      const jobs = (await store.selectFrom("jobs").selectAll().execute()).flatMap((row) => {
        const job = readJson(Job, row.body);
        return job
          ? ({ type: "job-opened", requestId: row.request_id, jobId: row.job_id, job } as const)
          : [];
      });
      const ballots = await store
        .selectFrom("ballots")
        .innerJoin("jobs", "jobs.job_id", "ballots.job_id")
        .select(["request_id as requestId", "jobs.job_id as jobId", "executor", "ballots.body"])
        .execute();
      const answers = ballots.flatMap(({ body, ...ballot }) => {
        const answer = readJson(Answer, body);
        return answer ? ({ type: "answered", ...ballot, answer } as const) : [];
      });
      return [...rows.flatMap(admissionOf), ...jobs.sort((a, b) => a.job.round - b.job.round), ...answers];
    },

    async settled(agentId) {
      const rows = await requests
        .where("agent_id", "=", agentId)
        .where((where) => where("ending", "like", COMMITTED).or("body", "like", '%"kind":"chain"%'))
        .orderBy("admitted_at")
        .execute();
      return (await withBodies(rows)).flatMap((row) => {
        const [[admitted], ending] = [admissionOf(row), readJson(Ending, row.ending)];
        return admitted && ending ? { admitted, ending } : [];
      });
    },

    async reopen(id) {
      const reopening = store.updateTable("requests").set({ ending: null }).where("request_id", "=", id);
      return (await reopening.where("body", "is not", null).executeTakeFirst()).numUpdatedRows > 0n;
    },

    async bar(id, request, ending) {
      const row = { ...rowOf(id, request, 0), grants: "[]", body: null, ending: stringify(ending) };
      await store.insertInto("requests").values(row).execute();
    },

    async requestOf(id) {
      const [row] = await withBodies(await requests.where("request_id", "=", id).execute());
      return readJson(Request, row?.body);
    },

    async remove(id) {
      const row = await store
        .deleteFrom("requests")
        .where("request_id", "=", id)
        .returning("body")
        .executeTakeFirst();
      await deleteTexts(store, [row?.body]);
    },

    async countBarred() {
      const counting = store.selectFrom("requests").select(({ fn }) => fn.countAll().as("count"));
      return Number((await counting.where("body", "is", null).executeTakeFirstOrThrow()).count);
    },

    async endingOf(id) {
      const row = await requests.where("request_id", "=", id).executeTakeFirst();
      const ending = readJson(Ending, row?.ending);
      return (
        row && ending && { agentId: row.agent_id, askers: readJson(addresses, row.askers) ?? [], ending }
      );
    },

    async endedUnder(agentId, key) {
      const ended = requests.where("agent_id", "=", agentId).where("ending", "not like", COMMITTED);
      const rows = await withBodies(await ended.orderBy("deadline", "desc").limit(MAX_SEARCHED).execute());
      return rows
        .flatMap(({ body }) => readJson(Request, body) ?? [])
        .filter((it) => isSameKey(it.proposal?.key, key));
    },

    signingOf: (id) =>
      store
        .selectFrom("signings")
        .select(["epoch", "parent_length as parentLength", "valid_until as validUntil"])
        .where("request_id", "=", id)
        .executeTakeFirst(),

    async putSigning(id, deadline, { epoch, parentLength, validUntil }) {
      const latest = { epoch, parent_length: parentLength, valid_until: validUntil };
      await store
        .insertInto("signings")
        .values({ request_id: id, deadline, ...latest })
        .onConflict((conflict) => conflict.column("request_id").doUpdateSet(latest))
        .execute();
    },

    async erase(isRevoked, end) {
      for (const row of await requests.where("grants", "!=", "[]").where("body", "is not", null).execute()) {
        if (!readJson(z.array(z.number()), row.grants)?.some(isRevoked)) continue;
        await end(row.request_id);
        await update(store, row.request_id, { body: null });
      }
    },

    async prune(time) {
      const isOld = ["deadline", "<", time - KEEP_SECONDS] as const;
      const pruned = await store
        .deleteFrom("requests")
        .where(...isOld)
        .where("ending", "is not", null)
        .returning("body")
        .execute();
      await deleteTexts(
        store,
        pruned.map(({ body }) => body),
      );
      await store
        .deleteFrom("signings")
        .where(...isOld)
        .execute();
    },
  };
}

async function write(store: Store, { event, before }: Change): Promise<unknown> {
  const { requestId: request_id } = event;
  switch (event.type) {
    case "admitted":
      return insert(store, rowOf(request_id, event.request, event.admittedAt), event.request);
    case "job-opened":
      return store
        .insertInto("jobs")
        .values({ job_id: event.jobId, request_id, body: stringify(event.job) })
        .execute();
    case "job-dropped":
      return store.deleteFrom("jobs").where("job_id", "=", event.jobId).execute();
    case "answered":
      return writeAnswer(store, event, before);
    case "ended":
      await update(store, request_id, { ending: stringify(event.ending) });
      return store.deleteFrom("jobs").where("request_id", "=", request_id).execute();
  }
}

async function writeAnswer(
  store: Store,
  event: StoredEvent & { type: "answered" },
  before: Pending | undefined,
): Promise<void> {
  const { requestId, jobId: job_id, executor, answer } = event;
  const rejectedBy = before && rejectorsAfter(before, event);
  if (rejectedBy !== before?.rejectedBy)
    await update(store, requestId, { rejected_by: stringify(rejectedBy) });
  await store
    .insertInto("ballots")
    .values({ job_id, executor, body: stringify(answer) })
    .execute();
}

async function insert(store: Store, row: Omit<Row, "body">, request: Request): Promise<void> {
  const body = await storeText(store, stringify(request), request.grants);
  await store
    .insertInto("requests")
    .values({ ...row, body })
    .execute();
}

function update(store: Store, id: Hash, fields: Partial<Row>): Promise<unknown> {
  return store.updateTable("requests").set(fields).where("request_id", "=", id).execute();
}

function admissionOf({ request_id: requestId, admitted_at: admittedAt, body, rejected_by }: Row): Admitted[] {
  const [request, rejectedBy = []] = [readJson(Request, body), readJson(addresses, rejected_by)];
  const characters = body?.length ?? 0;
  return request ? [{ type: "admitted", requestId, request, characters, admittedAt, rejectedBy }] : [];
}

function rowOf(id: Hash, request: Request, admittedAt: number): Omit<Row, "body"> {
  return {
    request_id: id,
    agent_id: request.agentId,
    deadline: request.deadline,
    admitted_at: admittedAt,
    askers: stringify(askersOf(request)),
    grants: stringify(request.grants ?? []),
    rejected_by: "[]",
    ending: null,
  };
}
