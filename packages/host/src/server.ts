import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { QuorateError } from "@quorate/protocol";
import type { Routes } from "./routes.ts";

export type Server = {
  url: string;
  /** Sets what answers. A node needs its URL before it can be made, so until then every call gets 503. */
  serve(routes: Routes): void;
  /** Stops listening and hangs up on calls in progress. Safe to call twice. */
  close(): Promise<void>;
};

const starting: Routes = () =>
  Response.json(
    { error: { code: "unavailable", message: "The node is starting. Try again." } },
    { status: 503 },
  );

/** Listens on loopback unless told otherwise. Port 0 takes a free one. */
export async function listen({ port, host = "127.0.0.1" }: { port: number; host?: string }): Promise<Server> {
  let routes = starting;
  const server = createServer(
    getRequestListener((request) => routes(request), { overrideGlobalObjects: false }),
  );
  server.keepAliveTimeout = 65_000;
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EADDRINUSE") throw cause;
    const message = `Port ${port} is in use. Stop what is using it, or choose another with --port.`;
    throw new QuorateError("port_in_use", message, { cause });
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    serve(next) {
      routes = next;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
