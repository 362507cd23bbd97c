import { errorJson, mayRetry, type Request } from "@quorate/protocol";
import { withdrawRequest } from "@quorate/sdk";
import { clip, DID_NOT, howToFind } from "@quorate/sdk/internal";
import type { Node } from "./node.ts";
import type { Failure } from "./rules/events.ts";

const MAX_LENGTH = 600;

/** An error says its outcome last, so a long one has to say it again. */
const shorten = (message: string, ending: string): string =>
  message.length > MAX_LENGTH ? `${clip(message, MAX_LENGTH - 200)} ${ending}` : message;

/**
 * What to tell the thread of a request that failed, or `undefined` if it is worth waiting on. One that is given up
 * is withdrawn first, so that it does not happen after the thread has moved on.
 */
export async function giveUp(
  { connection, nodes }: Node,
  request: Request,
  error: unknown,
): Promise<Failure | undefined> {
  const { code, message, outcome = "may-still" } = errorJson(error);
  if (outcome === "happened") return undefined;
  if (outcome === "did-not") return { failure: shorten(message, DID_NOT), outcome };
  const hasTime = Date.now() < request.deadline * 1_000;
  if (hasTime && mayRetry("write", code)) return undefined;

  const standing = await withdrawRequest(connection, nodes, request).catch(() => undefined);
  if (standing?.outcome === "happened" || (hasTime && standing?.wait === "withdrawn")) return undefined;
  if (standing?.outcome === "did-not")
    return { failure: `${clip(standing.cause ?? "", MAX_LENGTH)} ${DID_NOT}`, outcome: "did-not" };
  const { agentId, proposal } = request;
  const find = howToFind({ agentId, ...(proposal && { key: proposal.key }) });
  return { failure: shorten(message, `It may still happen, if it has not yet. See ${find}.`), outcome };
}
