// What relayers pull. Certificates are not stored: their requests are, and can be signed for again.
import { createNotifier, type Notifier } from "@quorate/host";
import type { ReadyView, View } from "@quorate/jobs";
import {
  type Certificate,
  Confirmation,
  certificateDigest,
  type Execution,
  hasAction,
  hashJson,
  type RelayTrouble,
  readJson,
  stringify,
} from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { getDecisionState } from "@quorate/sdk/internal";
import { LRUCache } from "lru-cache";
import type { Hash } from "viem";
import type { Store } from "../tables.ts";
import type { Pool } from "./pool.ts";

export type RelayWork = {
  certificates: { id: Hash; certificate: Certificate }[];
  confirmations: { id: Hash; confirmation: Confirmation }[];
  executions: { id: Hash; execution: Execution }[];
};

/** For this long after work is added, a block that carries it is expected soon. */
const EXPECTED_MS = 60_000;

export type Outbox = {
  notifier: Notifier;
  work(): RelayWork;
  agentIds(): number[];
  addCertificate(certificate: Certificate): void;
  /** Replaces any earlier confirmation of the same decision. */
  addConfirmation(confirmation: Confirmation): Promise<void>;
  /** Replaces the approved actions that have yet to run. */
  setExecutions(executions: readonly Execution[]): void;
  /** Whether there is work so new that the chain is worth watching closely. */
  expectsBlock(): boolean;
  /** Whether a certificate from the last `withinMs` may still extend the history in `view`. */
  awaitsRelay(view: ReadyView, withinMs: number): boolean;
  /** Notes a relayer's word on why it holds a certificate back. */
  noteTrouble(id: Hash, trouble: RelayTrouble): void;
  /** Why a certificate that could extend the history in `view` has not, if there is one. */
  waitOf(view: ReadyView): RelayTrouble | "relayer" | undefined;
  /** Drops the agent's work that has landed or never can. */
  prune(view: View): Promise<void>;
};

function canLand({ epoch, parent, commit }: Certificate, view: View): boolean {
  if (epoch < view.agent.epoch || commit.validUntil < view.landed.timestamp) return false;
  if (view.status !== "ready" || parent.length > view.history.length) return true;
  return parent.head === view.history.head;
}

export async function openOutbox(
  connection: Connection,
  store: Store,
  pool: Pick<Pool, "all">,
): Promise<Outbox> {
  const notifier = createNotifier();
  const certificates = new Map<
    Hash,
    { id: Hash; certificate: Certificate; at: number; trouble?: RelayTrouble }
  >();
  const confirmations = new Map<Hash, { id: Hash; confirmation: Confirmation }>();
  let executions: RelayWork["executions"] = [];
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

  // A commit of refusals alone leaves the head where it was, so only its requests show that it has landed.
  function isLive(certificate: Certificate, view: View): boolean {
    const isPending = (id: bigint): boolean =>
      pool.all().some(({ request: { origin } }) => origin.kind === "chain" && BigInt(origin.id) === id);
    const { entries, settlements } = certificate.commit;
    return (
      canLand(certificate, view) && (entries.length > 0 || settlements.every((it) => isPending(it.requestId)))
    );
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
    }),
    setExecutions(open) {
      const known = new Set(executions.map(({ id }) => id));
      executions = open.map((execution) => ({ id: hashJson("execution", execution), execution }));
      for (const { id } of executions) if (!known.has(id)) announce(id);
    },
    expectsBlock: () =>
      [...certificates.values(), ...confirmations.values(), ...executions].some(({ id }) => recent.has(id)),
    agentIds: () => [
      ...certificates.values().map(({ certificate }) => certificate.commit.agentId),
      ...confirmations.values().map(({ confirmation }) => confirmation.agentId),
    ],
    addCertificate(certificate) {
      const id = certificateDigest(connection.deployment, certificate);
      if (!certificates.has(id)) certificates.set(id, { id, certificate, at: performance.now() });
      announce(id);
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
    awaitsRelay: (view, withinMs) =>
      certificates
        .values()
        .filter(({ certificate }) => certificate.commit.agentId === view.agent.agentId)
        .some(({ certificate, at }) => performance.now() - at < withinMs && isLive(certificate, view)),
    noteTrouble(id, trouble) {
      const held = certificates.get(id);
      if (held) held.trouble = trouble;
    },
    waitOf(view) {
      const live = [...certificates.values()].filter(
        ({ certificate }) => certificate.commit.agentId === view.agent.agentId && isLive(certificate, view),
      );
      return live.length === 0 ? undefined : (live.findLast(({ trouble }) => trouble)?.trouble ?? "relayer");
    },
    async prune(view) {
      const { agentId } = view.agent;
      for (const { id, certificate } of certificates.values()) {
        if (certificate.commit.agentId === agentId && !isLive(certificate, view)) certificates.delete(id);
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
