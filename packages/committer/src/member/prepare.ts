// A member's half of signing. It takes nothing from the leader but which candidates to consider.

import {
  type Assignment,
  type Candidate,
  type Check,
  fitsPublication,
  grantsOf,
  hashRecord,
  isDraftSeen,
  type Job,
  jobIdOf,
  joinGrants,
  QuorateError,
  type Request,
  requestOf,
  sameJson,
  selectCandidate,
} from "@quorate/protocol";
import { type ReadyView, refusalOf, whyUnavailable } from "@quorate/validation";
import type { Hash } from "viem";
import { commitOf, fillBatch, validUntilOf } from "../machine/batch.ts";
import { type CandidateBallot, candidatesIn, type Pending, roundIn } from "../machine/state.ts";
import type { Draft, Prepared } from "../routes.ts";
import type { Ports } from "./ports.ts";

export type Preparing = Pick<
  Ports,
  "runtime" | "settings" | "chain" | "views" | "replica" | "pool" | "checks" | "signer"
>;

type Held = Pick<CandidateBallot, "candidate" | "check">;

/** How much later than the leader a member may have been given a request. */
const ADMISSION_SKEW_SECONDS = 15;

function refusal(reason: string): QuorateError {
  return new QuorateError("refused", `This member will not sign: ${reason}.`);
}

function requireValid(check: Check, what: string): void {
  if (check.status !== "valid") throw refusal(`${what} is ${check.status}, since ${check.reason}`);
}

/** Verifies a draft, stores the bodies that it would commit, and only then commits to nonces for it. */
export async function prepare(
  ports: Preparing,
  draft: Draft,
  supplied: readonly Candidate[],
): Promise<Prepared> {
  const { runtime, settings, chain, views, replica, pool, signer } = ports;
  const { agentId, epoch, parent, validUntil, slates } = draft;
  const bodies = new Map(supplied.map((candidate): [Hash, Held] => [hashRecord(candidate), { candidate }]));
  const view = await views.reaching(agentId, draft.block);
  if (view.status !== "ready") throw refusal(whyUnavailable(view) ?? view.status);
  if (epoch !== view.agent.epoch || !sameJson(parent, view.history)) {
    throw new QuorateError("conflict", "This member sees another epoch or head. Try again from the chain's.");
  }

  const found = slates.map(({ job, records }) => {
    const round = roundIn(pool.get(job.requestId), jobIdOf(job));
    const pooled = new Map<Hash, Held>(candidatesIn(round).map((ballot) => [ballot.record, ballot]));
    return { job, round, held: records.map((record) => pooled.get(record) ?? bodies.get(record) ?? record) };
  });
  const missing = found.flatMap(({ held }) => held.filter((it) => typeof it === "string"));
  if (missing.length > 0) return { status: "missing", records: missing };

  const chosen = await Promise.all(
    found.map(({ job, round, held }) => choose(ports, view, job, round?.assignment, held as Held[])),
  );
  if (fillBatch(chosen).filter((it, index) => it === chosen[index]).length < chosen.length) {
    throw refusal("these requests cannot share one commit in this order");
  }
  const refused = await Promise.all([...new Set(draft.refusals)].map((id) => agreeToRefuse(ports, view, id)));
  if (chosen.length + refused.length === 0) throw refusal("the commit would be empty");
  // Twice the usual life leaves room for members whose clocks or settings differ.
  const longest = runtime.clock.timeAfter(view.latest) + 2 * settings.certificateSeconds;
  if (validUntil > validUntilOf(longest, [...chosen, ...refused])) {
    throw refusal("the certificate would last too long");
  }

  const winners = chosen.map(({ winner }) => winner);
  if (view.definition.public && !fitsPublication(winners))
    throw refusal("the records are too large to publish");
  if (!(await chain.areLive(joinGrants(...winners.map(grantsOf)), view.latest))) {
    throw refusal("a candidate is stale, since a grant that it rests on has ended");
  }
  const signing = { epoch, parentLength: parent.length, validUntil };
  await Promise.all([
    replica.stage(agentId, winners, validUntil),
    ...chosen.map(({ request, winner }) => pool.noteSigning(winner.header.job.requestId, request, signing)),
  ]);
  const commit = commitOf(view, { validUntil, winners, refused: refused.map(({ request }) => request) });
  const digest = signer.digestOf({ epoch, parent, commit });
  return { status: "ready", ...signer.commit(digest) };
}

async function agreeToRefuse(
  { chain, pool }: Pick<Ports, "chain" | "pool">,
  view: ReadyView,
  requestId: Hash,
): Promise<Pending> {
  const pending = pool.get(requestId);
  if (pending?.request.origin.kind !== "chain" || pending.request.agentId !== view.agent.agentId) {
    throw refusal("a refusal is not of a request to this agent that is pending on chain");
  }
  // A settlement names its request by number, which a reorg can give to another. A wrong one also undoes the commit.
  const made = await chain.getChainRequest(pending.request.origin.id, view.latest);
  if (made?.outcome !== "pending" || !(await chain.isAuthentic(pending.request))) {
    throw refusal("a request to refuse is no longer pending on chain");
  }
  if (pending.refusal ?? (await refusalOf(chain, view, pending.request))) return pending;
  throw refusal("it sees no reason to refuse a request");
}

async function choose(
  { chain, pool, checks }: Pick<Ports, "chain" | "pool" | "checks">,
  view: ReadyView,
  job: Job,
  pooled: Assignment | undefined,
  held: Held[],
): Promise<{ request: Request; winner: Candidate }> {
  const candidates = held.map(({ candidate }) => candidate);
  const request = pooled?.request ?? (candidates[0] && requestOf(candidates[0]));
  if (!request || job.agentId !== view.agent.agentId)
    throw refusal("a job is not for a request to this agent");
  const assignment = pooled ?? { job, request };
  requireValid(await checks.job(view, assignment), "a job");
  await requireLaterPin({ chain, pool }, assignment);

  if (job.split && !pool.get(job.requestId)?.wasSplit) throw refusal("it has not seen the executors split");
  if (!isDraftSeen(job.drafted, pool.get(job.requestId)?.drafted))
    throw refusal("it has not seen a majority draft those lines");

  // An asker who was told of a refusal must be able to rely on it.
  const ended = !pool.get(job.requestId) && (await pool.endingOf(job.requestId));
  if (ended) throw refusal(`a request was already ${ended.ending.status}`);

  const rejectedBy = pool.get(job.requestId)?.rejectedBy;
  for (const { candidate, check } of held) {
    const { executor, verdict } = candidate.header;
    if (verdict?.approved && rejectedBy?.includes(executor))
      throw refusal(`${executor} has rejected this request`);
    if (check?.status === "valid") continue;
    requireValid(await checks.candidate(view, assignment, candidate), `the candidate of ${executor}`);
  }

  const selection = selectCandidate(view.definition.executors, candidates);
  if (!selection) throw refusal("too few executors agree");
  // A leader can defeat nothing by leaving a candidate out, but it could make a payment wait for a person.
  const ballots = selection.shortOfUnattended
    ? candidatesIn(roundIn(pool.get(job.requestId), jobIdOf(job)))
    : [];
  const valid = ballots.flatMap(({ check, candidate }) => (check?.status === "valid" ? candidate : []));
  const own = selectCandidate(view.definition.executors, valid);
  if (own && !own.shortOfUnattended) throw refusal("the leader left out candidates that change the verdict");
  return { request, winner: selection.winner };
}

/** A request that names no block, as a release's SDK signs it, is dated by when this member admitted it. */
async function requireLaterPin(
  { chain, pool }: Pick<Ports, "chain" | "pool">,
  { job, request }: Assignment,
): Promise<void> {
  const admittedAt = pool.get(job.requestId)?.admittedAt ?? 0;
  if (request.origin.kind !== "signed" || request.seenBlock !== undefined || job.pin.number >= admittedAt)
    return;
  const { timestamp } = await chain.getPin(admittedAt);
  if (timestamp - job.pin.timestamp > ADMISSION_SKEW_SECONDS)
    throw refusal("the pin is from before the request");
}
