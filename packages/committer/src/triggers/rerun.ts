// An edit of the agent ends what its answers set off. A standing order that it cuts short is drafted again.
import { type Pin, type Request, requestFromTrigger, requestIdOf } from "@quorate/protocol";
import { findCutShort } from "@quorate/tools";
import type { Hash } from "viem";
import type { Watch } from "./watch.ts";

/** Queues a slot again if it was last answered in an earlier epoch, and the edit left a run of it unpaid. */
export async function rerunIfCutShort(watch: Watch, time: number, pin: Pin): Promise<void> {
  const { connection, replica, firings, pool, agent, trigger } = watch;
  if (!trigger.pay) return;
  const past = { connection, agent, pin, answerTo: (id: Hash) => replica.answerTo(agent.agentId, id) };
  const cut = await findCutShort(past, trigger, time);
  if (!cut) return;
  const slot = { kind: "slot", time, rerun: agent.epoch } as const;
  const stopped = await Promise.all(cut.runs.map((run) => wasStopped(watch, run)));
  if (!stopped.includes(true)) return firings.add(slot, time);

  // A member that was down for the withdrawal will send the rerun, so this one must not sign for it.
  const request = requestFromTrigger(agent, trigger, slot);
  const reason = "A run of this slot was withdrawn or refused. Pay what is still owed by hand.";
  const ending = { status: "refused" as const, votes: [], code: "refused" as const, reason };
  if (request) await pool.bar(requestIdOf(connection.deployment, request), request, ending, true);
}

/** A withdrawal leaves nothing on chain, so a rerun could not tell that run's rows from the rest. */
async function wasStopped({ connection, pool }: Watch, run: Request): Promise<boolean> {
  const ending = (await pool.endingOf(requestIdOf(connection.deployment, run)))?.ending;
  return ending?.status === "refused" && ending.code !== "conflict";
}
