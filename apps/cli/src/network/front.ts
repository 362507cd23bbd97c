import type { Routes } from "@quorate/host";
import { type Deployment, describeError, schema } from "@quorate/protocol";
import { z } from "zod";
import type { ConsoleRoutes } from "../console/index.ts";

// The local network's own address. The source server and the chat routes behind it ask for a token, and the
// console answers only its own page. Nothing else holds any authority.

const SYNC_PATH = "/v1/local/sync";
const SYNC_TIMEOUT_MS = 30_000;

const Synced = z.object({ startBlockHash: schema.hash });

export function createFront(network: {
  deployment: Deployment;
  /** What `GET /` shows to anything but a browser. */
  about: object;
  sync(): Promise<unknown>;
  sources: Routes;
  chat: Routes;
  console: ConsoleRoutes;
}): (request: Request) => Promise<Response> {
  const fail = (status: number, code: string, message: string): Response =>
    Response.json({ error: { code, message } }, { status });

  return async (request) => {
    const page = network.console(request);
    if (page) return page;
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === "GET /") return Response.json(network.about);
    if (route.startsWith("POST /v1/sources/")) return network.sources(request);
    if (/^\w+ \/v1\/(chat|models)\b/.test(route)) return network.chat(request);
    if (route !== `POST ${SYNC_PATH}`)
      return fail(404, "not_found", "There is no such route. Check the URL.");
    return network.sync().then(
      () => Response.json({ startBlockHash: network.deployment.startBlockHash }),
      (error) => fail(503, "unavailable", describeError(error)),
    );
  };
}

/** Has the nodes look at the latest block. False if what listens at `url` is not this deployment's network. */
export async function syncLocalNetwork(url: string, deployment: Deployment): Promise<boolean> {
  const signal = AbortSignal.timeout(SYNC_TIMEOUT_MS);
  const answer = await fetch(url + SYNC_PATH, { method: "POST", redirect: "error", signal })
    .then((response) => response.json())
    .catch(() => undefined);
  return Synced.safeParse(answer).data?.startBlockHash === deployment.startBlockHash;
}
