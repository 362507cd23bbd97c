import {
  Assignment,
  Candidate,
  Certificate,
  defineRoute,
  done,
  HistoryHead,
  Job,
  MAX_ENTRIES,
  Pin,
  Request,
  schema,
} from "@quorate/protocol";
import { z } from "zod";
import { NonceCommitment, SignatureShare } from "./frost/index.ts";

/** A candidate set: those of one job, by their hashes, from which each signer selects for itself. */
const CandidateSet = z.object({ job: Job, records: z.array(schema.hash).min(1).max(21) });

/** What a leader asks members to sign. They work the commit out from it, and are never told it. */
export const Draft = z.object({
  agentId: schema.positive,
  epoch: schema.count,
  parent: HistoryHead,
  /** The leader's landed block. A member that has seen it need not look for a newer one. */
  block: Pin,
  validUntil: schema.timestamp,
  slates: z.array(CandidateSet).max(MAX_ENTRIES),
  /** The IDs of requests made on chain, to commit as refused. */
  refusals: z.array(schema.hash).max(MAX_ENTRIES).default([]),
});
export type Draft = z.output<typeof Draft>;

export const Prepared = z.discriminatedUnion("status", [
  z.object({ status: z.literal("ready"), session: schema.hash, commitment: NonceCommitment }),
  z.object({ status: z.literal("missing"), records: z.array(schema.hash) }),
]);
export type Prepared = z.output<typeof Prepared>;

/** A request that a member has admitted, with the job if it has opened one. */
const News = z.object({ request: Request, job: Job.optional() });
export type News = z.output<typeof News>;
export const MAX_NEWS = 64;

/** What a committer answers to the other members alone. */
export const memberRoutes = {
  /**
   * Passes on a request that one member has taken.
   * @caller The committee's members.
   */
  forwardRequest: defineRoute("members/request", { request: Request }, done),
  /**
   * Announces a job that a leader has issued.
   * @caller The committee's members.
   */
  announceJob: defineRoute("members/job", Assignment.shape, done),
  /**
   * Carries several requests and jobs in one call.
   * @caller The committee's members.
   */
  announce: defineRoute("members/news", { news: z.array(News).max(MAX_NEWS) }, done),
  /**
   * The first round of signing. `candidates` holds those that the member said it was missing.
   * @caller The committee's members.
   */
  prepare: defineRoute("members/prepare", { draft: Draft, candidates: z.array(Candidate) }, Prepared),
  /**
   * The second round of signing, which gives this member's share of the signature.
   * @caller The committee's members.
   */
  sign: defineRoute(
    "members/sign",
    { session: schema.hash, commitments: z.array(NonceCommitment).max(255) },
    SignatureShare,
  ),
  /**
   * Announces a certificate that the committee has signed.
   * @caller The committee's members.
   */
  announceCertificate: defineRoute("members/certificate", { certificate: Certificate }, done),
};
