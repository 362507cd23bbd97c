// What a member keeps of each trigger: how far it has looked, and what became of each occasion.
import { type Database, deleteTexts, loadTexts, storeText } from "@quorate/host";
import {
  Arrival,
  type FailedFiring,
  type Firing,
  firingIdOf,
  hashJson,
  LogPlace,
  MAX_FIRINGS_PER_DAY,
  occasionNameOf,
  readJson,
  rerunOf,
  type Sighting,
  Slot,
  stringify,
  type Trigger,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { z } from "zod";
import type { Store, Tables } from "../store/tables.ts";

/** Enough to make an occasion's request. A log's arguments are read from the chain when it is made. */
const Found = z.discriminatedUnion("kind", [Slot, LogPlace, Arrival]);
export type Found = z.output<typeof Found>;

type Row = Tables["trigger_firings"];
export type OpenFiring = Pick<Row, "status" | "time" | "epoch" | "sent_at"> & {
  id: Hash;
  found: Found | undefined;
};

/** The firings of one trigger. */
export type Firings = {
  /** The slot's time or the block up to which nothing is left to find, unless what the trigger watches has changed. */
  getCursor(): Promise<number | undefined>;
  setCursor(position: number): Promise<void>;
  has(id: Hash): Promise<boolean>;
  /** Queues an occasion. One that is known already keeps its place, and takes the newer details. */
  add(found: Found, time: number): Promise<void>;
  /** Notes an occasion that will never run, and says whether that is news. */
  miss(seen: Sighting, time: number, reason: string): Promise<boolean>;
  /** Those that wait or were sent, and those that failed unanswered in another epoch, oldest first. */
  open(epoch: number): Promise<OpenFiring[]>;
  update(id: Hash, fields: Partial<Row>): Promise<void>;
  remove(id: Hash): Promise<void>;
  /** Whether the rate limit has room for a request at `time`. One that was sent before has its place still. */
  hasRoom(id: Hash, time: number): Promise<boolean>;
  /** The latest of those whose answers landed after a block. */
  answeredAfter(block: number): Promise<Hash[]>;
  report(): Promise<{ last: Firing | undefined; failures: Firing[] }>;
  /** Forgets the oldest, once there are many. */
  prune(time: number): Promise<void>;
};

const DAY_SECONDS = 86_400;
const KEPT = 2 * MAX_FIRINGS_PER_DAY;
const MAX_REPORTED = 100;

export function firingsOf(store: Store, agentId: number, trigger: Trigger): Firings {
  const { name, transfers, on, perDay } = trigger;
  const key = { agent_id: agentId, name };
  const watched = hashJson("watched", on);
  const rows = store
    .selectFrom("trigger_firings")
    .where((eb) => eb.and({ ...key, transfers }))
    .selectAll();
  const newest = rows.orderBy("time", "desc").orderBy("occasion", "desc");
  const get = (id: Hash): Promise<Row | undefined> =>
    store.selectFrom("trigger_firings").selectAll().where("request_id", "=", id).executeTakeFirst();

  const update: Firings["update"] = async (id, fields) =>
    void (await store.updateTable("trigger_firings").set(fields).where("request_id", "=", id).execute());

  async function insert(
    seen: Sighting,
    fields: Pick<Row, "time" | "status"> & Partial<Row>,
  ): Promise<boolean> {
    const empty = { found: null, reason: null, epoch: null, sent_at: null, seq: null, block_number: null };
    const [rerun, name] = [rerunOf(seen), occasionNameOf(trigger, seen)];
    const occasion = rerun === undefined ? name : `${name}, again in epoch ${rerun}`;
    const names = { request_id: firingIdOf(agentId, trigger, seen), occasion };
    const inserted = await store
      .insertInto("trigger_firings")
      .values({ ...key, transfers, ...names, ...empty, ...fields })
      .onConflict((conflict) => conflict.doNothing())
      .returning("request_id")
      .execute();
    return inserted.length > 0;
  }

  async function remove(ids: Hash[]): Promise<void> {
    const deleting = store.deleteFrom("trigger_firings").where("request_id", "in", ids);
    const deleted = await deleting.returning("found").execute();
    await deleteTexts(
      store,
      deleted.map(({ found }) => found),
    );
  }

  return {
    update,
    has: async (id) => (await get(id)) !== undefined,
    remove: (id) => remove([id]),
    miss: (seen, time, reason) => insert(seen, { time, status: "missed", reason }),

    async getCursor() {
      const cursors = store.selectFrom("trigger_cursors").select("position");
      return (await cursors.where((eb) => eb.and({ ...key, watched })).executeTakeFirst())?.position;
    },

    async setCursor(position) {
      const place = { kind: on.kind, watched, position };
      await store
        .insertInto("trigger_cursors")
        .values({ ...key, ...place })
        .onConflict((conflict) => conflict.columns(["agent_id", "name"]).doUpdateSet(place))
        .execute();
    },

    async add(seen, time) {
      const id = firingIdOf(agentId, trigger, seen);
      const found = await storeText(store, stringify(seen), seen.kind === "message" ? [seen.grantId] : []);
      if (await insert(seen, { time, status: "waiting", found })) return;
      const before = await get(id);
      await update(id, { found, transfers });
      await deleteTexts(store, [before?.found]);
    },

    async open(epoch) {
      const open = await rows
        .where(({ eb, or, and }) =>
          or([
            eb("status", "in", ["waiting", "sent"]),
            and([eb("status", "=", "failed"), eb("seq", "is", null), eb("epoch", "!=", epoch)]),
          ]),
        )
        .orderBy("time")
        .orderBy("occasion")
        .limit(KEPT)
        .execute();
      const texts = await loadTexts(
        store,
        open.map(({ found }) => found),
      );
      return open.map((row, index) => ({ ...row, id: row.request_id, found: readJson(Found, texts[index]) }));
    },

    async hasRoom(id, time) {
      const sent = await rows.where("sent_at", ">", time - DAY_SECONDS).execute();
      return sent.length < perDay || sent.some(({ request_id }) => request_id === id);
    },

    async answeredAfter(block) {
      const answered = await newest.where("block_number", ">", block).limit(MAX_REPORTED).execute();
      return answered.map(({ request_id }) => request_id);
    },

    async report() {
      const last = await newest.where("status", "!=", "missed").executeTakeFirst();
      const failures = await newest.where("status", "in", ["failed", "missed"]).limit(MAX_REPORTED).execute();
      return { last: last && firingOf(last), failures: failures.map(firingOf) };
    },

    async prune(time) {
      // A message that was never answered stays in its folder, and would be found again.
      const closed: Row["status"][] = on.kind === "source" ? ["answered"] : ["answered", "failed", "missed"];
      const old = await newest.where("status", "in", closed).limit(500).offset(KEPT).execute();
      const ids = old.filter((row) => (row.sent_at ?? 0) < time - DAY_SECONDS).map((row) => row.request_id);
      if (ids.length > 0) await remove(ids);
    },
  };
}

/** Every trigger's firings that failed or were missed, from a time on, oldest first. */
export async function listFailedFirings(store: Store, since: number): Promise<FailedFiring[]> {
  const rows = await store
    .selectFrom("trigger_firings")
    .selectAll()
    .where("status", "in", ["failed", "missed"])
    .where("time", ">=", since)
    .orderBy("time")
    .execute();
  return rows.map((row) => ({ ...firingOf(row), agentId: row.agent_id, name: row.name }));
}

function firingOf({ request_id: requestId, occasion, time, status, reason, seq }: Row): Firing {
  return { requestId, occasion, time, status, ...(reason && { reason }), ...(seq && { seq }) };
}

/** Drops the cursors of an agent's triggers that are gone. */
export async function keepCursors(store: Store, agentId: number, names: readonly string[]): Promise<void> {
  const cursors = store.deleteFrom("trigger_cursors").where("agent_id", "=", agentId);
  await (names.length > 0 ? cursors.where("name", "not in", names) : cursors).execute();
}

/** How many event triggers a member watched when it last ran. It only reads, so a store of any version will do. */
export async function countEventTriggers(database: Database): Promise<number> {
  const store = database as unknown as Store;
  const tables = await store.introspection.getTables();
  if (!tables.some(({ name }) => name === "trigger_cursors")) return 0;
  return (await store.selectFrom("trigger_cursors").select("name").where("kind", "=", "event").execute())
    .length;
}
