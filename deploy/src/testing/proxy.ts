import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export type RpcCall = { method: string; params: unknown[]; path: string; authorization: string | undefined };

/** A JSON-RPC answer, with the HTTP around it. `body` replaces the JSON altogether. */
export type RpcReply = {
  result?: unknown;
  error?: { code: number; message: string; data?: unknown };
  status?: number;
  headers?: Record<string, string>;
  body?: string;
};

/**
 * Decides what a call gets: a reply, `"drop"` to cut the connection, `"hang"` to never answer, or nothing
 * to pass it on. `forward` asks the real chain, so a fault can also alter or lose a true answer.
 */
export type Fault = (call: RpcCall, forward: () => Promise<RpcReply>) => Outcome | Promise<Outcome>;
type Outcome = RpcReply | "drop" | "hang" | undefined;

export type RpcProxy = {
  url: string;
  /** Every call so far, in order. */
  calls: RpcCall[];
  /** Replaces the fault. With none, every call passes. */
  inject(fault?: Fault): void;
  stop(): Promise<void>;
};

/**
 * An RPC in front of a test's chain, which misbehaves on demand.
 *
 * @example
 * proxy.inject(({ method }) => (method === "eth_getLogs" ? { status: 429, body: "slow down" } : undefined));
 */
export async function startRpcProxy(rpcUrl: string): Promise<RpcProxy> {
  const calls: RpcCall[] = [];
  let fault: Fault | undefined;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const {
      id,
      method,
      params = [],
    } = (await json(request)) as { id: unknown; method: string; params?: unknown[] };
    const call = { method, params, path: request.url ?? "/", authorization: request.headers.authorization };
    calls.push(call);
    const type = { "content-type": "application/json" };
    const forward = async (): Promise<RpcReply> => {
      const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
      return (await fetch(rpcUrl, { method: "POST", headers: type, body })).json();
    };

    const outcome = (await fault?.(call, forward)) ?? (await forward());
    if (outcome === "hang") return;
    if (outcome === "drop") return void response.destroy();
    const { status = 200, headers, body, result, error } = outcome;
    response.writeHead(status, { ...(body === undefined && type), ...headers });
    response.end(body ?? JSON.stringify({ jsonrpc: "2.0", id, ...(error ? { error } : { result }) }));
  }

  const server = createServer((request, response) =>
    answer(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    inject(next) {
      fault = next;
    },
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
