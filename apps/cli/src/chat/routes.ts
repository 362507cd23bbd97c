import type { Routes } from "@quorate/host";
import { type Agent, describeError, type ErrorJson, errorJson, isQuorateError } from "@quorate/protocol";
import { listAgents, resolveAgent } from "@quorate/sdk";
import { Hono } from "hono";
import { hasToken, type PortOptions, readBody, statuses } from "../gateway/callers.ts";
import type { Gateway } from "../gateway/gateway.ts";
import { PaymentRequired } from "../selling/order.ts";
import { createCalls } from "./calls.ts";
import { respond } from "./completion.ts";
import { sellCompletion } from "./paid.ts";
import { isRetry, parseChat, SESSION_HEADER } from "./request.ts";

const COMPLETIONS = "/v1/chat/completions";

function refuse({ code, message, ...told }: ErrorJson): Response {
  const status = statuses[code] ?? 400;
  const type = status < 500 ? "invalid_request_error" : "server_error";
  // OpenAI's clients repeat a failed call by themselves, and an agent that is asked twice may act twice.
  const headers = { "x-should-retry": "false", ...(status === 401 && { "www-authenticate": "Bearer" }) };
  return Response.json({ error: { message, type, param: null, code, ...told } }, { status, headers });
}

function demandPayment({ message, headers }: PaymentRequired): Response {
  const error = { message, type: "invalid_request_error", param: null, code: "payment_required" };
  return Response.json({ error }, { status: 402, headers: { ...headers, "x-should-retry": "false" } });
}

function modelOf({ name, owner }: Agent): object {
  return { id: name, object: "model", created: 0, owned_by: owner };
}

/** OpenAI's `/v1/chat/completions` and `/v1/models`, with agents for models. It only asks, as the home's keys. */
export function createChatRoutes(gateway: Gateway, { token, origin }: PortOptions): Routes {
  const { open, log } = gateway;
  const app = new Hono();
  const completeOnce = createCalls(open);

  app.use(async ({ req }, next) => {
    if (await hasToken(req.raw, token)) return next();
    const isChat = req.method === "POST" && req.path === COMPLETIONS;
    const sold = isChat && (await sellCompletion(gateway, req.raw, origin));
    if (sold) return sold;
    if (!token)
      return refuse({
        code: "not_found",
        message: "This port only sells completions. Name an agent that has a price.",
      });
    const message =
      "The API key is missing or wrong. Use the one in the file chat-token, in the node's home.";
    return refuse({ code: "unauthenticated", message });
  });

  /**
   * Lists the agents as models, but for human agents.
   * @route GET /v1/models
   * @caller Whoever gives the home's `chat-token` as a bearer token.
   * @reply `{ object: "list", data }`, with a model for each agent.
   */
  app.get("/v1/models", async () => {
    const agents = await listAgents((await open()).connection);
    const data = agents.filter(({ role, name }) => role !== "human" && name).map(modelOf);
    return Response.json({ object: "list", data });
  });
  /**
   * Gives one agent as a model.
   * @route GET /v1/models/:name
   * @caller Whoever gives the home's `chat-token` as a bearer token.
   * @reply `id` (its full name), `object`, `created` and `owned_by`.
   */
  app.get("/v1/models/:name", async ({ req }) =>
    Response.json(modelOf(await resolveAgent((await open()).connection, req.param("name")))),
  );
  /**
   * Asks an agent, and answers once that is on chain. Only the user's messages since the last answer are sent
   * to it. The header `X-Quorate-Session` names the session, which otherwise follows from the first user
   * message and `user`.
   * @route POST /v1/chat/completions
   * @caller Whoever gives the home's `chat-token` as a bearer token. For an agent with a `price`, also anyone
   * who pays over x402.
   * @body `model` (an agent's label, full name or ID) and `messages`, and optionally `stream`,
   * `stream_options` and `user`. Settings that only tune a model are ignored. Files, `n` above 1, a forced
   * `tool_choice` and a JSON `response_format` are refused.
   * @reply A chat completion, or with `stream` one chunk of it. `quorate` has `seq`, `hash`, `session`,
   * `sources`, `txHashes` and `followUps`, and for a paid answer its `receipt`. An error has OpenAI's shape,
   * with one of Quorate's codes and any `outcome`. A call that needs payment gets 402.
   */
  app.post(COMPLETIONS, async ({ req }) => {
    const chat = parseChat(await readBody(req.raw, true), req.header(SESSION_HEADER));
    return respond(await completeOnce(chat, { isRetry: isRetry(req.raw), signal: req.raw.signal }), chat);
  });

  app.notFound(() =>
    refuse({ code: "not_found", message: "There is no such route. POST to /v1/chat/completions." }),
  );
  app.onError((error) => {
    if (error instanceof PaymentRequired) return demandPayment(error);
    if (isQuorateError(error)) return refuse(errorJson(error));
    log.error({ reason: describeError(error) }, "chat call failed");
    return refuse({ code: "internal", message: "The node failed to answer. See its log." });
  });
  return app.fetch;
}
