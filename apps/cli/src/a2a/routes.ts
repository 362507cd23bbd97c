// `/a2a/<label>`, and its card. The A2A library is loaded by the first call that reaches an agent.
import { type OpenAgent, reach } from "@quorate/home/open";
import type { Routes } from "@quorate/host";
import {
  describeError,
  errorJson,
  explainMissing,
  isQuorateError,
  lazy,
  QuorateError,
} from "@quorate/protocol";
import { resolveAgent } from "@quorate/sdk";
import { Hono } from "hono";
import { hasToken, type PortOptions, statuses } from "../gateway/callers.ts";
import type { Gateway, Listing } from "../gateway/gateway.ts";
import { PaymentRequired } from "../selling/order.ts";

/** JSON-RPC's code for a server's own errors. `data` says which. */
const SERVER_ERROR = -32_000;

function refuse(status: number, message: string, data: object, headers = {}): Response {
  return Response.json(
    { jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message, data } },
    { status, headers },
  );
}

/** The ports of one gateway share its running tasks. */
export function createA2ARoutes(gateway: Gateway): (options: PortOptions) => Routes {
  const server = lazy(async () => {
    const { createA2AServer } = await import("./server.ts").catch(explainMissing("@a2a-js/sdk"));
    return createA2AServer(gateway);
  });

  async function openAny(name: string): Promise<OpenAgent> {
    const home = await gateway.open();
    const agent = await resolveAgent(home.connection, name);
    if (agent.role !== "human") return reach(home, agent);
    throw new QuorateError(
      "not_found",
      `${agent.name} is a human agent, and no node answers for it. Ask the person.`,
    );
  }

  /** The operator pays nothing, so only a card needs the price, and can do without it. */
  const findPriced = async (route: "card" | "rpc", name: string): Promise<Listing | undefined> =>
    route === "card" ? gateway.findListing(name).catch(() => undefined) : undefined;

  return ({ token, origin }) => {
    async function requireListing(name: string): Promise<Listing> {
      gateway.admitStranger();
      const listing = await gateway.findListing(name);
      if (listing) return listing;
      const cause = "No agent of that name is open to callers without a token.";
      throw token
        ? new QuorateError("unauthenticated", `${cause} Check the name, or give the token in chat-token.`)
        : new QuorateError("not_found", `${cause} Check the URL.`);
    }

    async function serve(route: "card" | "rpc", call: Request, name: string): Promise<Response> {
      const isOperator = await hasToken(call, token);
      const listing = await (isOperator ? findPriced(route, name) : requireListing(name));
      const opened = listing ?? (await openAny(name));
      const url = `${origin ?? new URL(call.url).origin}/a2a/${opened.agent.label || opened.agent.agentId}`;
      return (await server())[route]({ call, url, opened, isOperator, price: listing?.definition.price });
    }

    const app = new Hono({ strict: false });
    /**
     * Gives an agent's card.
     * @route GET /a2a/:name/.well-known/agent-card.json
     * @caller Whoever gives the home's `chat-token` as a bearer token. For an agent with `a2a: true` or a
     * `price`, anyone.
     * @reply An A2A agent card.
     */
    app.get("/a2a/:name/.well-known/agent-card.json", ({ req }) => serve("card", req.raw, req.param("name")));
    /**
     * Speaks A2A 1.0 and 0.3. There is no streaming, push notification, `ListTasks` or `CancelTask`. Callers
     * with no token may together make 120 calls at once and then 10 a second, each of up to 256 KiB, with a
     * question of up to 16,000 characters.
     * @route POST /a2a/:name
     * @caller Whoever gives the home's `chat-token` as a bearer token. For an agent with a `price`, also
     * anyone who pays over x402.
     * @body A JSON-RPC call of `SendMessage`, with text parts, or of `GetTask`. A `contextId` is a session,
     * and a repeated `messageId` is one request.
     * @reply A task, whose artifacts are `answer` and `receipt`. `metadata.quorate` has `seq`, `hash`,
     * `sources`, `txHashes` and `followUps`. Its state is `WORKING`, `INPUT_REQUIRED` while a decision waits
     * for a signature, `COMPLETED`, `FAILED` or `REJECTED`. A call that needs payment gets 402.
     */
    app.post("/a2a/:name", ({ req }) => serve("rpc", req.raw, req.param("name")));
    app.notFound(() =>
      refuse(404, "There is no such route. A card is at /a2a/NAME/.well-known/agent-card.json.", {
        code: "not_found",
      }),
    );
    app.onError((error) => {
      if (error instanceof PaymentRequired)
        return refuse(402, error.message, { code: "payment_required" }, error.headers);
      if (isQuorateError(error)) {
        const { message, ...data } = errorJson(error);
        const status = statuses[data.code] ?? 400;
        return refuse(status, message, data, status === 401 ? { "www-authenticate": "Bearer" } : {});
      }
      gateway.log.error({ reason: describeError(error) }, "A2A call failed");
      return refuse(500, "The node failed to answer. See its log.", { code: "internal" });
    });
    return app.fetch;
  };
}
