import { parseBody } from "@quorate/host";
import {
  describeError,
  type ErrorCode,
  isQuorateError,
  parse,
  QuorateError,
  type Route,
} from "@quorate/protocol";
import type { z } from "zod";

/** One of the page's calls to its server: a POST of JSON. */
export type Call = { path: string; run(body: unknown): Promise<Response> };

/** Room for the longest request that the page may have signed. */
const MAX_BYTES = 2 ** 20;

const statuses: Partial<Record<ErrorCode, number>> = {
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  internal: 500,
};

export function answer<Input extends z.ZodType, Output extends z.ZodType>(
  { path, input }: Route<Input, Output>,
  run: (input: z.output<Input>) => Promise<z.output<Output>>,
): Call {
  return { path, run: async (body) => Response.json(await run(parse(input, body, "call"))) };
}

export async function respond(
  request: Request,
  call: Call,
  { isAllowed }: { isAllowed: boolean },
): Promise<Response> {
  const { headers } = request;
  try {
    // A browser sends JSON to another origin only after a preflight, which nothing here answers.
    if (!isAllowed || headers.get("content-type") !== "application/json") {
      const message = "Only the console's own page may call this. Open it at the URL that quorate printed.";
      throw new QuorateError("forbidden", message);
    }
    if (Number(headers.get("content-length") ?? Number.POSITIVE_INFINITY) > MAX_BYTES)
      throw new QuorateError("too_large", "The call is over 1 MiB, or does not give its length. Send less.");
    return await call.run(parseBody(await request.text()));
  } catch (error) {
    const code = isQuorateError(error) ? error.code : "internal";
    return Response.json(
      { error: { code, message: describeError(error) } },
      { status: statuses[code] ?? 400 },
    );
  }
}
