import { type Person, RPC_PATH, type Site, siteRoute } from "@quorate/console/api";
import type { Connection } from "@quorate/sdk";
import type { Address } from "viem";
import { answer, type Call, respond } from "./calls.ts";
import { createPage } from "./page.ts";
import { createRpcProxy } from "./rpc.ts";

export type ConsoleOptions = {
  connection: Connection;
  tokens: Record<string, Address>;
  /** The committees whose members the page may call. */
  committees: readonly number[];
  /** The local network's alone: its people, and the calls that act as them. */
  local?: { people: Person[]; calls: Call[] };
};

/** Answers the requests that are the console's, and gives `undefined` for any other. */
export type ConsoleRoutes = (request: Request) => Promise<Response> | undefined;

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/**
 * A site whose name was pointed at this machine still sends its own name as the host, and any other page
 * sends its own origin. No script can set either header.
 */
function isFromLocalPage({ headers }: Request): boolean {
  const own = URL.parse(`http://${headers.get("host")}`);
  return own !== null && LOOPBACK.includes(own.hostname) && headers.get("origin") === own.origin;
}

export function createConsole({ connection, tokens, committees, local }: ConsoleOptions): ConsoleRoutes {
  const { deployment } = connection;
  const site: Site = {
    version: 1,
    deployment,
    tokens,
    committees: [...committees],
    people: local?.people ?? [],
  };
  const page = createPage(connection, committees);
  const calls: Call[] = [
    answer(siteRoute, async () => site),
    { path: RPC_PATH, run: createRpcProxy(connection) },
    ...(local?.calls ?? []),
  ];

  return (request) => {
    const { pathname } = new URL(request.url);
    if (request.method === "GET") return page(pathname, request.headers);
    const call = request.method === "POST" && calls.find(({ path }) => path === pathname);
    return call ? respond(request, call, { isAllowed: !local || isFromLocalPage(request) }) : undefined;
  };
}
