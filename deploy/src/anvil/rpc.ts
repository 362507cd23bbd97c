import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

export type Call = { id?: unknown; method: string; params?: unknown[] | undefined };
export type Reply = { result?: unknown; error?: { code: number; message: string } };

/** A JSON-RPC client for anvil. Every call of a local network passes through here, so it is plain `node:http`. */
export type Rpc = {
  /** Sends a body, and gives the answer unparsed. */
  post(body: string): Promise<string>;
  send(call: Call): Promise<Reply>;
  /** The result of a call that must succeed. */
  call<Result>(method: string, ...params: unknown[]): Promise<Result>;
};

export function createRpc(url: string): Rpc {
  const options = {
    method: "POST",
    agent: new Agent({ keepAlive: true }),
    headers: { "content-type": "application/json" },
  };
  const post = (body: string): Promise<string> =>
    new Promise((resolve, reject) => {
      request(url, options, (response) => resolve(text(response)))
        .on("error", reject)
        .end(body);
    });
  const send = async (call: Call): Promise<Reply> =>
    JSON.parse(await post(JSON.stringify({ jsonrpc: "2.0", id: 0, ...call })));
  return {
    post,
    send,
    async call<Result>(method: string, ...params: unknown[]) {
      const { result, error } = await send({ method, params });
      if (error) throw new Error(`${method} failed: ${error.message}`);
      return result as Result;
    },
  };
}
