import { type Logger, repeat } from "@quorate/host";
import {
  committerRoutes,
  createCache,
  keepOnErasure,
  MAX_WAIT_MS,
  type Member,
  type RelayTrouble,
  sleep,
} from "@quorate/protocol";
import { type Connection, getCommittee, type NodeClient } from "@quorate/sdk";
import type { Address, Hash } from "viem";
import { agentOf, type Relay, type Task } from "../task.ts";
import { createRetries } from "./retries.ts";

/** How many of one member's offers are looked at together. */
const LANES = 8;

/** A declined offer keeps its lane this long, which caps what a member's junk costs at 16 tries a second. */
const PENALTY_MS = 500;

/** Likewise for one that has to wait. That is no fault of the member's, but repeating it would be. */
const WAITING_MS = 25;

/** Of a longer answer the rest is left for the next pull. */
const MAX_OFFERS = 256;

/** The shortest time between pulls that bring nothing new, should a member not hold the call. */
const QUIET_MS = 250;

/**
 * Long-polls one member for work. The member is the queue: whatever has not landed is offered again once
 * its ID is no longer `known`. IDs and lanes are this member's alone, so it can hold up nobody else's work.
 */
export async function pull(options: {
  connection: Connection;
  nodes: NodeClient;
  committeeId: number;
  member: Member;
  /** Holds the member for as long as its last call failed. */
  down: Set<Address>;
  relay: Relay;
  log: Logger;
  signal: AbortSignal;
}): Promise<void> {
  const { connection, nodes, committeeId, down, relay, signal } = options;
  let { member } = options;
  const log = options.log.child({ member: member.account });
  const retries = createRetries();
  const reasons = keepOnErasure(createCache<string>(MAX_OFFERS));
  /** What the member has yet to hear, so that it can tell askers why they wait. */
  const troubles: { id: Hash; trouble: RelayTrouble }[] = [];
  const lanes = new Set<Promise<void>>();

  async function getOffers(): Promise<{ id: Hash; task: Task }[]> {
    const waitMs = Math.ceil(Math.min(Math.max(retries.nextMs(), QUIET_MS), MAX_WAIT_MS));
    try {
      const work = await nodes.call(
        member,
        committerRoutes.pullRelayWork,
        { known: retries.backingOff(), waitMs, troubles: troubles.splice(0).slice(-MAX_OFFERS) },
        { signal },
      );
      down.delete(member.account);
      return [
        ...work.certificates.map(({ id, certificate }) => ({
          id,
          task: { kind: "commit", certificate } as const,
        })),
        ...work.confirmations.map(({ id, confirmation }) => ({
          id,
          task: { kind: "confirm", confirmation } as const,
        })),
        ...work.executions.map(({ id, execution }) => ({
          id,
          task: { kind: "execute", ...execution } as const,
        })),
        ...work.refunds.map(({ id, refund }) => ({ id, task: { kind: "refund", ...refund } as const })),
      ];
    } catch (error) {
      down.add(member.account);
      // It may have moved.
      const members = signal.aborted ? [] : (await getCommittee(connection, committeeId)).members;
      member = members.find(({ account }) => account === member.account) ?? member;
      throw error;
    }
  }

  async function take(id: Hash, task: Task): Promise<void> {
    const outcome = await relay(task);
    retries.finish(id, outcome);
    if (outcome.status === "sent") return;
    if (outcome.status === "waiting" && outcome.trouble) troubles.push({ id, trouble: outcome.trouble });
    const facts = { kind: task.kind, agentId: agentOf(task), ...outcome };
    if (task.kind === "execute" && outcome.status === "blocked" && reasons.get(id) !== outcome.reason) {
      reasons.set(id, outcome.reason);
      log.info({ ...facts, decisionId: task.decisionId }, "an approved action cannot run yet");
    } else log.debug(facts, "an offered task was not sent");
    await sleep(outcome.status === "waiting" ? WAITING_MS : PENALTY_MS, signal);
  }

  await repeat({ name: "polling a member for work to relay", log, signal }, async () => {
    const started = performance.now();
    const offers = (await getOffers()).filter(({ id }) => retries.isDue(id)).slice(0, MAX_OFFERS);
    for (const { id, task } of offers) {
      if (lanes.size >= LANES) await Promise.race(lanes);
      if (signal.aborted) return;
      retries.start(id);
      const lane = take(id, task).finally(() => lanes.delete(lane));
      lanes.add(lane);
    }
    if (offers.length === 0) await sleep(Math.max(started + QUIET_MS - performance.now(), 0), signal);
  });
  await Promise.all(lanes);
}
