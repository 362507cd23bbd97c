import { type ConsoleInfo, type Person, RPC_PATH, siteRoute } from "@quorate/console/api";
import type { Connection } from "@quorate/sdk";
import type { Hono } from "hono";
import type { Address } from "viem";
import { answer, type Call, respond } from "./calls.ts";
import { createPage } from "./page.ts";
import { createRpcProxy } from "./rpc.ts";
import { tryRunCall } from "./try-run.ts";

export type ConsoleOptions = {
  connection: Connection;
  tokens: Record<string, Address>;
  /** The committees whose members the page may call. */
  committees: readonly number[];
  /** The local network's alone: its people, and the calls that act as them. */
  local?: { people: Person[]; calls: Call[] };
};

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/**
 * A site whose name was pointed at this machine still sends its own name as the host, and any other page
 * sends its own origin. No script can set either header.
 */
function isFromLocalPage({ headers }: Request): boolean {
  const own = URL.parse(`http://${headers.get("host")}`);
  return own !== null && LOOPBACK.includes(own.hostname) && headers.get("origin") === own.origin;
}

export function createConsole({ connection, tokens, committees, local }: ConsoleOptions): Hono {
  const { deployment } = connection;
  const site: ConsoleInfo = {
    version: 1,
    deployment,
    tokens,
    committees: [...committees],
    people: local?.people ?? [],
  };
  const app = createPage(connection, committees);
  const calls: Call[] = [
    answer(siteRoute, async () => site),
    { path: RPC_PATH, run: createRpcProxy(connection) },
    tryRunCall(connection),
    ...(local?.calls ?? []),
  ];

  for (const call of calls)
    app.post(call.path, ({ req }) =>
      respond(req.raw, call, { isAllowed: !local || isFromLocalPage(req.raw) }),
    );
  return app;
}
