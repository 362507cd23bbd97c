import {
  describeError,
  type ErrorCode,
  isQuorateError,
  parse,
  QuorateError,
  type Route,
  stringify,
} from "@quorate/protocol";
import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import type { Address } from "viem";
import type { z } from "zod";
import type { Authenticate } from "./auth.ts";
import { type BodyRules, createBodyReader } from "./body.ts";
import { CALLER_RATE, createRateLimit, parseBody, type Rate } from "./limits.ts";
import type { Logger } from "./logger.ts";

/** Who is calling, and a signal that aborts when they hang up. */
export type Call = { caller: Address; signal: AbortSignal };

export type Handler = { route: Route; answer(input: unknown, call: Call): Promise<unknown> };

/** Answers HTTP requests. */
export type Routes = (request: Request) => Response | Promise<Response>;

export function handle<Input extends z.ZodType, Output extends z.ZodType>(
  route: Route<Input, Output>,
  answer: (input: z.output<Input>, call: Call) => Promise<z.output<Output>>,
): Handler {
  return { route, answer: (input, call) => answer(parse(route.input, input, "call"), call) };
}

type Known = { Variables: { caller: Address } };

/** The HTTP status of each error code that has the same one on every port. A node gives any other code 409. */
export const errorStatuses: Partial<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
};

function respond(body: unknown, status: number): Response {
  const headers = { "content-type": "application/json", "access-control-allow-origin": "*" };
  return new Response(stringify(body), { status, headers });
}

function refuse({ code, message }: QuorateError): Response {
  const response = respond({ error: { code, message } }, errorStatuses[code] ?? 409);
  // The body may be unread, and would be taken for the start of the connection's next call.
  if (["unauthenticated", "too_large", "rate_limited"].includes(code))
    response.headers.set("connection", "close");
  return response;
}

/**
 * Each call is a POST of JSON, with the header `Authorization: Bearer v1.CALLER.EXPIRES.SIGNATURE`. The signature is
 * the caller's, over the EIP-712 type `Access(address caller,address node,uint40 expires)` in the domain of
 * `Committees`, and lasts at most an hour. The SDK's `createNodeClient` makes it.
 *
 * A refusal is `{ error: { code, message } }`, with status 400, 401, 403, 404, 413, 429, 500 or 503 as its code
 * suggests, and otherwise 409. The cause of an unexpected error goes to the log alone.
 */
export function createRoutes(
  handlers: readonly Handler[],
  options: { authenticate: Authenticate; log: Logger; rate?: Rate; bodies?: BodyRules },
): Routes {
  const { authenticate, log, rate = CALLER_RATE } = options;
  const app = new Hono<Known>();
  // Any page may call: a caller is known by the signature that it sends, and never by a cookie or its address.
  app.options(
    "*",
    cors({ allowMethods: ["POST"], allowHeaders: ["authorization", "content-type"], maxAge: 7_200 }),
  );
  const readBody = createBodyReader(options.bodies);
  const fits = createRateLimit(rate);

  // Before the body is read, so that only a caller who has signed can make this node hold one.
  const admit: MiddlewareHandler<Known> = async (context, next) => {
    const caller = await authenticate(context.req.header("authorization"));
    if (!fits(caller)) {
      throw new QuorateError(
        "rate_limited",
        `One caller may make ${rate.perSecond} calls a second. Slow down.`,
      );
    }
    context.set("caller", caller);
    await next();
  };

  for (const { route, answer } of handlers) {
    app.post(route.path, admit, async ({ req, var: { caller } }) => {
      const input = parseBody(await readBody(req.raw, route, caller));
      const call = {
        caller,
        // Most handlers never ask for it, and it is made on demand.
        get signal() {
          return req.raw.signal;
        },
      };
      return respond(await answer(input, call), 200);
    });
  }

  app.notFound(() =>
    refuse(new QuorateError("not_found", "This node has no such route. Check its URL and version.")),
  );
  app.onError((error, { req }) => {
    if (isQuorateError(error)) return refuse(error);
    log.error(
      { route: req.path, reason: describeError(error) },
      "an incoming call failed with an unexpected error",
    );
    return refuse(new QuorateError("internal", "The node failed to answer. Try again, or see its log."));
  });
  return app.fetch;
}
