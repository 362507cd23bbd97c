import { accessTypedData, defineRoute, done, formatAccessToken } from "@quorate/protocol";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  agentShare,
  askerShares,
  createAuthenticator,
  createLogger,
  createRoutes,
  handle,
  MIB,
  openDailyCap,
  openMeter,
  openUsageLog,
  readUsage,
} from "../src/index.ts";
import { openTestDatabase } from "../src/testing.ts";

const server = process.env.QUORATE_TEST_POSTGRES;

describe.each([["SQLite"], ...(server ? [["PostgreSQL", server]] : [])])("on %s", (_, url) => {
  async function open() {
    const database = await openTestDatabase(url);
    onTestFinished(() => database.destroy());
    return database;
  }

  test("usage is summed by agent from a day on, and a store with only the node's caps has none", async () => {
    const [committer, workers] = [await open(), await open()];
    await (await openDailyCap(workers, { name: "gas" })).add(5);
    expect(await readUsage([committer, workers])).toEqual([]);

    let time = Date.parse("2030-01-31T23:59:59Z");
    const [first, second] = [
      await openUsageLog(committer, () => time),
      await openUsageLog(workers, () => time),
    ];
    await first.add(7, { requests: 3 });
    await second.add(7, { requests: 2, tokens: 500 });
    await second.addGas(7, { nonce: "a", wei: 2n ** 70n });
    time += 1_000;
    await second.addGas(7, { nonce: "b", wei: 5n });
    await second.addGas(7, { nonce: "b", wei: 1n });
    expect(await readUsage([committer, workers])).toEqual([
      { agentId: 7, requests: 3, tokens: 500, gasWei: 2n ** 70n + 1n },
    ]);
    expect(await readUsage([workers], "2030-02-01")).toEqual([
      { agentId: 7, requests: 0, tokens: 0, gasWei: 1n },
    ]);
  });

  test("a share gives its last room to one taker, and names the agents that it has stopped", async () => {
    const meter = await openMeter(await open(), { name: "gas" });
    const shares = [agentShare({ node: 200 }, 7)];
    const [first, second] = await Promise.all([1, 2].map(() => meter.hold(shares, { least: 60 })));
    expect(second).toMatchObject({ isBusy: true });
    await meter.add(shares, 50);
    first.release();
    expect(await meter.hold(shares, { least: 60 })).toMatchObject({ isBusy: false });
    expect(await meter.stoppedAgents()).toEqual([7]);
    expect(await meter.hold(shares, { least: 50 })).toHaveProperty("release");
    expect(await meter.stoppedAgents()).toEqual([]);
  });
});

test.each([
  [{ node: 160 }, {}, [80]],
  [{ node: 160 }, { asker: "0xA" }, [80, 40]],
  [{ node: 160 }, { asker: "0xA", isStranger: true }, [80, 80, 40, 10]],
  [{ node: 160, agent: 8, agents: { 7: 40 }, asker: 2 }, { asker: "0xA", isStranger: true }, [40, 80, 20, 2]],
  [{ node: 160, strangers: 0 }, { asker: "0xA", isStranger: true }, [80, 80, 0, 0]],
])("under %j, %j of agent 7 has the shares %j", (caps, party, limits) => {
  const shares = [agentShare(caps, 7), ...askerShares(caps, { agentId: 7, ...party })];
  expect(shares.map(({ limit }) => limit)).toEqual(limits);
});

describe("a body", () => {
  const route = defineRoute("put", {}, done);
  function serve() {
    const routes = createRoutes([handle(route, async () => ({}))], {
      log: createLogger("silent"),
      authenticate: async (header) => header,
      bodies: {
        limitOf: () => ({ anyone: 4 * MIB, known: 16 * MIB }),
        isKnown: (caller) => caller === "member",
      },
    });
    return async (authorization, body) => {
      const init = { method: "POST", headers: { authorization }, body, duplex: "half" };
      return (await routes(new Request(`http://127.0.0.1${route.path}`, init))).status;
    };
  }
  const padded = (bytes) => `{${" ".repeat(bytes - 2)}}`;

  test("of no stated length is read only up to its limit", async () => {
    let sent = 0;
    const endless = new ReadableStream({
      pull: (stream) => stream.enqueue(new Uint8Array(MIB).fill(++sent)),
    });
    expect(await serve()("stranger", endless)).toBe(413);
    expect(sent).toBeLessThan(8);
  });

  test("that is large counts against all strangers together, and against nobody's ordinary call", async () => {
    const post = serve();
    const statuses = [];
    for (let key = 0; key < 8; key++) statuses.push(await post(`stranger ${key}`, padded(4 * MIB)));
    expect(statuses.slice(0, 4)).toEqual([200, 200, 200, 200]);
    expect(statuses).toContain(429);
    expect([await post("stranger", "{}"), await post("member", padded(15 * MIB))]).toEqual([200, 200]);
  });
});

test("a flood of new access tokens does not keep a known caller out, or let a forged one in", async () => {
  const [member, forger] = [0, 1].map(() => privateKeyToAccount(generatePrivateKey()));
  const deployment = { chainId: 1, contracts: { Committees: member.address } };
  const authenticate = createAuthenticator({
    deployment,
    node: member.address,
    isSignedBy: async () => true,
    isKnown: (caller) => caller === member.address,
  });
  const expires = Math.floor(Date.now() / 1_000) + 60;
  const claim = { caller: member.address, expires };
  const typedData = accessTypedData(deployment, { ...claim, node: member.address });
  const [own, forged] = await Promise.all(
    [member, forger].map(async (signer) =>
      formatAccessToken({ ...claim, signature: await signer.signTypedData(typedData) }),
    ),
  );
  const junk = Array.from({ length: 3_000 }, (_, index) =>
    formatAccessToken({
      caller: forger.address,
      expires,
      signature: `0x${index.toString(16).padStart(4, "0")}`,
    }),
  );
  vi.spyOn(performance, "now").mockReturnValue(performance.now());
  onTestFinished(() => vi.restoreAllMocks());
  const ended = await Promise.allSettled([...junk, own, forged].map((header) => authenticate(header)));
  expect(ended.slice(-3).map(({ status }) => status)).toEqual(["rejected", "fulfilled", "rejected"]);
});
