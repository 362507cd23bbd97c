import { createHash, timingSafeEqual } from "node:crypto";
import type { Home } from "@quorate/home/open";
import type { Logger, Routes } from "@quorate/host";
import {
  type Agent,
  describeError,
  type ErrorCode,
  type ErrorJson,
  errorJson,
  invalidInput,
  isQuorateError,
} from "@quorate/protocol";
import { listAgents, resolveAgent } from "@quorate/sdk";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { createCalls } from "./calls.ts";
import { respondInChunks, respondWhole } from "./completion.ts";
import { parseChat, SESSION_HEADER } from "./request.ts";

const MAX_BODY_BYTES = 4 * 2 ** 20;

/** OpenAI's clients count their tries in it. */
const RETRY_HEADER = "x-stainless-retry-count";

const statuses: Partial<Record<ErrorCode, number>> = {
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  corrupt: 500,
  agent_unavailable: 503,
  unavailable: 503,
  network_down: 503,
  expired: 504,
  timeout: 504,
};

function refuse({ code, message, ...told }: ErrorJson): Response {
  const status = statuses[code] ?? 400;
  const type = status < 500 ? "invalid_request_error" : "server_error";
  // OpenAI's clients repeat a failed call by themselves, and an agent that is asked twice may act twice.
  const headers = { "x-should-retry": "false", ...(status === 401 && { "www-authenticate": "Bearer" }) };
  return Response.json({ error: { message, type, param: null, code, ...told } }, { status, headers });
}

/** An unread body would break the connection, and with it the caller's next call. */
async function refuseTooLarge({ body }: Request): Promise<Response> {
  if (body && !body.locked) await body.pipeTo(new WritableStream());
  return refuse({ code: "too_large", message: "The call is over 4 MiB. Start a new chat." });
}

/** Digests have one length, so the time that this takes tells nothing of the token. */
function isSameToken(given: string, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(token));
}

function modelOf({ name, owner }: Agent): object {
  return { id: name, object: "model", created: 0, owned_by: owner };
}

/** OpenAI's `/v1/chat/completions` and `/v1/models`, with agents for models. It only asks, as the keys of `open`. */
export function createChatRoutes({
  open,
  token,
  log,
}: {
  open(): Promise<Home>;
  token(): string;
  log: Logger;
}): Routes {
  const app = new Hono();
  const completeOnce = createCalls(open);

  app.use(async ({ req }, next) => {
    const given = /^Bearer +(\S+)$/i.exec(req.header("authorization") ?? "")?.[1] ?? "";
    // What is wrong with the token's file is for its owner, and not for a caller who has shown nothing yet.
    const expected = await Promise.try(token).catch((error) =>
      Promise.reject(new Error(describeError(error))),
    );
    if (isSameToken(given, expected)) return next();
    const message =
      "The API key is missing or wrong. Use the one in the file chat-token, in the node's home.";
    return refuse({ code: "unauthenticated", message });
  });
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES, onError: ({ req }) => refuseTooLarge(req.raw) }));

  app.get("/v1/models", async () => {
    const agents = await listAgents((await open()).connection);
    const data = agents.filter(({ role, name }) => role !== "human" && name).map(modelOf);
    return Response.json({ object: "list", data });
  });
  app.get("/v1/models/:name", async ({ req }) =>
    Response.json(modelOf(await resolveAgent((await open()).connection, req.param("name")))),
  );
  app.post("/v1/chat/completions", async ({ req }) => {
    const body = await req
      .json()
      .catch(() => Promise.reject(invalidInput("The body is not JSON. Send a JSON object.")));
    const chat = parseChat(body, req.header(SESSION_HEADER));
    const completion = await completeOnce(chat, {
      isRetry: Number(req.header(RETRY_HEADER)) > 0,
      signal: req.raw.signal,
    });
    return chat.stream ? respondInChunks(completion, chat) : respondWhole(completion);
  });

  app.notFound(() =>
    refuse({ code: "not_found", message: "There is no such route. POST to /v1/chat/completions." }),
  );
  app.onError((error) => {
    if (isQuorateError(error)) return refuse(errorJson(error));
    log.error({ reason: describeError(error) }, "chat call failed");
    return refuse({ code: "internal", message: "The node failed to answer. See its log." });
  });
  return app.fetch;
}
