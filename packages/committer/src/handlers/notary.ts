import { type Handler, handle, longPoll } from "@quorate/host";
import {
  claimTypedData,
  describeError,
  type Job,
  jobIdOf,
  MAX_WEB_CALLS,
  type NotarizedSite,
  notariesFor,
  notaryRoutes,
  QuorateError,
  randomHash,
} from "@quorate/protocol";
import type { ToolHost, Witness } from "@quorate/tools";
import { LRUCache } from "lru-cache";
import type { Address, Hash, LocalAccount } from "viem";
import { type Round, roundIn } from "../machine/state.ts";
import type { Ports } from "../member/ports.ts";

/** An executor can hear of a job from its leader before this member has checked it. */
const JOB_WAIT_MS = 5_000;
/** How long a session's result waits to be collected. */
const KEEP_MS = 30_000;

type Session = { jobId: Hash; executor: Address; witness: Witness; close(): void };

const forbidden = (message: string): QuorateError => new QuorateError("forbidden", message);

/** Witnesses the TLS sessions of the executors that a request has drawn this member for, and signs what it saw. */
export function notaryHandlers(
  { runtime, members, views, pool }: Pick<Ports, "runtime" | "members" | "views" | "pool">,
  account: LocalAccount,
  toolHost: ToolHost | undefined,
): Handler[] {
  const sessions = new Map<Hash, Session>();
  /** Each executor may have one session here at a time, so that no single one can take every place. */
  const busy = new Set<Address>();
  const served = new LRUCache<Hash, Address[]>({ max: 16_384 });

  async function roundOf(job: Job, executor: Address, signal: AbortSignal): Promise<Round> {
    const id = jobIdOf(job);
    const round = await longPoll(pool.offers, {
      waitMs: JOB_WAIT_MS,
      signals: [signal, runtime.signal],
      look: async () => roundIn(pool.get(job.requestId), id),
      isReady: (it) => Boolean(it?.offeredTo.length),
    });
    if (round?.offeredTo.includes(executor) && !round.ballots.has(executor)) return round;
    throw forbidden(`${executor} has no such job open at this member. Wait for the next job.`);
  }

  async function siteFor(job: Job, executor: Address, host: string): Promise<NotarizedSite> {
    const view = await views.reaching(job.agentId, job.pin);
    const { web = [], executors = [] } = view.status === "ready" ? view.definition : {};
    const site = web.find((it) => it.host === host);
    if (site?.verification !== "zktls")
      throw forbidden(
        `The agent does not list ${host} for zktls. Its owner can add the host to the agent's file.`,
      );

    const accounts = members.committee.members.map((it) => it.account);
    const draw = {
      requestId: job.requestId,
      members: accounts,
      executors,
      executor,
      count: site.notaries ?? 1,
    };
    if (notariesFor(draw).includes(account.address)) return site;
    throw forbidden("The request drew another member as this executor's notary. Call that one.");
  }

  function takePlace(round: Round, executor: Address, maxSessions: number): void {
    const earlier = served.get(round.id) ?? [];
    if (earlier.filter((it) => it === executor).length >= MAX_WEB_CALLS) {
      throw forbidden(
        `An executor may hold ${MAX_WEB_CALLS} sessions for one job. Answer with what you have.`,
      );
    }
    if (busy.has(executor) || busy.size >= maxSessions) {
      throw new QuorateError(
        "rate_limited",
        "This member has no room for another ZK-TLS session. Try again later.",
      );
    }
    served.set(round.id, [...earlier, executor]);
    busy.add(executor);
  }

  function sessionOf(id: Hash, caller: Address): Session {
    const session = sessions.get(id);
    if (session?.executor === caller) return session;
    throw new QuorateError("not_found", "This member has no such ZK-TLS session. Open another.");
  }

  return [
    handle(notaryRoutes.open, async ({ job, host, sentBytes }, { caller: executor, signal }) => {
      const round = await roundOf(job, executor, signal);
      const site = await siteFor(job, executor, host);
      const web = await toolHost?.web?.();
      if (!web)
        throw new QuorateError(
          "refused",
          "This member is not a ZK-TLS notary. Its operator must set up the web tool.",
        );
      takePlace(round, executor, web.maxSessions);

      const closed = new AbortController();
      const witness = await web
        .witness({ site, sentBytes }, AbortSignal.any([runtime.signal, closed.signal]))
        .catch((error) => {
          runtime.log.error({ host, reason: describeError(error) }, "a ZK-TLS session could not start");
          return { failure: "proof_failed" as const };
        });
      if ("failure" in witness) {
        busy.delete(executor);
        return witness;
      }

      const id = randomHash();
      const close = (): void => {
        closed.abort();
        sessions.delete(id);
      };
      sessions.set(id, { jobId: round.id, executor, witness, close });
      runtime.background.start("notarizing a ZK-TLS session", async () => {
        await witness.ended;
        busy.delete(executor);
        setTimeout(close, KEEP_MS).unref();
      });
      if (signal.aborted) close();
      return { session: id };
    }),

    handle(notaryRoutes.send, async ({ session, frames }, { caller }) => {
      sessionOf(session, caller).witness.send(frames);
      return {};
    }),

    handle(notaryRoutes.receive, async ({ session, waitMs }, { caller }) => {
      const { jobId, executor, witness } = sessionOf(session, caller);
      const reply = await witness.receive(waitMs);
      // That says nothing of the host, so the executor must not record it as the session's failure.
      if (runtime.signal.aborted)
        throw new QuorateError("unavailable", "The node is stopping. Try again later.");
      if (!("transcript" in reply)) return reply;
      const claim = { version: 1 as const, jobId, executor, transcript: reply.transcript };
      return { claim: { ...claim, signature: await account.signTypedData(claimTypedData(claim)) } };
    }),

    handle(notaryRoutes.close, async ({ session }, { caller }) => {
      const { close, witness } = sessionOf(session, caller);
      close();
      await witness.ended;
      return {};
    }),
  ];
}
