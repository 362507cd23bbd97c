import {
  type Assignment,
  allOf,
  billToKeep,
  bytesOf,
  type Candidate,
  type Check,
  checkRecord,
  describeError,
  describeParts,
  fitsPublication,
  grantsOf,
  invalid,
  MAX_RECORD_BYTES,
  postscriptOf,
  requestIdOf,
  requestOf,
  responseOf,
  sameJson,
  stale,
  stopIn,
  toolCallsOf,
  unverifiable,
  unverifiedToolsOf,
  valid,
} from "@quorate/protocol";
import { getPin } from "@quorate/sdk";
import { withoutQuotations } from "@quorate/sdk/internal";
import { verdictOf, verifyToolCalls } from "@quorate/tools";
import { contextOf, isAuthentic, type ReadyView } from "@quorate/validation";
import { compareRecent, expectedOf } from "./verify-memory.ts";

/**
 * Checks a candidate for a job that is valid in `view`, from this node's own RPC and history. The result
 * depends on the job alone, so a valid or invalid one holds for as long as the job does.
 */
export async function verifyCandidate(
  node: Parameters<typeof contextOf>[0] & { signal: AbortSignal },
  view: ReadyView,
  assignment: Assignment,
  candidate: Candidate,
): Promise<Check> {
  const { connection } = node;
  const { agent, definition } = view;
  const { job, request } = assignment;
  const { header } = candidate;
  const context = contextOf(node, view, assignment, { executor: header.executor, signal: node.signal });
  const calls = toolCallsOf(candidate);
  /** It is known once memory has been checked, which comes before the calls and the verdict. */
  let unverifiedMemory: string[] = [];

  function checkHeader(): Check {
    if (!definition.executors.includes(header.executor)) return invalid("its executor is not listed");
    if (bytesOf(candidate) > MAX_RECORD_BYTES) return invalid("it is over 4 MiB");
    if (!sameJson(header.job, job)) return invalid("it answers another job");
    if (header.epoch !== agent.epoch || header.definition !== agent.definitionHash) {
      return invalid("it names another epoch or definition");
    }
    const isSame = header.asker === request.asker && header.session === request.session;
    return isSame ? valid : invalid("it names another asker or session");
  }

  // Copies of one request may differ in what is not signed, such as the session's name.
  async function checkRequest(): Promise<Check> {
    const own = requestOf(candidate);
    if (sameJson(own, request)) return valid;
    if (
      own?.origin.kind === "reply" &&
      (own.text !== request.text || !sameJson(own.grants, request.grants))
    ) {
      return stale("it answers another reply to the same question");
    }
    // An ID names its trigger, and says nothing of the trigger's words or of the grant that it came under.
    const termsOf = (it: typeof own): unknown =>
      it?.origin.kind === "trigger" && [it.origin.trigger, it.grants ?? []];
    if (!sameJson(termsOf(own), termsOf(request))) return invalid("its request was altered");
    const isCopy = own !== undefined && requestIdOf(connection.deployment, own) === job.requestId;
    return isCopy && (await isAuthentic(connection, own)) ? valid : invalid("its request was altered");
  }

  function checkPublic(): Check {
    if (!definition.public) return valid;
    const isPrivate = requestOf(candidate)?.sessionName !== undefined || grantsOf(candidate).length > 0;
    if (isPrivate) return invalid("it would put a session's name or a source's text on chain");
    return fitsPublication([candidate]) ? valid : invalid("it is too large to publish");
  }

  async function checkMemory(): Promise<Check> {
    const { recent, checkRecalled } = await expectedOf(node, view, assignment);
    const { check, recalled } = await checkRecalled(header.memory.recalled);
    const memory = [...recent, ...recalled];
    unverifiedMemory = memory.flatMap(({ item }) => (item.unverified ? [item.text] : []));
    const { parts, forgets, proposes, stopped, relayedScope } = header;
    const described = describeParts(
      candidate.parts,
      memory.flatMap(({ grants }) => grants),
      { memory: unverifiedMemory.length > 0, tools: unverifiedToolsOf(definition) },
    );
    return allOf([
      () =>
        compareRecent(
          header.memory.recent,
          recent.map(({ shown }) => shown),
        ),
      () => check,
      () =>
        sameJson({ parts, forgets, proposes, stopped, relayedScope }, described)
          ? valid
          : invalid("its header misstates the sizes, grants, marks or directives of its parts"),
    ]);
  }

  function checkOutcome(): Check {
    const stop = stopIn(calls);
    if (stop !== undefined && responseOf(candidate) !== stop)
      return invalid("it drafted an answer after a read failed");
    if (!(responseOf(candidate) ?? "").endsWith(postscriptOf(calls)))
      return invalid("it does not say which lines were left out");
    const verdict = verdictOf({ ...context, calls, unverifiedMemory });
    if (request.proposal && !verdict) return invalid("it does not reply to the proposal");
    if (!sameJson(header.verdict, verdict)) return invalid("its verdict does not follow from its tool calls");
    return sameJson(header.bill, billToKeep(candidate, verdict))
      ? valid
      : invalid("its header misstates its bill");
  }

  // A reorg can rewind this node's history in the middle of a check, and that is no executor's fault.
  async function unlessReorged(found: Check): Promise<Check> {
    if (found.status !== "invalid") return found;
    const { hash } = await getPin(connection, job.pin.number);
    return hash === job.pin.hash ? found : stale("the pin is not on this node's chain");
  }

  const check = await allOf([
    checkHeader,
    () => checkRecord(connection.deployment, candidate),
    checkRequest,
    checkPublic,
    checkMemory,
    () => verifyToolCalls({ ...context, unverifiedMemory }, calls),
    checkOutcome,
  ])
    .then(unlessReorged)
    .catch((error) => unverifiable(describeError(error)));
  // A reason is logged and kept, so it may quote nothing that a revocation would have to erase.
  const mayQuote = check.status === "valid" || grantsOf(candidate).length === 0;
  return mayQuote ? check : { ...check, reason: withoutQuotations(check.reason) };
}
