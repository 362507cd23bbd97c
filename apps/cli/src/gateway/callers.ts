// Who is calling, and how much they may send.
import { createHash, timingSafeEqual } from "node:crypto";
import { errorStatuses, KIB, MIB, parseBody } from "@quorate/host";
import { describeError, type ErrorCode, QuorateError } from "@quorate/protocol";

/** Reads the home's token. The public port has none, so it takes none. */
export type Token = (() => string) | undefined;

/** One port. `origin` is where callers reach it, if that is not where their calls seem to arrive. */
export type PortOptions = { token: Token; origin?: string | undefined };

const MAX_BODY_BYTES = { operator: 4 * MIB, stranger: 256 * KIB };

/** OpenAI and A2A clients go by the status, so the gateway has more of them than a node. Any other code gets 400. */
export const statuses: Partial<Record<ErrorCode, number>> = {
  ...errorStatuses,
  corrupt: 500,
  agent_unavailable: 503,
  network_down: 503,
  expired: 504,
  timeout: 504,
};

export async function hasToken({ headers }: Request, token: Token): Promise<boolean> {
  if (!token) return false;
  const given = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
  // What is wrong with the token's file is for its owner, and not for a caller who has shown nothing yet.
  const expected = await Promise.try(token).catch((error) => Promise.reject(new Error(describeError(error))));
  // A constant-time comparison needs equal lengths, so it compares digests.
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

/** Reads a call's JSON, and keeps no more of it than the limit. */
export async function readBody({ body }: Request, isOperator: boolean): Promise<unknown> {
  const limit = isOperator ? MAX_BODY_BYTES.operator : MAX_BODY_BYTES.stranger;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    bytes += chunk.length;
    if (bytes <= limit) chunks.push(chunk);
    // An unread body breaks the connection, and with it the caller's next call. So it is drained, unless it is a stranger's and huge.
    else if (!isOperator && bytes > MAX_BODY_BYTES.operator) break;
  }
  if (bytes <= limit) return parseBody(new TextDecoder().decode(Buffer.concat(chunks)));
  const size = isOperator ? `${limit / MIB} MiB` : `${limit / KIB} KiB`;
  throw new QuorateError("too_large", `The request body is over ${size}. Send less, or start a new chat.`);
}
