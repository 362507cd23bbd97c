// What callers have asked and paid, kept so that a repeat is one request and one charge, even across a restart.
// Answers are not kept: the committee gives them again, unless a revocation has erased them.
import type { OpenAgent } from "@quorate/home/open";
import { type Database, type Migration, migrate } from "@quorate/host";
import {
  errorCodes,
  isQuorateError,
  QuorateError,
  Request,
  readJson,
  SignedTransfer,
  schema,
  stringify,
  transferIdOf,
} from "@quorate/protocol";
import { type Interaction, sendRequest } from "@quorate/sdk";
import { sendNew } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { z } from "zod";

const Task = z.strictObject({
  version: z.literal(1),
  /** Random, since whoever knows a paid task's ID may read it. */
  id: z.string(),
  /** What a repeat has in common with it. */
  key: schema.hash,
  contextId: z.string(),
  request: Request,
  /** Set once it has landed, or is sure not to. */
  ending: z
    .union([z.literal("answered"), z.object({ code: z.enum(errorCodes), message: z.string() })])
    .optional(),
  /** Set before the payment leaves this node. It was unspent in `fromBlock`. */
  payment: z
    .object({ transfer: SignedTransfer, fromBlock: schema.count, txHash: schema.hash.optional() })
    .optional(),
  /** Its payer was still there when the answer went out. */
  isTold: z.boolean().optional(),
});
export type Task = z.output<typeof Task>;

export type Tasks = {
  find(column: "id" | "key" | "payment", value: string): Promise<Task | undefined>;
  /** Whether a session may hold an answer that its payer has not paid for. */
  holdsUnpaid(session: Hash): Promise<boolean>;
  /** It replaces any task with the same key. */
  save(task: Task): Promise<void>;
};

type Tables = {
  gateway_tasks: {
    key: string;
    id: string;
    payment: string | null;
    unpaid_in: Hash | null;
    keep_until: number;
    body: string;
  };
};

const migrations: Migration[] = [
  async ({ schema }) => {
    await schema
      .createTable("gateway_tasks")
      .addColumn("key", "text", (column) => column.primaryKey())
      .addColumn("id", "text", (column) => column.notNull().unique())
      .addColumn("payment", "text", (column) => column.unique())
      .addColumn("keep_until", "bigint", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .execute();
    await schema.createIndex("gateway_tasks_age").on("gateway_tasks").column("keep_until").execute();
  },
  async ({ schema }) => {
    await schema.alterTable("gateway_tasks").addColumn("unpaid_in", "text").execute();
    await schema.createIndex("gateway_tasks_unpaid").on("gateway_tasks").column("unpaid_in").execute();
  },
];

export const KEPT_SECONDS = 30 * 86_400;

export async function openTasks(database: Database): Promise<Tasks> {
  const store = await migrate<Tables>(database, "gateway", migrations, { gateway_tasks: "kept" });
  return {
    async find(column, value) {
      const row = await store
        .selectFrom("gateway_tasks")
        .select("body")
        .where(column, "=", value)
        .executeTakeFirst();
      const task = row && readJson(Task, row.body);
      if (row && !task)
        throw new QuorateError("corrupt", "The node's copy of that task is damaged. Tell its operator.");
      return task;
    },
    async holdsUnpaid(session) {
      const unpaid = store.selectFrom("gateway_tasks").select("key").where("unpaid_in", "=", session);
      return (await unpaid.executeTakeFirst()) !== undefined;
    },
    async save(task) {
      const now = Math.floor(Date.now() / 1_000);
      const payment = task.payment ? transferIdOf(task.payment.transfer) : null;
      const isUnpaid = task.request.payer && !task.payment?.txHash && typeof task.ending !== "object";
      const row = {
        key: task.key,
        id: task.id,
        payment,
        unpaid_in: isUnpaid ? task.request.session : null,
        keep_until: now + KEPT_SECONDS,
        body: stringify(task),
      };
      await store.deleteFrom("gateway_tasks").where("keep_until", "<", now).execute();
      await store
        .insertInto("gateway_tasks")
        .values(row)
        .onConflict((conflict) => conflict.column("key").doUpdateSet(row))
        .execute();
    },
  };
}

/** Sends a task's request, or sends it again, and notes how it ended. One that did not happen never will. */
export async function answerTask(
  tasks: Tasks,
  { connection, nodes }: OpenAgent,
  task: Task,
  { isNew }: { isNew: boolean },
): Promise<Interaction> {
  const { ending, request } = task;
  if (typeof ending === "object") throw new QuorateError(ending.code, ending.message, { outcome: "did-not" });
  const end = (ending: Task["ending"]): Promise<void> => tasks.save(Object.assign(task, { ending }));
  const interaction = await (isNew ? sendNew : sendRequest)(connection, nodes, request, {}).catch(
    async (error) => {
      if (!ending && isQuorateError(error) && error.outcome === "did-not")
        await end({ code: error.code, message: error.message });
      throw error;
    },
  );
  if (!ending) await end("answered");
  return interaction;
}
