import { once } from "node:events";
import { Agent, createServer, type IncomingMessage, request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export type Message = { path: string; authorization: string | undefined; body: string };
export type Answer = { status: number; body: string };

/** Sends a message on to `url`. It throws if nothing answers there. */
export type Forward = (url: string, message: Message) => Promise<Answer>;

/** What a message gets. Throwing cuts the caller's connection. */
export type Carry = (message: Message, forward: Forward) => Promise<Answer>;

export type Link = { url: string; close(): Promise<void> };

/** An HTTP hop on loopback. Every message of a run passes through one, so it is plain `node:http`. */
export async function openLink(carry: Carry): Promise<Link> {
  const agent = new Agent({ keepAlive: true });
  const type = { "content-type": "application/json" };

  const server = createServer(async (incoming, response) => {
    // A caller that hangs up, or is killed, must be seen to do so by whoever holds its call.
    const gone = new AbortController();
    response.once("close", () => response.writableEnded || gone.abort());
    const forward: Forward = async (url, { path, authorization, body }) => {
      const headers = { ...type, ...(authorization && { authorization }) };
      const answer = await new Promise<IncomingMessage>((resolve, reject) => {
        request(url + path, { method: "POST", agent, headers, signal: gone.signal }, resolve)
          .on("error", reject)
          .end(body);
      });
      return { status: answer.statusCode ?? 502, body: await text(answer) };
    };
    try {
      const { url: path = "/", headers } = incoming;
      const message = { path, authorization: headers.authorization, body: await text(incoming) };
      const { status, body } = await carry(message, forward);
      response.writeHead(status, type).end(body);
    } catch {
      response.destroy();
    }
  });
  server.keepAliveTimeout = 65_000;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
        agent.destroy();
      }),
  };
}
