import { isAuthentic, type ReadyView } from "@quorate/jobs";
import {
  type Assignment,
  allOf,
  type Candidate,
  type Check,
  checkRecord,
  describeError,
  invalid,
  requestIdOf,
  requestOf,
  type Shown,
  sameJson,
  toolCallsOf,
  unverifiable,
  valid,
} from "@quorate/protocol";
import { verdictOf, verifyToolCalls } from "@quorate/tools";
import type { Node } from "./node.ts";

/**
 * Checks a candidate for a job that is valid in `view`, from this node's own RPC and history. The result
 * depends on the job alone, so a valid or invalid one holds for as long as the job does.
 */
export function verifyCandidate(
  { connection, replica }: Pick<Node, "connection" | "replica">,
  { agent, definition }: ReadyView,
  { job, request }: Assignment,
  candidate: Candidate,
): Promise<Check> {
  const { header } = candidate;
  const context = { connection, agent, definition, request, pin: job.pin };
  const calls = toolCallsOf(candidate);

  function checkHeader(): Check {
    if (!definition.executors.includes(header.executor)) return invalid("its executor is not listed");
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
    const isCopy = own !== undefined && requestIdOf(connection.deployment, own) === job.requestId;
    return isCopy && (await isAuthentic(connection, own)) ? valid : invalid("its request was altered");
  }

  async function checkMemory(): Promise<Check> {
    const place = { agentId: job.agentId, session: request.session, basis: job.basis, definition };
    const expected = (await replica.recent(place)).map(({ shown }) => shown);
    return compareRecent(header.memory.recent, expected);
  }

  function checkVerdict(): Check {
    const verdict = verdictOf({ ...context, calls });
    if (request.proposal && !verdict) return invalid("it does not reply to the proposal");
    return sameJson(header.verdict, verdict)
      ? valid
      : invalid("its verdict does not follow from its tool calls");
  }

  return allOf([
    checkHeader,
    () => checkRecord(connection.deployment, candidate),
    checkRequest,
    checkMemory,
    () => verifyToolCalls(context, calls),
    checkVerdict,
  ]).catch((error) => unverifiable(describeError(error)));
}

function compareRecent(shown: readonly Shown[], expected: readonly Shown[]): Check {
  const twinIn = (list: readonly Shown[], { seq, part }: Shown): Shown | undefined =>
    list.find((it) => it.seq === seq && it.part === part);
  for (const item of expected) {
    const twin = twinIn(shown, item);
    if (!twin) return invalid(`its short-term memory leaves out interaction ${item.seq}`);
    if (twin.digest !== item.digest) return invalid(`its short-term memory alters interaction ${item.seq}`);
  }
  const added = shown.find((item) => !twinIn(expected, item));
  if (added) return invalid(`its short-term memory adds interaction ${added.seq}`);
  return sameJson(shown, expected) ? valid : invalid("its short-term memory is repeated or out of order");
}
