// A member's half of signing. It takes nothing from the leader but which candidates to consider.
import { areLive, isAuthentic, type ReadyView, refusalOf, whyUnavailable } from "@quorate/jobs";
import {
  type Assignment,
  type Candidate,
  type Check,
  certificateDigest,
  fitsPublication,
  grantsOf,
  hashRecord,
  jobIdOf,
  joinGrants,
  QuorateError,
  type Request,
  requestOf,
  sameJson,
  selectCandidate,
} from "@quorate/protocol";
import { getChainRequest, getPin } from "@quorate/sdk";
import { timeAfter } from "@quorate/sdk/internal";
import type { Hash } from "viem";
import { commitOf, fillBatch, validUntilOf } from "./batch.ts";
import type { Node } from "./node.ts";
import type { CandidateBallot, Pending, Round } from "./pool/pending.ts";
import type { Draft, Prepared, Slate } from "./routes.ts";
import { verifyCandidate } from "./verify.ts";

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
export async function prepare(node: Node, draft: Draft, supplied: readonly Candidate[]): Promise<Prepared> {
  const { agentId, epoch, parent, validUntil, slates } = draft;
  const bodies = new Map(supplied.map((candidate): [Hash, Held] => [hashRecord(candidate), { candidate }]));
  const view = await node.views.reaching(agentId, draft.block);
  if (view.status !== "ready") throw refusal(whyUnavailable(view) ?? view.status);
  if (epoch !== view.agent.epoch || !sameJson(parent, view.history)) {
    throw new QuorateError("conflict", "This member sees another epoch or head. Try again from the chain's.");
  }

  const found = slates.map((slate) => {
    const round = node.pool.get(slate.job.requestId)?.rounds.find(({ id }) => id === jobIdOf(slate.job));
    const held = slate.records.map((record) => pooled(round, record) ?? bodies.get(record) ?? record);
    return { slate, round, held };
  });
  const missing = found.flatMap(({ held }) => held.filter((it) => typeof it === "string"));
  if (missing.length > 0) return { status: "missing", records: missing };

  const chosen = await Promise.all(
    found.map(({ slate, round, held }) => choose(node, view, slate, round, held as Held[])),
  );
  if (fillBatch(chosen).filter((it, index) => it === chosen[index]).length < chosen.length) {
    throw refusal("these requests cannot share one commit in this order");
  }
  const refused = await Promise.all([...new Set(draft.refusals)].map((id) => agreeToRefuse(node, view, id)));
  if (chosen.length + refused.length === 0) throw refusal("the commit would be empty");
  // Twice the usual life leaves room for members whose clocks or settings differ.
  const longest = timeAfter(view.latest) + 2 * node.settings.certificateSeconds;
  if (validUntil > validUntilOf(longest, [...chosen, ...refused])) {
    throw refusal("the certificate would last too long");
  }

  const winners = chosen.map(({ winner }) => winner);
  if (view.definition.public && !fitsPublication(winners))
    throw refusal("the records are too large to publish");
  if (!(await areLive(node.connection, joinGrants(...winners.map(grantsOf)), view.latest))) {
    throw refusal("a candidate is stale, since a grant that it rests on has ended");
  }
  const signing = { epoch, parentLength: parent.length, validUntil };
  await Promise.all([
    node.replica.stage(agentId, winners, validUntil),
    ...chosen.map(({ request, winner }) =>
      node.pool.noteSigning(winner.header.job.requestId, request, signing),
    ),
  ]);
  const commit = commitOf(view, { validUntil, winners, refused: refused.map(({ request }) => request) });
  const digest = certificateDigest(node.connection.deployment, { epoch, parent, commit });
  return { status: "ready", ...node.signer.commit(digest) };
}

async function agreeToRefuse({ connection, pool }: Node, view: ReadyView, requestId: Hash): Promise<Pending> {
  const pending = pool.get(requestId);
  if (pending?.request.origin.kind !== "chain" || pending.request.agentId !== view.agent.agentId) {
    throw refusal("a refusal is not of a request to this agent that is pending on chain");
  }
  // A settlement names its request by number, which a reorg can give to another. A wrong one also undoes the commit.
  const made = await getChainRequest(connection, pending.request.origin.id, { blockHash: view.latest.hash });
  if (made?.outcome !== "pending" || !(await isAuthentic(connection, pending.request))) {
    throw refusal("a request to refuse is no longer pending on chain");
  }
  if (pending.refusal ?? (await refusalOf(connection, view, pending.request))) return pending;
  throw refusal("it sees no reason to refuse a request");
}

function pooled(round: Round | undefined, record: Hash): Held | undefined {
  for (const ballot of round?.ballots.values() ?? []) {
    if ("candidate" in ballot && ballot.record === record) return ballot;
  }
  return undefined;
}

async function choose(
  node: Node,
  view: ReadyView,
  { job }: Slate,
  round: Round | undefined,
  held: Held[],
): Promise<{ request: Request; winner: Candidate }> {
  const candidates = held.map(({ candidate }) => candidate);
  const request = round?.assignment.request ?? (candidates[0] && requestOf(candidates[0]));
  if (!request || job.agentId !== view.agent.agentId)
    throw refusal("a job is not for a request to this agent");
  const assignment: Assignment = round?.assignment ?? { job, request };
  requireValid(await node.checkJob(view, assignment), "a job");
  await requireLaterPin(node, assignment);

  if (job.split && !node.pool.get(job.requestId)?.wasSplit)
    throw refusal("it has not seen the executors split");

  // An asker who was told of a refusal must be able to rely on it.
  const ended = await node.pool.endingOf(job.requestId);
  if (ended) throw refusal(`a request was already ${ended.ending.status}`);

  const rejectedBy = node.pool.get(job.requestId)?.rejectedBy;
  for (const { candidate, check } of held) {
    const { executor, verdict } = candidate.header;
    if (verdict?.approved && rejectedBy?.has(executor))
      throw refusal(`${executor} has rejected this request`);
    if (check?.status === "valid") continue;
    requireValid(await verifyCandidate(node, view, assignment, candidate), `the candidate of ${executor}`);
  }

  const selection = selectCandidate(view.definition.executors, candidates);
  if (!selection) throw refusal("too few executors agree");
  // A leader can defeat nothing by leaving a candidate out, but it could make a payment wait for a person.
  const own = selection.shortOfUnattended && selectCandidate(view.definition.executors, validIn(round));
  if (own && !own.shortOfUnattended) throw refusal("the leader left out candidates that change the verdict");
  return { request, winner: selection.winner };
}

function validIn(round: Round | undefined): Candidate[] {
  return [...(round?.ballots.values() ?? [])].flatMap((ballot) =>
    "candidate" in ballot && ballot.check?.status === "valid" ? [ballot.candidate] : [],
  );
}

/** A request that names no block, as a release's SDK signs it, is dated by when this member admitted it. */
async function requireLaterPin({ connection, pool }: Node, { job, request }: Assignment): Promise<void> {
  const admittedAt = pool.get(job.requestId)?.admittedAt ?? 0;
  if (request.origin.kind !== "signed" || request.seenBlock !== undefined || job.pin.number >= admittedAt)
    return;
  const { timestamp } = await getPin(connection, admittedAt);
  if (timestamp - job.pin.timestamp > ADMISSION_SKEW_SECONDS)
    throw refusal("the pin is from before the request");
}
