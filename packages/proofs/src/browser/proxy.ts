// The browser's only way out. It resolves no name and opens no connection itself, so whatever a page does
// (a frame, a redirect, a worker, a WebSocket) comes here.
import { once, setMaxListeners } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { isQuorateError } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import type { Guard } from "../guard.ts";

export type Proxy = { url: string; close(): Promise<void> };

const MAX_BYTES = 128 * 2 ** 20;
const MAX_CONNECTIONS = 256;

const portOf = (url: URL): number => Number(url.port || (url.protocol === "https:" ? 443 : 80));

export async function startProxy(options: {
  /** Origins. */
  hosts: readonly string[];
  guard: Guard;
  onRefusal(reason: string): void;
  /** How much the hosts may send in all. */
  maxBytes?: number;
}): Promise<Proxy> {
  const { hosts, guard, onRefusal, maxBytes = MAX_BYTES } = options;
  const listed = hosts.map((origin) => new URL(origin));
  const stopped = new AbortController();
  setMaxListeners(0, stopped.signal);
  let bytes = 0;

  function count({ length }: Buffer): void {
    bytes += length;
    if (bytes <= maxBytes || stopped.signal.aborted) return;
    onRefusal("The session has loaded too much, and is now offline.");
    stopped.abort();
  }

  async function dial(asked: string, host: URL | undefined): Promise<Socket | undefined> {
    const name = quote(clip(asked, 120));
    if (!host) return void onRefusal(`A request to ${name} was refused: it is not a listed host.`);
    try {
      return await guard.connect(host.hostname, portOf(host), stopped.signal);
    } catch (error) {
      if (stopped.signal.aborted) return undefined;
      const why = isQuorateError(error, "forbidden")
        ? "was refused: it has no public address"
        : "did not connect";
      return void onRefusal(`A request to ${name} ${why}.`);
    }
  }

  /** HTTPS and WebSockets. Chromium checks the certificate itself. */
  async function tunnel({ url: asked = "" }: IncomingMessage, client: Duplex, head: Buffer): Promise<void> {
    const host = listed.find((it) => `${it.hostname}:${portOf(it)}` === asked);
    const upstream = await dial(asked, host);
    if (!upstream) return void client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    upstream.write(head);
    pipeline(client, upstream, client, () => {});
    upstream.on("data", count);
  }

  /** A refusal drops the connection, so that it cannot pass for the host's answer. */
  async function forward(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const url = URL.parse(incoming.url ?? "");
    const host = listed.find((it) => it.protocol === "http:" && it.origin === url?.origin);
    const upstream = await dial(url?.origin ?? "", host);
    if (!url || !upstream) return void outgoing.destroy();

    const { "proxy-connection": _, ...headers } = incoming.headers;
    const forwarded = request({
      createConnection: () => upstream,
      method: incoming.method,
      path: `${url.pathname}${url.search}`,
      headers: { ...headers, host: url.host, connection: "close" },
    });
    forwarded.on("error", () => outgoing.destroy());
    outgoing.on("close", () => upstream.destroy());
    pipeline(incoming, forwarded, () => {});
    const [answer] = (await once(forwarded, "response")) as [IncomingMessage];
    pipeline(answer, outgoing.writeHead(answer.statusCode ?? 502, answer.rawHeaders), () => {});
    answer.on("data", count);
  }

  const clients = new Set<Socket>();
  const server = createServer((incoming, outgoing) =>
    forward(incoming, outgoing).catch(() => outgoing.destroy()),
  )
    .on("connect", (incoming, client, head) => tunnel(incoming, client, head).catch(() => client.destroy()))
    .on("connection", (client) => {
      clients.add(client.on("error", () => {}).on("close", () => clients.delete(client)));
    });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      stopped.abort();
      const closed = new Promise((resolve) => server.close(resolve));
      for (const client of clients) client.destroy();
      await closed;
    },
  };
}
