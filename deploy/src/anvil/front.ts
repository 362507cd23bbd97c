import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { memo, QuorateError, readJson } from "@quorate/protocol";
import { z } from "zod";
import { isWrite, type Recorder } from "./recorder.ts";
import type { Reply, Rpc } from "./rpc.ts";

const Call = z.object({
  id: z.unknown().optional(),
  method: z.string(),
  params: z
    .array(z.unknown())
    .nullish()
    .transform((it) => it ?? []),
});
const Body = z.union([Call, z.array(Call)]);

const INVALID = JSON.stringify({
  jsonrpc: "2.0",
  id: null,
  error: { code: -32600, message: "Invalid request" },
});

/** What nodes poll for, which is most of their calls. Only a write can change the answers. */
const POLLS = new Set(["eth_blockNumber []", "eth_chainId []", 'eth_getBlockByNumber ["latest",false]']);

export function portInUse(port: number): QuorateError {
  return new QuorateError(
    "port_in_use",
    `Port ${port} is in use. Stop what is using it, or choose another with --port.`,
  );
}

/** Stops CSRF and DNS rebinding: cross-origin JSON needs a preflight, and a rebound page sends its own Host. */
function isLocalClient({ headers }: IncomingMessage): boolean {
  return (
    /^application\/json/i.test(headers["content-type"] ?? "") &&
    /^(127\.0\.0\.1|localhost)(:|$)/.test(headers.host ?? "")
  );
}

/** The RPC that callers see. It gives no answer until every block that the answer could mention is on disk. */
export async function openFront(
  port: number,
  rpc: Rpc,
  recorder: Recorder,
): Promise<{ url: string; close(): void }> {
  /** By the last write that had begun when they were asked for. */
  const polled = new WeakMap<Promise<unknown>, Map<string, Promise<Reply>>>();

  async function poll(key: string, call: z.output<typeof Call>): Promise<Reply> {
    const written = recorder.settled();
    await written;
    const replies = memo(polled, written, () => new Map());
    return memo(replies, key, () => rpc.send({ ...call, id: 0 }));
  }

  async function answerOne(call: z.output<typeof Call>): Promise<string> {
    const envelope = { jsonrpc: "2.0", id: call.id ?? null };
    if (isWrite(call)) return JSON.stringify({ ...(await recorder.write({ ...call, id: 0 })), ...envelope });
    const key = `${call.method} ${JSON.stringify(call.params)}`;
    const reply = POLLS.has(key)
      ? JSON.stringify({ ...(await poll(key, call)), ...envelope })
      : await rpc.post(JSON.stringify({ ...call, ...envelope }));
    await recorder.settled();
    return reply;
  }

  async function answer(request: IncomingMessage): Promise<string> {
    const body = readJson(Body, await text(request));
    if (!body) return INVALID;
    if (!Array.isArray(body)) return answerOne(body);
    const replies: string[] = [];
    for (const call of body) replies.push(await answerOne(call));
    return `[${replies.join(",")}]`;
  }

  const server = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    if (!isLocalClient(request)) return void response.writeHead(403).end("Send JSON-RPC to 127.0.0.1.");
    answer(request).then(
      (reply) => response.writeHead(200, { "content-type": "application/json" }).end(reply),
      () => response.destroy(),
    );
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EADDRINUSE" ? portInUse(port) : error;
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
