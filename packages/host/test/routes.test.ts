import { accessTypedData, defineRoute, formatAccessToken, QuorateError, schema } from "@quorate/protocol";
import { verifyTypedData } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { createAuthenticator, createLogger, createRoutes, handle, listen } from "../src/index.ts";
import { createRateLimit } from "../src/limits.ts";

const [node, otherNode, caller] = [0, 1, 2].map(() => privateKeyToAccount(generatePrivateKey()));
const deployment = { chainId: 1, contracts: { Committees: node.address } };
const logged = [];
const route = defineRoute("double", { amount: schema.uint256 }, z.object({}));

const server = await listen({ port: 0 });
afterAll(server.close);
const double = handle(route, async ({ amount }, call) => {
  if (amount === 1n) throw new QuorateError("forbidden", "Not one.");
  if (amount === 2n) throw new Error("failed at https://rpc.example/SECRET");
  return { amount: amount * 2n, caller: call.caller };
});
const log = createLogger("info", { write: (line) => logged.push(line) });
const routes = createRoutes([double], {
  log,
  authenticate: createAuthenticator({
    deployment,
    node: node.address,
    isSignedBy: (address, typedData, signature) => verifyTypedData({ address, ...typedData, signature }),
  }),
});

server.serve(routes);

async function token({ signer = caller, to = node, seconds = 60 } = {}) {
  const claim = { caller: caller.address, expires: Math.floor(Date.now() / 1_000) + seconds };
  const signature = await signer.signTypedData(accessTypedData(deployment, { ...claim, node: to.address }));
  return formatAccessToken({ ...claim, signature });
}

async function post(body, authorization) {
  const headers = { authorization: authorization ?? (await token()) };
  const response = await fetch(server.url + route.path, { method: "POST", headers, body });
  return [response.status, await response.json()];
}

test("a route is told who is calling, and speaks amounts as strings", async () => {
  expect(await post('{"amount":"21"}')).toEqual([200, { amount: "42", caller: caller.address }]);
});

test.each([
  ["is missing", async () => ""],
  ["was signed by someone else", () => token({ signer: otherNode })],
  ["was made for another node", () => token({ to: otherNode })],
  ["has expired", () => token({ seconds: -1 })],
  ["lasts over an hour", () => token({ seconds: 7_200 })],
])("a call is refused when its token %s", async (_, make) => {
  expect(await post('{"amount":"21"}', await make())).toMatchObject([
    401,
    { error: { code: "unauthenticated" } },
  ]);
});

test.each([
  ["{", 400, /not JSON/],
  ['{"amount":"-1"}', 400, /at amount/],
  ['{"amount":"1"}', 403, /Not one/],
])("the body %s gets %i and its cause", async (body, status, cause) => {
  expect(await post(body)).toEqual([
    status,
    { error: { code: expect.any(String), message: expect.stringMatching(cause) } },
  ]);
});

test("an unexpected error reaches the log without its secret, and the caller without its text", async () => {
  const [status, body] = await post('{"amount":"2"}');
  expect([status, JSON.stringify(body)]).toEqual([500, expect.not.stringContaining("rpc.example")]);
  expect(logged.join()).toContain("rpc.example");
  expect(logged.join()).not.toContain("SECRET");
});

test.each([
  ["nests too deeply", `{"amount":"21","extra":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, /128 levels/],
  ["is too large", `{"amount":"21"${" ".repeat(2 ** 24)}}`, /16 MiB/],
])("a call that %s is refused with the limit, and the next is answered", async (_, body, limit) => {
  const headers = { authorization: await token() };
  const response = await routes(new Request(server.url + route.path, { method: "POST", headers, body }));
  expect([response.status, (await response.json()).error.message]).toEqual([
    413,
    expect.stringMatching(limit),
  ]);
  expect((await post('{"amount":"21"}'))[0]).toBe(200);
});

test("a caller past its rate is refused at once, and others are not", async () => {
  const limited = createRoutes([double], {
    log,
    authenticate: async (header) => header,
    rate: { burst: 2, perSecond: 0 },
  });
  const statuses = [];
  for (const authorization of ["ann", "ann", "ann", "bob"]) {
    const init = { method: "POST", headers: { authorization }, body: '{"amount":"21"}' };
    statuses.push((await limited(new Request(server.url + route.path, init))).status);
  }
  expect(statuses).toEqual([200, 200, 429, 200]);
});

test("a rate refills with time, up to its burst", () => {
  let now = 0;
  const fits = createRateLimit({ burst: 2, perSecond: 1 }, () => now);
  const at = (ms) => {
    now = ms;
    return fits("ann");
  };
  expect([0, 0, 0, 999, 1_001, 60_000, 60_000, 60_000].map(at)).toEqual([
    true,
    true,
    false,
    false,
    true,
    true,
    true,
    false,
  ]);
});

test("a port in use is named", async () => {
  await expect(listen({ port: Number(new URL(server.url).port) })).rejects.toMatchObject({
    code: "port_in_use",
  });
});
