// Takes each queued occasion to its end: makes its request, gives that to the member, and notes what came of it.

import {
  type Agent,
  describeError,
  followUpsOf,
  isQuorateError,
  type Landed,
  type Occasion,
  QuorateError,
  type Request,
  requestFromTrigger,
  requestIdOf,
  TRIGGER_SECONDS,
} from "@quorate/protocol";
import type { Blocks } from "@quorate/sdk/internal";
import { getLogOccasion } from "@quorate/validation";
import type { Found, OpenFiring } from "./firings.ts";
import { type Fate, outcomeOf } from "./outcome.ts";
import type { Watch } from "./watch.ts";

export type Sender = Watch & {
  submit(request: Request): Promise<unknown>;
  /** Ends a firing that came to nothing, and reports it. */
  fail(firing: OpenFiring, status: "failed" | "missed", reason: string, epoch: number): Promise<void>;
};

const EXPIRED = "Its deadline passed before it was answered. Check that the agent and its nodes are running.";

export function overLimit({ name, perDay }: Watch["trigger"]): string {
  return `The trigger "${name}" has fired ${perDay} times in a day. Its owner can raise its \`perDay\`.`;
}

/** `isAfterReorg` has it look again even at a request that is in the pool. It throws what may pass. */
export async function advance(
  sender: Sender,
  firing: OpenFiring,
  { agent, seen, isAfterReorg }: { agent: Agent; seen: Blocks; isAfterReorg: boolean },
): Promise<void> {
  const { replica, pool, firings, trigger } = sender;
  const { id, found } = firing;
  const { epoch } = agent;
  const now = seen.landed.timestamp;
  const fail = (status: "failed" | "missed", reason: string): Promise<void> =>
    sender.fail(firing, status, reason, epoch);

  const answer = await replica.answerTo(agent.agentId, id);
  if (answer) {
    const { seq, blockNumber, record } = answer;
    const fates = record ? await fatesOf(sender, { seq, blockNumber, record }, { epoch, now }) : [];
    const outcome = record ? outcomeOf(record, fates) : { status: "answered" as const };
    // It counts against the rate limit even if this member never held its request.
    const sentAt = firing.sent_at ?? record?.header.job.pin.timestamp ?? now;
    const status = outcome.status === "failed" ? firing.status : outcome.status;
    await firings.update(id, { status, reason: null, seq, block_number: blockNumber, sent_at: sentAt });
    return outcome.status === "failed" ? fail("failed", outcome.reason) : undefined;
  }
  if (firing.status === "sent" && firing.epoch === epoch && !isAfterReorg) {
    if (pool.get(id)) return;
    const ending = (await pool.endingOf(id))?.ending;
    if (ending?.status === "expired") return fail("missed", EXPIRED);
    if (ending?.status === "refused") return fail("failed", ending.reason);
  }
  if (!found) return fail("missed", "Its source's grant was revoked before it was answered.");
  if (found.kind !== "slot" && firing.time + TRIGGER_SECONDS < now) return fail("missed", EXPIRED);
  if (agent.paused && found.kind !== "slot") return;
  if (!(await firings.hasRoom(id, now))) {
    // Mail waits its turn. An event does not, so that agents which set each other off come to a stop.
    return found.kind === "message" ? undefined : fail("missed", overLimit(trigger));
  }

  const occasion = await occasionOf(sender, found);
  if (occasion === undefined && !isAfterReorg)
    throw new QuorateError(
      "unavailable",
      "The RPC lacks the receipt of a log that it gave. Let it catch up.",
    );
  if (typeof occasion === "object" && "fault" in occasion) return fail("failed", occasion.fault);
  const request = typeof occasion === "object" && requestFromTrigger(agent, trigger, occasion);
  if (!request) {
    // The agent caused it, a reorg undid it, or the trigger has changed. If it comes back, it is found again.
    const pooled = pool.get(id)?.request;
    if (pooled) await pool.forget(id, pooled);
    return firings.remove(id);
  }
  if (request.deadline < now) return fail("missed", EXPIRED);
  if (agent.paused) return;
  try {
    await sender.submit(request);
    await firings.update(id, { status: "sent", epoch, reason: null });
  } catch (error) {
    if (!isQuorateError(error, "forbidden", "invalid_input", "refused", "expired")) throw error;
    await fail("failed", describeError(error));
  }
}

function fatesOf(
  { connection, replica, pool, agentId, account }: Sender,
  landed: Landed,
  { epoch, now }: { epoch: number; now: number },
): Promise<Fate[]> {
  const proposals = followUpsOf(landed, account).filter((it) => it.proposal && it.agentId === agentId);
  return Promise.all(
    proposals.map(async (request): Promise<Fate> => {
      const id = requestIdOf(connection.deployment, request);
      const verdict = (await replica.answerTo(agentId, id))?.record?.header.verdict;
      if (verdict) return verdict.approved ? "approved" : "rejected";
      const ending = (await pool.endingOf(id))?.ending;
      if (ending?.status === "refused" && ending.code !== "conflict") return "refused";
      if (landed.record.header.epoch !== epoch) return "outdated";
      return request.deadline < now ? "expired" : "waiting";
    }),
  );
}

async function occasionOf(
  { connection, agentId, account, trigger: { on } }: Sender,
  found: Found,
): Promise<Occasion | Awaited<ReturnType<typeof getLogOccasion>> | "other"> {
  if (found.kind !== "log") return found;
  return on.kind === "event" ? getLogOccasion(connection, { agentId, account }, on, found) : "other";
}
