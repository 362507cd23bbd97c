// One member of a committee, with no HTTP, RPC, SQL or clock of its own.
import {
  type Answer,
  type Assignment,
  grantsOf,
  type Job,
  jobIdOf,
  QuorateError,
  type Request,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import type { z } from "zod";
import { nextRound, type Pending, roundIn } from "../machine/state.ts";
import type { View } from "../machine/view.ts";
import type { memberRoutes, News } from "../routes.ts";
import { admit, withdraw } from "./admit.ts";
import { createAnnounce } from "./announce.ts";
import { createLoops, type Loops } from "./loop.ts";
import type { Ports } from "./ports.ts";
import { prepare } from "./prepare.ts";
import { type Known, statusOf, waitOf } from "./status.ts";

type Routes = typeof memberRoutes;

export type Member = {
  /** Admits a request, and tells the other members of it. */
  submit(request: Request, after?: number): Promise<Hash>;
  withdraw(request: Request, caller: Address): Promise<Hash>;
  statusOf(agentId: number, requestId: Hash): Promise<Known>;
  waitOf(pending: Pending): ReturnType<typeof waitOf>;
  /** The jobs that are open to an executor, other than those that it knows of. */
  jobsFor(executor: Address, known: ReadonlySet<Hash>): Assignment[];
  takeAnswer(job: Job, executor: Address, answer: Answer): Promise<void>;
  /** What it answers to the other members. */
  answers: {
    [Name in keyof Routes]: (
      input: z.output<Routes[Name]["input"]>,
    ) => Promise<z.output<Routes[Name]["output"]>>;
  };
  /** Has every pending request looked at again, since the chain has moved. */
  wake(): void;
  recheck: Loops["recheck"];
};

/** How many tries a member may have missed. With a fixed last round, a leader could go straight to it. */
const MAX_LEAP = 1_000;

export function createMember(ports: Ports, present: View["present"]): Member {
  const { chain, pool, signer } = ports;
  const announce = createAnnounce(ports);
  const { wake, recheck } = createLoops(ports, announce, present);
  pool.subscribe(wake);

  async function hear({ request, job }: News): Promise<Record<string, never>> {
    const requestId = await admit(ports, request, { isVouchedFor: true });
    if (!job) return {};
    const pending = pool.get(requestId);
    const leaps = pending !== undefined && job.round > nextRound(pending) + MAX_LEAP;
    if (requestId !== job.requestId || request.agentId !== job.agentId || leaps) {
      throw new QuorateError("invalid_input", "The job is not for that request. Send the two together.");
    }
    // The job is checked, as all are, before it is offered to anyone.
    await ports.views.reaching(job.agentId, job.pin);
    await pool.addJob(job);
    return {};
  }

  return {
    recheck,
    wake: () => pool.agentIds().forEach(wake),
    withdraw: (request, caller) => withdraw(ports, request, caller),
    statusOf: (agentId, requestId) => statusOf(ports, agentId, requestId),
    waitOf: (pending) => waitOf(ports, pending),

    async submit(request, after) {
      const requestId = await admit(ports, request, { after });
      // The pool's copy was checked. This one may only share its ID.
      const pending = pool.get(requestId);
      if (pending) announce({ request: pending.request });
      return requestId;
    },

    jobsFor: (executor, known) =>
      pool
        .all()
        .flatMap(({ rounds }) => rounds)
        .filter(
          ({ id, offeredTo, ballots }) =>
            offeredTo.includes(executor) && !ballots.has(executor) && !known.has(id),
        )
        .map(({ assignment }) => assignment),

    async takeAnswer(job, executor, given) {
      const round = roundIn(pool.get(job.requestId), jobIdOf(job));
      // An answer that comes after its job has ended is no one's fault.
      if (!round || round.offeredTo.length === 0) return;
      if (!round.offeredTo.includes(executor)) {
        const message = `${executor} is not an executor of that agent. Its owner can add it to \`executors\`.`;
        throw new QuorateError("forbidden", message);
      }
      const add = (answer: Answer): Promise<void> =>
        pool.addAnswer(job.requestId, round.id, executor, answer);
      // What rests on a grant that has ended is not stored even as a loser.
      const grantIds = "candidate" in given ? grantsOf(given.candidate) : [];
      if (await chain.areLive(grantIds)) await ports.replica.holding(grantIds, () => add(given));
      else await add({ reason: "A grant that its answer rests on has ended.", final: false });
    },

    answers: {
      forwardRequest: hear,
      announceJob: hear,
      announce: ({ news }) => Promise.allSettled(news.map(hear)).then(() => ({})),
      prepare: ({ draft, candidates }) => prepare(ports, draft, candidates),
      sign: async ({ session, commitments }) => signer.sign(session, commitments),
      async announceCertificate({ certificate }) {
        const digest = signer.digestOf(certificate);
        if (!signer.verify(digest, certificate.signature)) {
          throw new QuorateError("invalid_input", "This committee did not sign that certificate.");
        }
        ports.outbox.addCertificate(digest, certificate);
        wake(certificate.commit.agentId);
        return {};
      },
    },
  };
}
