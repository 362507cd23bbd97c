import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { noAction } from "@quorate/protocol";
import { pad, toEventSelector, zeroAddress } from "viem";
import { afterAll, expect, test } from "vitest";
import { createChainClient, simulateAction } from "../src/index.ts";
import { runSimulation } from "../src/internal.ts";
import { createWorld, someone } from "./simulate-world.ts";

const world = await createWorld(await startTestChain());
const proxy = await startRpcProxy(world.rpcUrl);
afterAll(() => Promise.all([proxy.stop(), world.stop()]));

const { deployment } = world.connection;
const connection = {
  deployment,
  client: createChainClient({ rpcUrl: proxy.url, chainId: deployment.chainId }),
};
const subject = await world.subject(await world.fundedAgent(), { target: someone(), value: 5n });
const best = await simulateAction(world.connection, subject);

const refusal = (code, message, status) => ({ error: { code, message }, status });

test.each([
  refusal(-32601, "the method eth_simulateV1 does not exist/is not available"),
  refusal(-32600, "Unsupported method: eth_simulateV1", 400),
  refusal(-32000, "Method not allowed"),
  { status: 403, body: "Forbidden" },
])("traces when eth_simulateV1 gets %j", async (reply) => {
  proxy.inject(({ method }) => (method === "eth_simulateV1" ? reply : undefined));
  expect(await runSimulation(connection, subject)).toMatchObject({ method: "trace", simulation: best });
});

test("gives the balances and says what it could not see when it can neither simulate nor trace", async () => {
  proxy.inject(({ method }) =>
    /simulate|trace/.test(method) ? refusal(-32601, "Method not found") : undefined,
  );
  expect(await simulateAction(connection, subject)).toEqual({
    ...best,
    movements: [],
    unseen: ["who receives ETH and tokens", "NFT movements", "approvals granted", "events"],
  });
});

test("does not take a tracer that drops logs for an action that has none", async () => {
  proxy.inject(async ({ method }, forward) => {
    if (method === "eth_simulateV1") return refusal(-32601, "Method not found");
    return JSON.parse(JSON.stringify(await forward(), (key, value) => (key === "logs" ? undefined : value)));
  });
  expect((await simulateAction(connection, subject)).unseen).toContain("events");
});

test("notices a simulator that leaves out ETH", async () => {
  proxy.inject(async ({ method }, forward) => {
    if (method !== "eth_simulateV1") return undefined;
    const reply = await forward();
    const [result] = reply.result[0].calls;
    result.logs = result.logs.filter(({ address }) => !/^0xe{40}$/i.test(address));
    return reply;
  });
  expect((await simulateAction(connection, subject)).unseen).toEqual(["some of the ETH that moves"]);
});

test.each([
  refusal(-32000, "missing trie node 0a1b (path ) state 0x0a1b is not available"),
  refusal(-32602, "header not found"),
  refusal(-32603, "internal error"),
  { status: 502, body: "Bad Gateway" },
])("throws on %j, and tries no other method or block", async (reply) => {
  proxy.inject(({ method }) => (method === "eth_simulateV1" ? reply : undefined));
  const before = proxy.calls.length;
  await expect(simulateAction(connection, subject)).rejects.toMatchObject({ code: "unavailable" });
  // A block that the RPC lacks is asked for again.
  const asked = new Map(proxy.calls.slice(before).map((call) => [JSON.stringify(call), call.method]));
  expect([...asked.values()].filter((it) => it !== "eth_getCode")).toEqual(["eth_simulateV1"]);
});

test("refuses to guess when the RPC ignores state overrides", async () => {
  proxy.inject(({ method }) => {
    if (method === "eth_getCode") return undefined;
    return method === "eth_call" ? refusal(3, "execution reverted") : refusal(-32601, "Method not found");
  });
  await expect(simulateAction(connection, subject)).rejects.toThrow("takes state overrides");
});

test("asks nothing of the RPC for a proposal with no action", async () => {
  const before = proxy.calls.length;
  expect((await simulateAction(connection, { ...subject, action: noAction })).outcome).toBe("no-action");
  expect(proxy.calls).toHaveLength(before);
});

test.each([
  ["beside", (log, own) => [log, own]],
  ["in place of", (_log, own) => [own]],
])("counts ETH once when EIP-7708's logs come %s the simulator's", async (_how, logsFor) => {
  proxy.inject(async ({ method }, forward) => {
    if (method !== "eth_simulateV1") return undefined;
    const reply = await forward();
    const [result] = reply.result[0].calls;
    const address = `0x${"f".repeat(39)}e`;
    result.logs = result.logs.flatMap((log) =>
      /^0xe{40}$/i.test(log.address) ? logsFor(log, { ...log, address }) : log,
    );
    return reply;
  });
  expect(await simulateAction(connection, subject)).toEqual(best);
});

test.each([
  [
    "Polygon",
    "0x0000000000000000000000000000000000001010",
    "0xe6497e3ee548a3372136af2fcb0696db31fc6cf20260707645068bd3fe97f3c4",
  ],
  [
    "the ZK Stack",
    "0x000000000000000000000000000000000000800a",
    toEventSelector("Transfer(address,address,uint256)"),
  ],
])(
  "a native transfer that %s also logs is one payment, in the chain's own coin",
  async (name, address, event) => {
    const parties = [...(name === "Polygon" ? [address] : []), subject.agent.account, subject.action.target];
    const topics = [event, ...parties.map((it) => pad(it).toLowerCase())];
    proxy.inject(async ({ method }, forward) => {
      const reply = await forward();
      if (method === "eth_simulateV1")
        reply.result[0].calls[0].logs.push({ address, topics, data: pad("0x05") });
      return reply;
    });
    const polygon = { ...connection, deployment: { ...deployment, chainId: 137 } };
    expect(await simulateAction(polygon, subject)).toEqual({
      ...best,
      tokens: [{ asset: zeroAddress, symbol: "POL", decimals: 18 }],
    });
  },
);
