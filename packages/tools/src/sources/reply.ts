import {
  type Check,
  foldId,
  invalid,
  Listing,
  messageNameOf,
  type Observation,
  Reading,
  receiptOf,
  receiptTypedData,
  SourceEvidence,
  type SourceQuery,
  sameJson,
  sourceFailures,
  stale,
  valid,
} from "@quorate/protocol";
import type { Grant } from "@quorate/sdk";
import { isSignedBy } from "@quorate/sdk/internal";
import type { ToolContext } from "../tool.ts";

// No reason given here quotes a reply or an ID. Reasons reach logs and votes, which no revocation erases.

/** Whether this is the answer of the grant's server to this query, and one that the server may give. */
export async function checkReply(
  { connection, request, pin }: ToolContext,
  { grant, query }: { grant: Grant; query: SourceQuery },
  { observation, evidence }: { observation: Observation; evidence?: unknown },
): Promise<Check> {
  const { deployment } = connection;
  const proof = SourceEvidence.safeParse(evidence).data;
  if (!proof) return invalid("it lacks the source's signature");
  if (!sameJson(proof.sieve, "sieve" in query ? query.sieve : undefined))
    return invalid("it was sifted by other standings than those at the pin");
  const receipt = receiptOf(deployment, { grantId: grant.grantId, request, query, observation, ...proof });
  const typedData = receiptTypedData(deployment, receipt);
  if (!(await isSignedBy(connection, grant.server, typedData, proof.signature, { blockHash: pin.hash }))) {
    return invalid("the source did not sign that answer to this request");
  }

  if (!observation.ok) {
    const isKnown = Object.values(sourceFailures).some((known) => sameJson(known, observation));
    return isKnown ? valid : invalid("it records a failure that no source may give");
  }
  const output = (query.kind === "list" ? Listing : Reading).safeParse(observation.output).data;
  if (!output || !answers(output, grant, query)) return invalid("the source's answer does not fit the query");
  if (output.permission_scope !== grant.purpose) return stale("the grant had another purpose at the pin");
  const age = pin.timestamp - Date.parse(output.observed_at) / 1_000;
  return age > grant.freshness ? stale("the reading is older than its source allows") : valid;
}

/** A cited ID becomes a decision's key, so a server may not answer under the name of another message. */
function answers(output: Reading | Listing, { sourceId }: Grant, query: SourceQuery): boolean {
  const isInside = (id: string): boolean => id.startsWith(`${sourceId}/`);
  if ("message_ids" in output) return output.source_id === sourceId && output.message_ids.every(isInside);
  const name = messageNameOf(query.id);
  if (name === "") {
    const isMessage = (id: string): boolean => isInside(id) && messageNameOf(id) !== "";
    return output.source_id === sourceId && (output.messages ?? []).every((it) => isMessage(it.source_id));
  }
  if (output.messages) return false;
  return isInside(output.source_id) && foldId(messageNameOf(output.source_id)) === foldId(name);
}
