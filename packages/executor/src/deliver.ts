import { setImmediate as nextTurn } from "node:timers/promises";
import {
  type Candidate,
  committerRoutes,
  firstPage,
  isQuorateError,
  MAX_RECORDS,
  shareNextRun,
} from "@quorate/protocol";
import type { Members } from "@quorate/validation";
import type { Address } from "viem";

type Waiting = { candidate: Candidate; settle(sent: Promise<unknown>): void };

/** Gives candidates to one member. Those that are ready together, or during a call, share the next call. */
export function createDelivery(
  members: Members,
  member: Address,
  signal: AbortSignal,
): (candidate: Candidate) => Promise<unknown> {
  const queue: Waiting[] = [];

  const sendAlone = (candidate: Candidate): Promise<unknown> =>
    members.call(member, committerRoutes.submitCandidate, { candidate }, { signal });

  async function send(batch: Waiting[]): Promise<void> {
    const candidates = batch.map(({ candidate }) => candidate);
    const [only] = candidates.length === 1 ? candidates : [];
    const call = only
      ? sendAlone(only)
      : members.call(member, committerRoutes.submitCandidates, { candidates }, { signal });
    // A member that runs 0.1.0 has no such route, and one candidate that is refused must not cost the others.
    const isRefused = await call.then(
      () => false,
      (error) => !only && !isQuorateError(error, "unavailable"),
    );
    for (const { candidate, settle } of batch) settle(isRefused ? sendAlone(candidate) : call);
  }

  const drain = shareNextRun(async () => {
    await nextTurn();
    while (queue.length > 0) await send(queue.splice(0, firstPage(queue.slice(0, MAX_RECORDS)).length));
  });

  return (candidate) =>
    new Promise((settle) => {
      queue.push({ candidate, settle });
      void drain();
    });
}
