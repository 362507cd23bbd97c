import { type Handler, handle, longPoll, settleAll } from "@quorate/host";
import {
  bytesOf,
  type Candidate,
  committerRoutes,
  firstPage,
  MAX_RECORD_BYTES,
  QuorateError,
} from "@quorate/protocol";
import type { Address } from "viem";
import type { Member } from "../member/member.ts";
import type { Ports } from "../member/ports.ts";
import type { Presence } from "./presence.ts";

const MAX_ASSIGNMENTS = 64;
const TOO_LARGE = { reason: "Its record is over 4 MiB. Ask for less at once.", final: true };

export function executorHandlers(
  { pool, runtime }: Pick<Ports, "pool" | "runtime">,
  member: Member,
  presence: Presence,
): Handler[] {
  async function take(candidates: Candidate[], caller: Address): Promise<Record<string, never>> {
    if (candidates.some(({ header }) => header.executor !== caller)) {
      throw new QuorateError("forbidden", "The candidate names another executor. Each sends its own.");
    }
    await settleAll(
      candidates.map((candidate) => {
        const answer = bytesOf(candidate) > MAX_RECORD_BYTES ? TOO_LARGE : { candidate };
        return member.takeAnswer(candidate.header.job, caller, answer);
      }),
    );
    return {};
  }

  return [
    handle(committerRoutes.pullJobs, ({ known, waitMs }, { caller, signal }) =>
      presence.during(caller, () =>
        longPoll(pool.offers, {
          waitMs,
          signals: [signal, runtime.signal],
          look: async () => ({
            assignments: firstPage(member.jobsFor(caller, new Set(known)).slice(0, MAX_ASSIGNMENTS)),
          }),
          isReady: ({ assignments }) => assignments.length > 0,
        }),
      ),
    ),

    handle(committerRoutes.submitCandidate, ({ candidate }, { caller }) => take([candidate], caller)),
    handle(committerRoutes.submitCandidates, ({ candidates }, { caller }) => take(candidates, caller)),

    handle(committerRoutes.reportFailure, ({ job, reason, final }, { caller }) =>
      member.takeAnswer(job, caller, { reason, final }).then(() => ({})),
    ),
  ];
}
