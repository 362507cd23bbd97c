import { notariesFor, randomHash } from "@quorate/protocol";
import { describe, expect, test } from "vitest";
import { holdsSecret, withoutCookies } from "../src/tls/transcript.ts";
import { parseResponse } from "../src/web/http.ts";
import { createWebAccess } from "../src/web/index.ts";
import { local, nodeFor, serve } from "./web-support.ts";

const api = await serve("api.test", (_request, response) => response.end());
const modern = await serve("api.test", (_request, response) => response.end(), { minVersion: "TLSv1.3" });
const siteOf = ({ host }, fields) => ({ host, verification: "zktls", maxBytes: 512, ...fields });

describe("a notary's session", () => {
  const witness = (server, settings, signal = new AbortController().signal) =>
    createWebAccess({ ...local, ...settings }).witness({ site: siteOf(server), sentBytes: 128 }, signal);
  async function endOf(session) {
    for (;;) {
      const reply = await session.receive(10_000);
      if (!reply.frames) return session.ended.then(() => reply);
    }
  }

  test("is refused for a private address, an untrusted certificate, or a host with no TLS 1.2", async () => {
    expect(await witness(api, { allowAddresses: [] })).toEqual({ failure: "address_refused" });
    expect(await witness(api, { certificateAuthorities: [] })).toEqual({ failure: "bad_certificate" });
    expect(await witness(modern)).toEqual({ failure: "unsupported_tls" });
  });

  test("checks the address again when its bridge dials", async () => {
    const answers = [["127.0.0.1"], []];
    const session = await witness(api, { resolve: async () => answers.shift() });
    session.send([{ channel: "server", data: "AAAA" }]);
    expect(await endOf(session)).toEqual({ failure: "address_refused" });
  });

  test("bridges no more than a session needs", async () => {
    const session = await witness(api);
    session.send([{ channel: "server", data: Buffer.alloc(40_000).toString("base64") }]);
    expect(await endOf(session)).toEqual({ failure: "too_large" });
  });

  test("that hangs is killed at its time limit", async () => {
    expect(await endOf(await witness(api, { sessionSeconds: 0.2 }))).toEqual({ failure: "timeout" });
  });

  test("ends with its node", async () => {
    const stop = new AbortController();
    const session = await witness(api, {}, stop.signal);
    stop.abort();
    expect(await endOf(session)).toEqual({ failure: "proof_failed" });
  });
});

describe("a secret", () => {
  const value = "s3cret/va+lue=0123456789";

  test.each([
    ["another host", { host: "other.test" }, "prices"],
    ["another header", { header: "x-api-key" }, "prices"],
    ["another name", {}, "constructor"],
  ])("is not sent for %s", async (_what, change, secret) => {
    const prices = { host: api.host, header: "authorization", prefix: "", value, ...change };
    const { read } = nodeFor([siteOf(api, { secret })], { secrets: { prices } });
    expect(await read(`https://${api.host}/`)).toMatch(/^no_secret/);
  });

  test("is found in a response however it is commonly spelled", () => {
    const inBase64 = ["", "a", "Bearer: "].map((before) =>
      Buffer.from(`${before}${value}"}`).toString("base64"),
    );
    const echoes = [value, value.replace("/", "\\/"), encodeURIComponent(value), ...inBase64];
    expect(echoes.filter((echo) => !holdsSecret(`{"you":"${echo}"}`, value))).toEqual([]);
    expect(holdsSecret('{"price":"s3cret"}', value)).toBe(false);
  });

  test("that a cookie stands for is struck out of the head, and the body is kept", () => {
    const response = (a, b) =>
      `HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 200 OK\r\nSet-Cookie:${a}\r\nset-cookie:${b}\r\n\r\n\r\nset-cookie: é`;
    expect(String(withoutCookies(Buffer.from(response(" a=1", " b=22"))))).toBe(response("****", "*****"));
  });
});

test.each([
  ["a stated length", "content-length: 4\r\n\r\n3141", "3141"],
  ["chunks", "transfer-encoding: chunked\r\n\r\n2\r\n31\r\n2\r\n41\r\n0\r\n\r\n", "3141"],
  ["too few bytes", "content-length: 4\r\n\r\n31", undefined],
  ["no last chunk", "transfer-encoding: chunked\r\n\r\n2\r\n31\r\n", undefined],
  ["no length", "\r\n31", undefined],
  ["two lengths", "content-length: 2\r\ncontent-length: 4\r\n\r\n3141", undefined],
  ["half a head", "content-le", undefined],
])("a recorded response with %s is read only if it is whole", async (_what, rest, body) => {
  const response = await parseResponse(
    Buffer.from(`HTTP/1.1 200 OK\r\n${rest}`),
    new URL("https://api.test"),
  );
  expect(response?.body.toString()).toBe(body);
});

test("a second response never stands for the first", async () => {
  const reply = (body) => `HTTP/1.1 200 OK\r\ncontent-length: 1\r\n\r\n${body}`;
  const response = await parseResponse(Buffer.from(reply(1) + reply(2)), new URL("https://api.test"));
  expect(response?.body.toString()).not.toBe("2");
});

describe("the draw of notaries", () => {
  const members = ["m1", "m2", "m3", "m4", "m5"];
  const executors = ["e1", "e2", "e3"];
  const requestIds = Array.from({ length: 100 }, (_, index) => `0x${String(index).padStart(64, "0")}`);
  const draw = (requestId, executor, more) =>
    notariesFor({ requestId, members, executors, executor, count: 1, ...more });

  test("gives each executor its own, and each member its turn", () => {
    for (const id of requestIds) expect(new Set(executors.flatMap((it) => draw(id, it))).size).toBe(3);
    expect(new Set(requestIds.flatMap((id) => draw(id, "e1"))).size).toBe(5);
  });

  test("never makes an executor its own notary", () => {
    const id = randomHash();
    expect(draw(id, "m1", { executors: ["m1"], count: 5 }).toSorted()).toEqual(members.slice(1));
    expect(draw(id, "m1", { executors: ["m1"], members: ["m1"] })).toEqual([]);
  });
});
