// What a request may cost a relayer, in gas. A relayer sees only certificates, and cannot tell who asked.
import { bytesOf, type Definition, type InteractionRecord, type Request } from "@quorate/protocol";

/** A commit of one entry, with a settlement. */
const COMMIT_GAS = 130_000;
/** A verdict, with a plain payment. */
const VERDICT_GAS = 200_000;
/** The most that a relayer gives one transaction unless told otherwise, all of which an action's target can burn. */
const ACTION_GAS = 10_000_000;
/** As calldata at the highest floor price, and in a log. */
const BYTE_GAS = 72;

/** A record's header and a short answer, and the most that a commit may publish. */
const RECORD_BYTES = 3_000;
const PUBLICATION_BYTES = 88 * 1_024;

/** What a request's commit is likely to take, and the most that its answer could make it take. */
export function gasOf(
  definition: Definition | undefined,
  request: Request,
): { likely: number; most: number } {
  const { proposal } = request;
  const actionBytes = proposal ? (proposal.action.data.length - 2) / 2 : 0;
  const fixed = COMMIT_GAS + (proposal ? VERDICT_GAS + actionBytes * BYTE_GAS : 0);
  // A published verdict has its action in the header and in the simulation too, as hex.
  const published = Math.min(RECORD_BYTES + bytesOf(request) + 4 * actionBytes, PUBLICATION_BYTES);
  const isPublic = definition?.public === true;
  return {
    likely: fixed + (isPublic ? published * BYTE_GAS : 0),
    most: fixed + (isPublic ? PUBLICATION_BYTES * BYTE_GAS : 0) + (proposal ? ACTION_GAS : 0),
  };
}

/** The part of a commit's `gasUsed` that one of its records answers for. A verdict answers for all of it. */
export function partOf(
  definition: Definition | undefined,
  record: InteractionRecord,
  gasUsed: number,
): number {
  if (record.header.verdict) return 1;
  return Math.min((COMMIT_GAS + (definition?.public ? bytesOf(record) * BYTE_GAS : 0)) / gasUsed, 1);
}

export const REFUSAL_GAS = COMMIT_GAS;
