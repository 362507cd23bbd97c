// Follows each approved purchase until its price is taken or back in the account. The member that its action names
// makes the paid call, and every member offers the refund to relayers. With none open, nothing is read from the chain.
import type { LandedVerdict } from "@quorate/memory";
import { decisionIdOf, describeError, FOLLOW_UP_SECONDS, type Refund } from "@quorate/protocol";
import { getPurchase, type PurchaseState, purchaseOf } from "@quorate/sdk";
import { type Blocks, getDecisionState, inBackground } from "@quorate/sdk/internal";
import type { Store, Tables } from "../store/tables.ts";
import { type Caller, deliver } from "./deliver.ts";

export type Purchases = {
  /** Starts to follow a verdict, if it approves a purchase. */
  note(agentId: number, landed: LandedVerdict): Promise<void>;
  follow(seen: Blocks): Promise<void>;
};

type Row = Tables["purchases"];

export function createPurchases(
  options: Caller & {
    store: Store;
    /** Given all that have lapsed, each time that they are looked at. */
    onRefunds(refunds: Refund[]): void;
    mine?: (() => Promise<unknown>) | undefined;
  },
): Purchases {
  const { connection, account, store, runtime } = options;
  const underway = new Set<string>();
  let reorgs: number | undefined;

  const update = ({ agent_id, nonce }: Row) =>
    store.updateTable("purchases").where("agent_id", "=", agent_id).where("nonce", "=", nonce);

  function startDelivery(row: Row, state: PurchaseState, blockNumber: number): void {
    const id = `${row.agent_id} ${row.nonce}`;
    if (underway.has(id)) return;
    underway.add(id);
    /** It is stored before the call is made, and nothing sets it back: not a restart, and not a reorg. */
    const claim = async (): Promise<boolean> =>
      (await update(row).set({ stage: "called" }).where("stage", "=", "waiting").executeTakeFirst())
        .numUpdatedRows > 0n;
    runtime.background.start("making a purchase", async () => {
      try {
        const { agent_id: agentId, seq } = row;
        if (await deliver(options, { agentId, seq, state, blockNumber, claim }))
          await update(row).set({ stage: "delivered" }).execute();
      } finally {
        underway.delete(id);
      }
    });
  }

  async function look(row: Row, { landed, latest }: Blocks): Promise<Refund[]> {
    const [id, at] = [{ agentId: row.agent_id, nonce: row.nonce }, inBackground(landed)];
    const [state, decision] = await Promise.all([
      getPurchase(connection, id, at),
      getDecisionState(connection, row.decision_id, at),
    ]);
    const isOwed =
      state?.caller === account.address &&
      row.stage !== "delivered" &&
      landed.timestamp < state.validBefore + FOLLOW_UP_SECONDS;
    if (isOwed) startDelivery(row, state, landed.number);
    // A purchase lapses by a block's time, and a chain that mines only on demand would make none.
    if (state?.status === "open" && runtime.clock.timeAfter(latest) >= state.validBefore)
      await options.mine?.();

    const status = state?.status ?? decision?.status ?? "none";
    const isOpen = isOwed || ["awaiting-human", "approved", "open", "lapsed"].includes(status);
    if (!isOpen || row.closed_in !== null) {
      const closed = { closed_in: isOpen ? null : landed.number };
      await update(row).set(closed).where("block_number", "=", row.block_number).execute();
    }
    return status === "lapsed" ? [id] : [];
  }

  return {
    async note(agentId, { seq, blockNumber, verdict }) {
      const order = verdict.approved ? purchaseOf(connection, verdict.action) : undefined;
      if (order?.agentId !== agentId) return;
      const place = { seq, block_number: blockNumber, closed_in: null };
      const decisionId = decisionIdOf(agentId, verdict.key);
      // The first decision keeps a nonce, so that a proposer who copies one cannot take its place.
      await store
        .insertInto("purchases")
        .values({
          agent_id: agentId,
          nonce: order.nonce,
          decision_id: decisionId,
          stage: "waiting",
          ...place,
        })
        .onConflict((conflict) =>
          conflict
            .columns(["agent_id", "nonce"])
            .doUpdateSet(place)
            .where("purchases.decision_id", "=", decisionId)
            .where("purchases.block_number", "!=", blockNumber),
        )
        .execute();
    },
    async follow(seen) {
      const mayHaveReopened = seen.reorgs !== reorgs;
      const rows = await store
        .selectFrom("purchases")
        .selectAll()
        .where("block_number", "<=", seen.landed.number)
        .where((where) =>
          where.or([
            where("closed_in", "is", null),
            ...(mayHaveReopened ? [where("closed_in", ">", seen.final)] : []),
          ]),
        )
        .execute();
      // A token that will not answer must not hold up the follower, or the other purchases.
      const looks = await Promise.allSettled(rows.map((row) => look(row, seen)));
      const [failed] = looks.filter((it) => it.status === "rejected");
      if (failed) runtime.log.warn({ reason: describeError(failed.reason) }, "a purchase could not be read");
      else reorgs = seen.reorgs;
      options.onRefunds(looks.flatMap((it) => (it.status === "fulfilled" ? it.value : [])));
    },
  };
}
