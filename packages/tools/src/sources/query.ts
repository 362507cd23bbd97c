import {
  type Check,
  hashStandings,
  invalid,
  isQuorateError,
  type Json,
  type Observation,
  QuorateError,
  type Show,
  type SourceQuery,
  type Standings,
  sameJson,
  sourceIdOf,
  sourceRoutes,
  valid,
} from "@quorate/protocol";
import type { Grant } from "@quorate/sdk";
import { failure, type Outcome, type ToolContext } from "../tool.ts";
import { accessTo } from "./access.ts";
import { checkReply } from "./reply.ts";
import { standingsIn } from "./standings.ts";

type Reply = { observation: Observation; evidence?: Json | undefined };

const SERVER_MS = 45_000;

/** What an executor may report with no signature. Nobody can prove an outage, so these are votes like any other. */
const outages = {
  unknown: failure(
    "source_unavailable",
    "The executor has no URL for the source's server. Its operator can add one to `sourceServers`.",
  ),
  silent: failure(
    "source_unavailable",
    "The source's server gave no answer. Its owner can check that `quorate source serve` is running.",
  ),
  forged: failure(
    "source_unavailable",
    "The reply was not the source's signed answer, and was discarded. The executor's operator can check its URL.",
  ),
};

/** A query, and which of a whole source's messages it is about. */
export type Question = SourceQuery & { show?: Show | undefined };

type Asked = { query: SourceQuery; standings?: Standings | undefined };

async function queryOf(context: ToolContext, { show, ...query }: Question): Promise<Asked> {
  const sourceId = sourceIdOf(query.id);
  if (!show || !sourceId || query.kind === "table") return { query };
  const standings = await standingsIn(context, sourceId);
  const isPlain = Object.keys(standings.marks).length === 0 && (show === "open" || show === "all");
  if (isPlain && query.kind === "list") return { query };
  return { query: { ...query, sieve: { show, standings: hashStandings(standings) } }, standings };
}

/** Puts a query to a source, if the chain allows it at the pin. */
export async function runQuery(context: ToolContext, question: Question): Promise<Outcome> {
  const { query, standings } = await queryOf(context, question);
  const { grant, denial } = await accessTo(context, query.id);
  const reply = denial ? { observation: denial } : await callServer(context, grant, { query, standings });
  const outcome = outcomeOf(grant, reply);
  // Nobody is there to ask again, and an answer would use up the slot. With no vote, it gets another job.
  const isDown = Object.values(outages).includes(reply.observation);
  const mustWait = query.kind === "table" || outcome.stop !== undefined;
  if (isDown && mustWait && context.request.origin.kind === "trigger")
    throw new QuorateError(
      "unavailable",
      "A source's server cannot be reached. Check that `quorate source serve` is running, and its URL in `sourceServers`.",
    );
  return outcome;
}

/** Checks a query's outcome against the grant at the pin and the source's signature. It calls no source. */
export async function verifyQuery(
  context: ToolContext,
  question: Question,
  claimed: Outcome,
): Promise<Check> {
  const { query } = await queryOf(context, question);
  const { grant, denial } = await accessTo(context, query.id);
  const { observation, evidence } = claimed;
  const isUnsigned = (failures: Observation[]): boolean =>
    evidence === undefined && failures.some((each) => sameJson(each, observation));

  if (denial) {
    if (!isUnsigned([denial])) return invalid("no grant allowed that read at the pin");
  } else if (!isUnsigned(Object.values(outages))) {
    const check = await checkReply(context, { grant, query }, claimed);
    if (check.status !== "valid") return check;
  }
  return checkMarks(claimed, outcomeOf(grant, { observation }));
}

/** Whether a call names the grants and stops the run exactly as it must. */
export function checkMarks(claimed: Outcome, due: Outcome): Check {
  if (!sameJson(claimed.grants, due.grants))
    return invalid("it misstates the grants that its result is under");
  if (claimed.stop === due.stop) return valid;
  return invalid(
    due.stop ? "it does not stop the run as the source requires" : "it stops the run without cause",
  );
}

/** Data carries its grant. A failure stops the run, unless a grant says that its source may be done without. */
function outcomeOf(grant: Grant | undefined, reply: Reply): Outcome {
  const { observation } = reply;
  if (observation.ok) return { ...reply, grants: grant ? [grant.grantId] : [] };
  if (grant?.onFailure === "continue" && grant.status !== "revoked") return reply;
  const stop = `Nothing was drafted, because a source could not be read (${observation.error}). ${observation.message}`;
  return { ...reply, stop };
}

async function callServer(context: ToolContext, grant: Grant, { query, standings }: Asked): Promise<Reply> {
  const { host, nodes, request, definition, pin } = context;
  const endpoint = host.sourceUrl?.(grant.server);
  if (endpoint === undefined) return { observation: outages.unknown };

  const input = { grantId: grant.grantId, query, request, definition, blockNumber: pin.number, standings };
  const reply = await nodes
    .call({ account: grant.server, endpoint }, sourceRoutes.query, input, { timeoutMs: SERVER_MS })
    .catch((error) => {
      // The server's own words are dropped here, since they could hold what it serves.
      if (isQuorateError(error, "conflict")) throw outOfStep();
    });
  if (!reply) return { observation: outages.silent };

  const { status } = await checkReply(context, { grant, query }, reply);
  if (status === "stale") throw outOfStep();
  return status === "valid" ? reply : { observation: outages.forged };
}

/** It casts no vote, and a later job reads at a later pin. */
function outOfStep(): QuorateError {
  return new QuorateError(
    "unavailable",
    "A source's server and this executor disagree about the chain's state. If this persists, check the server's RPC and clock.",
  );
}
