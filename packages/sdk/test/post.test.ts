import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "vitest";
import { post as inNode } from "../src/post.node.ts";
import { post as anywhere } from "../src/post.ts";

const visited = [];
const server = createServer(async (request, response) => {
  visited.push(request.url);
  const body = await text(request);
  if (request.url === "/hang") return void response.write("{");
  if (request.url === "/moved") return void response.writeHead(307, { location: "/elsewhere" }).end();
  if (request.url === "/switch") {
    return void response.writeHead(101, { connection: "upgrade", upgrade: "other" }).end();
  }
  if (request.url === "/cut") return void response.write("{", () => response.destroy());
  response.writeHead(429, { "retry-after": "3" }).end(`${request.headers.authorization} ${body}`);
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close().closeAllConnections());

describe.each([
  ["Node's", inNode],
  ["any runtime's", anywhere],
])("%s post", (_, post) => {
  const send = (path, options) =>
    post(`http://127.0.0.1:${server.address().port}${path}`, {
      headers: { authorization: "key" },
      body: "",
      maxBytes: 2 ** 20,
      ...options,
    });

  test("gives the status, headers and text, with characters that straddle chunks", async () => {
    const body = "€".repeat(100_000);
    const { status, header, text } = await send("/", { body });
    expect([status, header("retry-after"), header("absent")]).toEqual([429, "3", undefined]);
    expect(text).toBe(`key ${body}`);
  });

  test("refuses an answer that is too long, one that is cut off, another protocol, and a redirect", async () => {
    await expect(send("/", { body: "12345", maxBytes: 8 })).rejects.toThrow("too long");
    await expect(send("/cut")).rejects.toThrow();
    await expect(send("/switch")).rejects.toThrow();
    await expect(send("/moved")).rejects.toThrow();
    expect(visited).not.toContain("/elsewhere");
  });

  test("ends with the signal's reason, before the call or in the middle of its answer", async () => {
    await expect(send("/never", { signal: AbortSignal.abort("early") })).rejects.toBe("early");
    await expect(send("/hang", { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect(visited).not.toContain("/never");
  });
});
