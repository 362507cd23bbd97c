// What relayers pull. Certificates are not stored: their requests are, and can be signed for again.
import { createNotifier, type Notifier } from "@quorate/host";
import {
  type Certificate,
  Confirmation,
  type Execution,
  hasAction,
  hashJson,
  type Refund,
  type RelayTrouble,
  readJson,
  stringify,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { type BlockWatcher, getDecisionState } from "@quorate/sdk/internal";
import type { View } from "@quorate/validation";
import { LRUCache } from "lru-cache";
import type { Hash } from "viem";
import { isLive } from "../machine/view.ts";
import type { Pool } from "../member/pool.ts";
import type { Store } from "./tables.ts";

export type RelayWork = {
  certificates: { id: Hash; certificate: Certificate }[];
  confirmations: { id: Hash; confirmation: Confirmation }[];
  executions: { id: Hash; execution: Execution }[];
  refunds: { id: Hash; refund: Refund }[];
};

/** For this long after work is added, a block that carries it is expected soon. */
const EXPECTED_MS = 60_000;

type Held = { id: Hash; certificate: Certificate; at: number; trouble?: RelayTrouble };

export type Outbox = {
  notifier: Notifier;
  work(): RelayWork;
  agentIds(): number[];
  addCertificate(digest: Hash, certificate: Certificate): void;
  certificatesOf(agentId: number): Held[];
  /** Replaces any earlier confirmation of the same decision. */
  addConfirmation(confirmation: Confirmation): Promise<void>;
  /** Replaces the approved actions that have yet to run. */
  setExecutions(executions: readonly Execution[]): void;
  /** Replaces the purchases whose prices have yet to be returned. */
  setRefunds(refunds: readonly Refund[]): void;
  /** Whether there is work so new that the chain is worth watching closely. */
  expectsBlock(): boolean;
  /** Notes a relayer's word on why it holds a certificate back. */
  noteTrouble(id: Hash, trouble: RelayTrouble): void;
  /** Drops the agent's work that has landed or never can. */
  prune(view: View): Promise<void>;
};

export async function openOutbox({
  connection,
  blocks,
  store,
  pool,
}: {
  connection: Connection;
  blocks: BlockWatcher;
  store: Store;
  pool: Pool;
}): Promise<Outbox> {
  const notifier = createNotifier();
  const certificates = new Map<Hash, Held>();
  const certificatesOf = (agentId: number): Held[] =>
    [...certificates.values()].filter(({ certificate }) => certificate.commit.agentId === agentId);
  const confirmations = new Map<Hash, { id: Hash; confirmation: Confirmation }>();
  let executions: RelayWork["executions"] = [];
  let refunds: RelayWork["refunds"] = [];
  const recent = new LRUCache<Hash, true>({ ttl: EXPECTED_MS, max: 10_000 });
  const hold = (confirmation: Confirmation): unknown =>
    confirmations.set(confirmation.decisionId, { id: hashJson("confirmation", confirmation), confirmation });

  for (const { body } of await store.selectFrom("confirmations").select("body").execute()) {
    const confirmation = readJson(Confirmation, body);
    if (confirmation) hold(confirmation);
  }

  function announce(id: Hash): void {
    recent.set(id, true);
    notifier.notify();
  }

  async function isSpent({ decisionId, action }: Confirmation, { landed }: View): Promise<boolean> {
    const status = (await getDecisionState(connection, decisionId, { blockHash: landed.hash }))?.status;
    if (status === undefined || status === "awaiting-human") return false;
    return status !== "approved" || !hasAction(action);
  }

  return {
    notifier,
    work: () => ({
      certificates: [...certificates.values()].map(({ id, certificate }) => ({ id, certificate })),
      confirmations: [...confirmations.values()],
      executions,
      refunds,
    }),
    setExecutions(open) {
      const known = new Set(executions.map(({ id }) => id));
      executions = open.map((execution) => ({ id: hashJson("execution", execution), execution }));
      for (const { id } of executions) if (!known.has(id)) announce(id);
    },
    setRefunds(lapsed) {
      const known = new Set(refunds.map(({ id }) => id));
      refunds = lapsed.map((refund) => ({ id: hashJson("refund", refund), refund }));
      for (const { id } of refunds) if (!known.has(id)) announce(id);
    },
    expectsBlock: () =>
      [...certificates.values(), ...confirmations.values(), ...executions, ...refunds].some(({ id }) =>
        recent.has(id),
      ),
    agentIds: () => [
      ...certificates.values().map(({ certificate }) => certificate.commit.agentId),
      ...confirmations.values().map(({ confirmation }) => confirmation.agentId),
    ],
    certificatesOf,
    addCertificate(id, certificate) {
      if (!certificates.has(id)) certificates.set(id, { id, certificate, at: performance.now() });
      announce(id);
      blocks.hurry();
    },
    async addConfirmation(confirmation) {
      const body = stringify(confirmation);
      await store
        .insertInto("confirmations")
        .values({ decision_id: confirmation.decisionId, body })
        .onConflict((conflict) => conflict.column("decision_id").doUpdateSet({ body }))
        .execute();
      hold(confirmation);
      announce(hashJson("confirmation", confirmation));
    },
    noteTrouble(id, trouble) {
      const held = certificates.get(id);
      if (held) held.trouble = trouble;
    },
    async prune(view) {
      const { agentId } = view.agent;
      for (const { id, certificate } of certificatesOf(agentId)) {
        if (!isLive(certificate, view, pool.stateOf(agentId))) certificates.delete(id);
      }
      for (const [decisionId, held] of confirmations) {
        if (held.confirmation.agentId !== agentId || !(await isSpent(held.confirmation, view))) continue;
        if (confirmations.get(decisionId) !== held) continue;
        confirmations.delete(decisionId);
        await store.deleteFrom("confirmations").where("decision_id", "=", decisionId).execute();
      }
    },
  };
}
