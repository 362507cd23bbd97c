import { z } from "zod";
import { AddressBook } from "../agents/address-book.ts";
import { Definition } from "../agents/definition.ts";
import { errorCodes } from "../base/errors.ts";
import { address, count, hash, positive, text, timestamp } from "../base/primitives.ts";
import { Certificate } from "../consensus/certificate.ts";
import { Confirmation, Execution, Refund } from "../decisions/decision.ts";
import { DecisionHint, EntryHint, MAX_HINTS } from "../history/hints.ts";
import { Candidate, InteractionRecord } from "../history/record.ts";
import { Job } from "../requests/job.ts";
import { Request } from "../requests/request.ts";
import { TriggerReport } from "../triggers/trigger.ts";

/** An HTTP route: a POST of JSON from an authenticated caller. Client and server both work from it. */
export type Route<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> = {
  path: string;
  input: Input;
  output: Output;
};

export function defineRoute<Input extends z.ZodRawShape, Output extends z.ZodType>(
  name: string,
  input: Input,
  output: Output,
): Route<z.ZodObject<Input>, Output> {
  return { path: `/v1/${name}`, input: z.object(input), output };
}

export const MAX_WAIT_MS = 20_000;
export const MAX_RECORDS = 64;

/** How long a node may hold the call while it has nothing new to say. */
const waitMs = count.max(MAX_WAIT_MS).default(0);
const known = z.array(hash).max(10_000);
/** A block that holds what the call rests on. A node whose RPC lags waits a little for it. */
const after = count.optional();

export const done = z.object({});

export const ErrorBody = z.object({ error: z.object({ code: z.enum(errorCodes), message: z.string() }) });

/** What one committer made of one executor's answer. */
export const Vote = z.object({
  executor: address,
  round: positive,
  status: z.enum(["unchecked", "valid", "invalid", "stale", "unverifiable", "failed"]),
  reason: z.string().optional(),
  /** Its candidate's hash, which is the record's if it won. */
  record: hash.optional(),
  /** Its candidate's verdict, if the request had a proposal. */
  approved: z.boolean().optional(),
  /** Once committed: how far its words are from those of the job's others with that verdict, from 0 to 1. */
  divergence: z.number().min(0).max(1).optional(),
});
export type Vote = z.output<typeof Vote>;

const votes = z.array(Vote);

/** Why a relayer holds work back. It is a word from a list, since anyone may call as a relayer. */
export const RelayTrouble = z.enum([
  /** A relayer has no money for gas. Its operator can fund it. */
  "no-gas",
  /** A relayer's ceiling on fees is too low. Wait for fees to fall, or have its operator raise the ceiling. */
  "fees",
  /** A relayer has spent its cap for the day. Wait, or have its operator raise the cap. */
  "cap",
]);
export type RelayTrouble = z.output<typeof RelayTrouble>;

/** What a pending request waits for. */
export const Wait = z.enum([
  /** The agent is paused or has no definition. Its owner can resume it, or give it one. */
  "resume",
  /** A majority of executors have yet to answer. If it lasts, ask their operators. */
  "executors",
  /** The committee has yet to sign. If it lasts, ask its operators. */
  "committee",
  /** A relayer has yet to send the certificate. If it lasts, check that one is running. */
  "relayer",
  /** A certificate that was signed before the withdrawal can land until `signedUntil`. To stop it, keep the agent paused until then. */
  "withdrawn",
  ...RelayTrouble.options,
]);
export type Wait = z.output<typeof Wait>;

/** Until when a certificate that this member has signed for the request is valid. */
const signedUntil = timestamp.optional();

export const RequestStatus = z.discriminatedUnion("status", [
  z.object({ status: z.literal("unknown") }),
  z.object({ status: z.literal("pending"), votes, wait: Wait.optional(), signedUntil }),
  z.object({
    status: z.literal("committed"),
    votes,
    seq: positive,
    blockNumber: count,
    record: InteractionRecord,
  }),
  z.object({
    status: z.literal("refused"),
    votes,
    code: z.enum(errorCodes),
    reason: z.string(),
    signedUntil,
  }),
  z.object({ status: z.literal("expired"), votes }),
]);
export type RequestStatus = z.output<typeof RequestStatus>;

export const Assignment = z.object({ job: Job, request: Request });
export type Assignment = z.output<typeof Assignment>;

/** What an executor says about a job: its candidate, or why it has none. `final` means that another job would end the same way. */
export const Answer = z.union([
  z.object({ candidate: Candidate }),
  z.object({ reason: z.string(), final: z.boolean() }),
]);
export type Answer = z.output<typeof Answer>;

/** What a committer answers to askers, owners, executors and relayers. */
export const committerRoutes = {
  /**
   * Takes a signed question or proposal.
   * @caller Anyone. The request's own signature says who asks.
   */
  submitRequest: defineRoute("requests/submit", { request: Request, after }, z.object({ requestId: hash })),
  /**
   * Says how a request stands. The call is held for up to `waitMs` while it is pending.
   * @caller Its asker, and the agent's owner, readers and nodes.
   */
  requestStatus: defineRoute(
    "requests/status",
    { agentId: positive, requestId: hash, waitMs },
    RequestStatus,
  ),
  /**
   * Has the member refuse a request for good, whether or not it holds it.
   * @caller Its asker or the agent's owner.
   */
  withdrawRequest: defineRoute("requests/withdraw", { request: Request }, RequestStatus),
  /**
   * The latest proposals under a key that are not in history, of those that the caller may read.
   * @caller Anyone.
   */
  findProposals: defineRoute(
    "requests/proposals",
    { agentId: positive, key: text(200) },
    z.object({ requests: z.array(Request).max(MAX_RECORDS) }),
  ),

  /**
   * Takes a definition whose hash the registry holds.
   * @caller Anyone. Before a move, the new committee takes it only from the owner.
   */
  putDefinition: defineRoute("definitions/put", { agentId: positive, definition: Definition, after }, done),
  /**
   * Gives the definition that has this hash.
   * @caller The agent's owner, its readers and its nodes.
   */
  getDefinition: defineRoute(
    "definitions/get",
    { agentId: positive, hash },
    z.object({ definition: Definition }),
  ),

  /**
   * Says when each trigger fires next, and how its firings ended.
   * @caller The agent's owner, its readers and its nodes.
   */
  listTriggers: defineRoute(
    "triggers/list",
    { agentId: positive, after },
    z.object({ triggers: z.array(TriggerReport) }),
  ),

  /**
   * Takes an address book whose hash the policy holds.
   * @caller Anyone. Before a move, the new committee takes it only from the owner.
   */
  putAddressBook: defineRoute("address-books/put", { agentId: positive, book: AddressBook, after }, done),
  /**
   * Gives the address book that has this hash. `transfers` is the agent's count when the policy held the
   * hash. An earlier owner's book is not given.
   * @caller The agent's owner, its readers and its nodes.
   */
  getAddressBook: defineRoute(
    "address-books/get",
    { agentId: positive, transfers: count, hash },
    z.object({ book: AddressBook }),
  ),

  /**
   * Gives records in the order asked, with `null` for one that is missing or not the caller's to read. A
   * `partial` answer has no `null`. Either stops before it grows large: ask again for the rest.
   * @caller The agent's owner, its readers and its nodes. An asker or the approver gets only the records that
   * concern them.
   */
  getRecords: defineRoute(
    "records/get",
    { agentId: positive, hashes: z.array(hash).max(MAX_RECORDS), partial: z.boolean().optional() },
    z.object({ records: z.array(InteractionRecord.nullable()) }),
  ),

  /**
   * Takes the records whose hashes are in the agent's history, and says how many it still lacks.
   * @caller Anyone. Before a move, the new committee takes it only from the owner.
   */
  putRecords: defineRoute(
    "records/put",
    {
      agentId: positive,
      records: z.array(InteractionRecord).max(MAX_RECORDS),
      /** Where the history's interactions landed, from the first. */
      entries: z.array(EntryHint).optional(),
    },
    z.object({ lacking: count }),
  ),

  /**
   * Where the agent's interactions landed, from number `from` on.
   * @caller Anyone.
   */
  findEntries: defineRoute(
    "hints/entries",
    { agentId: positive, from: positive },
    z.object({ entries: z.array(EntryHint).max(MAX_HINTS) }),
  ),
  /**
   * Where the events of the agent's decisions are, oldest first.
   * @caller Anyone.
   */
  findDecisions: defineRoute(
    "hints/decisions",
    { agentId: positive, decisionId: hash.optional(), skip: count },
    z.object({ decisions: z.array(DecisionHint).max(MAX_HINTS) }),
  ),

  /**
   * Open jobs that the calling executor has not answered, other than those whose IDs are `known`.
   * @caller Executors. Each sees only its own jobs.
   */
  pullJobs: defineRoute("jobs/pull", { known, waitMs }, z.object({ assignments: z.array(Assignment) })),
  /**
   * Takes an executor's answer to a job.
   * @caller The job's executors.
   */
  submitCandidate: defineRoute("jobs/candidate", { candidate: Candidate }, done),
  /**
   * Takes several answers in one call. If it is refused, some may have been taken.
   * @caller The job's executors.
   */
  submitCandidates: defineRoute("jobs/candidates", { candidates: z.array(Candidate).max(MAX_RECORDS) }, done),
  /**
   * Says that the caller has no vote in a job. `final` means that trying again would not help.
   * @caller The job's executors.
   */
  reportFailure: defineRoute("jobs/failure", { job: Job, reason: text(2_000), final: z.boolean() }, done),

  /**
   * Takes a confirmation of a decision, for a relayer to send.
   * @caller Anyone. The confirmation's own signature must be the approver's.
   */
  submitConfirmation: defineRoute("relay/confirm", { confirmation: Confirmation, after }, done),
  /**
   * Work that has not landed, other than that whose `id` is `known`.
   * @caller Anyone, as a relayer.
   */
  pullRelayWork: defineRoute(
    "relay/pull",
    {
      known,
      waitMs,
      troubles: z
        .array(z.object({ id: hash, trouble: RelayTrouble }))
        .max(256)
        .optional(),
    },
    z.object({
      certificates: z.array(z.object({ id: hash, certificate: Certificate })),
      confirmations: z.array(z.object({ id: hash, confirmation: Confirmation })),
      executions: z.array(z.object({ id: hash, execution: Execution })).default([]),
      refunds: z.array(z.object({ id: hash, refund: Refund })).default([]),
    }),
  ),
};
