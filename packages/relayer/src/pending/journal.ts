import { type Database, type Migration, migrate } from "@quorate/host";
import { type Deployment, hashJson, QuorateError, readJson, schema, stringify } from "@quorate/protocol";
import type { Kysely } from "kysely";
import type { Address, Hash } from "viem";
import { z } from "zod";
import { Task } from "../task.ts";

/** `scope` keeps apart the rows of different keys and chains that share a store. */
type Tables = {
  relayer_journal: { scope: Hash; nonce: number; body: string };
};

export type Store = Kysely<Tables>;

const migrations: Migration[] = [
  async (database) => {
    await database.schema
      .createTable("relayer_journal")
      .addColumn("scope", "text", (column) => column.notNull())
      .addColumn("nonce", "bigint", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("relayer_journal_key", ["scope", "nonce"])
      .execute();
    await database.schema
      .createTable("relayer_cursors")
      .addColumn("scope", "text", (column) => column.primaryKey())
      .addColumn("block_number", "bigint", (column) => column.notNull())
      .execute();
  },
  (database) => database.schema.dropTable("relayer_cursors").execute(),
];

export function openStore(database: Database): Promise<Store> {
  return migrate<Tables>(database, "relayer", migrations, { relayer_journal: "kept" });
}

/** All that was ever signed with one nonce. */
const Slot = z.strictObject({
  version: z.literal(1),
  nonce: schema.count,
  /** Absent if the transaction only uses up the nonce. */
  task: Task.optional(),
  /** The newest transaction. */
  call: z.strictObject({ to: schema.address, data: schema.hex, gas: schema.positive }),
  fees: z.strictObject({ maxFeePerGas: schema.uint256, maxPriorityFeePerGas: schema.uint256 }),
  signed: schema.hex,
  /** Of every transaction, oldest first. Any of them may be the one that is mined. */
  hashes: z.array(schema.hash).min(1),
  /** The block by which the nonce had been used. Absent while it is pending. */
  usedAt: schema.count.optional(),
});
export type Slot = z.output<typeof Slot>;

/** Reads come from memory. A write is durable before it can be read. */
export type Journal = {
  /** In the order of their nonces. */
  slots(): Slot[];
  pending(): Slot[];
  /** One past the highest nonce here, or 0. */
  nextNonce(): number;
  write(slot: Slot): Promise<void>;
  /** Drops the slots that were used before a block. */
  prune(blockNumber: number): Promise<void>;
};

export function scopeOf({ chainId, startBlockHash }: Deployment, account: Address): Hash {
  return hashJson("relayer-journal", [chainId, startBlockHash, account]);
}

export async function openJournal(store: Store, deployment: Deployment, account: Address): Promise<Journal> {
  const scope = scopeOf(deployment, account);
  const byNonce = new Map<number, Slot>();
  for (const row of await store
    .selectFrom("relayer_journal")
    .selectAll()
    .where("scope", "=", scope)
    .execute()) {
    const slot = readJson(Slot, row.body);
    if (!slot) {
      const problem = `The relayer's journal is damaged at nonce ${row.nonce}`;
      throw new QuorateError(
        "corrupt",
        `${problem}. Delete its row from relayer_journal: the chain has the rest.`,
      );
    }
    byNonce.set(slot.nonce, slot);
  }
  let sorted: Slot[] | undefined;
  const slots = (): Slot[] => (sorted ??= [...byNonce.values()].sort((a, b) => a.nonce - b.nonce));

  return {
    slots,
    pending: () => slots().filter((slot) => slot.usedAt === undefined),
    nextNonce: () => (slots().at(-1)?.nonce ?? -1) + 1,

    async write(slot) {
      const body = stringify(slot);
      await store
        .insertInto("relayer_journal")
        .values({ scope, nonce: slot.nonce, body })
        .onConflict((conflict) => conflict.columns(["scope", "nonce"]).doUpdateSet({ body }))
        .execute();
      byNonce.set(slot.nonce, slot);
      sorted = undefined;
    },

    async prune(blockNumber) {
      const old = slots()
        .filter(({ usedAt }) => usedAt !== undefined && usedAt < blockNumber)
        .map(({ nonce }) => nonce);
      if (old.length === 0) return;
      await store
        .deleteFrom("relayer_journal")
        .where("scope", "=", scope)
        .where("nonce", "in", old)
        .execute();
      for (const nonce of old) byNonce.delete(nonce);
      sorted = undefined;
    },
  };
}
