// A2A's JSON-RPC binding, on the official SDK.
import { AgentCard } from "@a2a-js/sdk";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { A2AError, toJsonRpcError, VersionNotSupportedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { lazy } from "@quorate/protocol";
import { readBody } from "../gateway/callers.ts";
import type { Gateway } from "../gateway/gateway.ts";
import { cardOf, VERSIONS } from "./card.ts";
import { createHandler, type Visit } from "./handler.ts";
import { createRunner } from "./runner.ts";

export type A2AServer = Record<"card" | "rpc", (visit: Omit<Visit, "headers">) => Promise<Response>>;

export function createA2AServer(gateway: Gateway): A2AServer {
  const runner = lazy(async () => createRunner(await gateway.tasks()));
  return {
    card: async (visit) => Response.json(AgentCard.toJSON(await cardOf(visit.opened, visit))),

    async rpc(visit) {
      const body = Object(await readBody(visit.call, visit.isOperator));
      // No header means 0.3, but some callers of 1.0 leave it out. Only 0.3's methods have a slash.
      const named = visit.call.headers.get("a2a-version")?.split(".").slice(0, 2).join(".");
      const version = named || (String(body.method).includes("/") ? "0.3" : "1.0");
      if (!VERSIONS.includes(version)) {
        const error = new VersionNotSupportedError(`Use A2A version ${VERSIONS.join(" or ")}.`);
        return Response.json({ jsonrpc: "2.0", id: body.id ?? null, error: toJsonRpcError(error) });
      }

      const headers = new Headers({ "cache-control": "no-store" });
      const handler = createHandler(gateway, await runner(), { ...visit, headers });
      // The SDK would give any error's own words, with status 200. Those that are not A2A's go to the route.
      const faults: unknown[] = [];
      const guard =
        <Args extends unknown[], Result>(operation: (...args: Args) => Promise<Result>) =>
        (...args: Args): Promise<Result> =>
          operation(...args).catch((error) => {
            if (!(error instanceof A2AError)) faults.push(error);
            throw error;
          });
      const { sendMessage, getTask, cancelTask } = handler;
      const guarded = {
        ...handler,
        sendMessage: guard(sendMessage),
        getTask: guard(getTask),
        cancelTask: guard(cancelTask),
      };
      const Transport = version === "0.3" ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler;
      const response = await new Transport(guarded).handle(
        body,
        new ServerCallContext({ requestedVersion: version }),
      );
      if (faults.length > 0) throw faults[0];
      return Response.json(response, { headers });
    },
  };
}
