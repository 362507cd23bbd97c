import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startProxy } from "../../src/browser/proxy.ts";
import { serveSite } from "../../src/browser/testing.ts";
import { createGuard } from "../../src/guard.ts";

/** A site that `listed.test` and `other.test` both resolve to. */
async function setUp({ scheme = "http", allowed = ["127.0.0.1"], maxBytes } = {}) {
  const site = await serveSite({ "/": "Hello", "/large": "x".repeat(1_000_000) });
  const [refusals, lookedUp] = [[], []];
  const proxy = await startProxy({
    hosts: [`${scheme}://listed.test:${site.port}`],
    guard: createGuard({ allowed, resolve: async (name) => (lookedUp.push(name) ? ["127.0.0.1"] : []) }),
    onRefusal: (reason) => refusals.push(reason),
    maxBytes,
  });
  onTestFinished(() => Promise.all([proxy.close(), site.close()]));

  const send = (options, event) => once(request(proxy.url, { agent: false, ...options }).end(), event);
  return {
    site,
    refusals,
    lookedUp,
    get: async (name, path = "/") =>
      text((await send({ path: `http://${name}:${site.port}${path}` }, "response"))[0]),
    async tunnel(name, port = site.port) {
      const [{ statusCode }, socket] = await send({ method: "CONNECT", path: `${name}:${port}` }, "connect");
      if (statusCode !== 200) return socket.destroy() && statusCode;
      socket.write("GET / HTTP/1.0\r\n\r\n");
      return text(socket);
    },
  };
}

test("a listed host is reached, directly and through a tunnel", async () => {
  const { get, tunnel, refusals } = await setUp();
  expect([await get("listed.test"), await tunnel("listed.test")]).toEqual([
    "Hello",
    expect.stringMatching(/Hello$/),
  ]);
  expect(refusals).toEqual([]);
});

test("another name, or another port, is refused before it is looked up", async () => {
  const { get, tunnel, lookedUp, site } = await setUp();
  const other = await serveSite();
  onTestFinished(other.close);
  await expect(get("other.test")).rejects.toThrow();
  expect([await tunnel("other.test"), await tunnel("listed.test", other.port)]).toEqual([403, 403]);
  expect([lookedUp, site.requests, other.requests]).toEqual([[], [], []]);
});

test("a host that is listed for HTTPS gets no plain request", async () => {
  const { get, site } = await setUp({ scheme: "https" });
  await expect(get("listed.test")).rejects.toThrow();
  expect(site.requests).toEqual([]);
});

test("a listed name with a private address is refused unless the operator allows it", async () => {
  const { get, tunnel, refusals, site } = await setUp({ allowed: [] });
  await expect(get("listed.test")).rejects.toThrow();
  expect(await tunnel("listed.test")).toBe(403);
  expect(refusals).toEqual(Array(2).fill(expect.stringContaining("no public address")));
  expect(site.requests).toEqual([]);
});

test("a session that loads too much goes offline", async () => {
  const { get, refusals } = await setUp({ maxBytes: 1_000 });
  await expect(get("listed.test", "/large")).rejects.toThrow();
  await expect(get("listed.test")).rejects.toThrow();
  expect(refusals).toEqual([expect.stringContaining("loaded too much")]);
});
