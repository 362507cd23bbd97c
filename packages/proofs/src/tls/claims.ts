import {
  type Check,
  Claim,
  claimTypedData,
  invalid,
  jobIdOf,
  type Member,
  type NotarizedSite,
  notariesFor,
  type Observation,
  QuorateError,
  siteOf,
  valid,
} from "@quorate/protocol";
import { getCommittee } from "@quorate/sdk";
import { isSignedBy } from "@quorate/sdk/internal";
import { compare, failure, type Outcome, success, type ToolContext, type WebQuery } from "@quorate/tools";
import { z } from "zod";
import { observe, redirected, redirectOf } from "../web/extract.ts";
import { isReadFailure } from "../web/failures.ts";
import { parseResponse } from "../web/http.ts";
import { agrees } from "../web/tolerance.ts";
import { faultIn } from "./transcript.ts";

type Query = WebQuery<NotarizedSite>;

/** One claim from each notary, in the order of the draw. */
const Evidence = z.strictObject({ claims: z.array(Claim).min(1).max(5) });

export async function notariesOf(
  context: ToolContext,
  { notaries: count = 1 }: NotarizedSite,
): Promise<Member[]> {
  const { connection, agent, definition, job, executor } = context;
  const { members } = await getCommittee(connection, agent.committeeId);
  const drawn = notariesFor({
    requestId: job.requestId,
    members: members.map(({ account }) => account),
    executors: definition.executors,
    executor,
    count,
  });
  if (drawn.length === count) return drawn.flatMap((it) => members.filter(({ account }) => account === it));
  throw new QuorateError(
    "refused",
    `The host needs ${count} of the committee's members as notaries, besides the executor. Ask for fewer.`,
  );
}

/** Why a claim does not prove this call, if it does not. */
export async function faultInClaim(
  { connection, job, executor }: ToolContext,
  query: Query,
  { claim, notary }: { claim: Claim; notary: Member },
): Promise<string | undefined> {
  if (claim.jobId !== jobIdOf(job)) return "was made for another job";
  if (claim.executor !== executor) return "was made for another executor";
  const at = { blockHash: job.pin.hash };
  const isSigned = await isSignedBy(connection, notary.account, claimTypedData(claim), claim.signature, at);
  return isSigned ? faultIn(query, claim.transcript) : `is not signed by its notary, ${notary.account}`;
}

/** What sound claims show. The result is the first's, and the others must agree with it. */
export async function observeClaims(
  { definition }: ToolContext,
  query: Query,
  claims: readonly Claim[],
): Promise<Observation> {
  async function read({ transcript }: Claim): Promise<Observation> {
    const response = await parseResponse(Buffer.from(transcript.received.bytes, "base64"), query.url);
    if (!response) return failure("unreadable", "The response is cut short, or does not state its length.");
    const target = redirectOf(response, query.url);
    if (!target) return observe(query, response);
    return redirected(target, { isListed: siteOf(definition.web, target) !== undefined });
  }

  const [first, ...others] = await Promise.all(claims.map(read));
  if (!first || !others.every((other) => agrees(first, other, query.site.toleranceBps))) {
    return failure("unstable", "The notaries saw different results. Narrow the result with a path.");
  }
  if (!first.ok) return first;
  const observed_at = new Date((claims[0]?.transcript.time ?? 0) * 1_000).toISOString();
  return success({ ...Object(first.output), observed_at });
}

/** Checks a call from its claims alone. It calls no host. */
export async function verifyClaims(context: ToolContext, query: Query, claimed: Outcome): Promise<Check> {
  const { observation, evidence } = claimed;
  if (evidence === undefined) return isReadFailure(observation) ? valid : invalid("its result has no proof");
  const claims = Evidence.safeParse(evidence).data?.claims;
  if (!claims) return invalid("its proof is not in a form that this node knows");

  const notaries = await notariesOf(context, query.site);
  if (claims.length !== notaries.length) {
    return invalid(
      `its proof has ${claims.length} of the ${notaries.length} claims that the definition asks for`,
    );
  }
  for (const [index, claim] of claims.entries()) {
    const fault = await faultInClaim(context, query, { claim, notary: notaries[index] as Member });
    if (fault) return invalid(`its claim ${fault}`);
  }
  return compare(
    observation,
    await observeClaims(context, query, claims),
    "its result is not what was proved",
  );
}
