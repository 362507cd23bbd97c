import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { QuorateError, randomHash } from "@quorate/protocol";
import { getAddress } from "viem";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  createHealth,
  createLogger,
  createMetrics,
  listen,
  openDailyCap,
  openDatabase,
  runChecks,
  shakeHands,
  withHandshake,
} from "../src/index.ts";

describe("a daily cap", () => {
  test("survives a restart, and starts again at midnight UTC", async () => {
    const folder = mkdtempSync(join(tmpdir(), "quorate-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    let time = Date.parse("2030-01-01T23:59:59Z");
    const terms = { name: "tokens", limit: 100, now: () => time };

    const before = await openDatabase(join(folder, "store.sqlite"));
    expect(await (await openDailyCap(before, terms)).take(70)).toBe("2030-01-01");
    await before.destroy();

    const after = await openDatabase(join(folder, "store.sqlite"));
    onTestFinished(() => after.destroy());
    const cap = await openDailyCap(after, terms);
    expect(await cap.take(31)).toBeUndefined();
    expect(await cap.today()).toEqual({ day: "2030-01-01", used: 70, isReached: true });
    time += 1_000;
    await cap.add(-70, "2030-01-01");
    expect(await cap.today()).toEqual({ day: "2030-01-02", used: 0, isReached: false });
    expect(await cap.take(100)).toBe("2030-01-02");
  });

  test("gives the last of the day to one taker alone", async () => {
    const cap = await openDailyCap(await openDatabase(":memory:"), { name: "gas", limit: 100 });
    const days = await Promise.all(Array.from({ length: 10 }, () => cap.take(30)));
    expect(days.filter(Boolean)).toHaveLength(3);
    expect((await cap.today()).used).toBe(90);
  });
});

describe("health", () => {
  const failing = (error) => () => Promise.reject(error);

  test("is as bad as its worst check, and shows no URL's key", async () => {
    const low = {
      name: "gas",
      severity: "warning",
      run: failing(new QuorateError("insufficient_funds", "Low.")),
    };
    const rpc = { name: "rpc", run: failing(new Error("cannot reach https://rpc.example/v3/secret")) };
    const silent = { name: "store", run: () => new Promise(() => {}) };
    expect((await runChecks([low, { name: "a", run: async () => "Fine." }], 30_000)).status).toBe("warning");
    expect((await runChecks([silent], 1)).status).toBe("failed");

    const response = await createHealth({ checks: [low, rpc], log: createLogger("silent") }).respond();
    expect(response.status).toBe(503);
    expect(await response.text()).not.toContain("secret");
  });

  test("logs trouble once, and its end once, and callers share a look", async () => {
    const lines = [];
    let looks = 0;
    const run = async () => (++looks <= 2 ? Promise.reject(new Error("down")) : "Up.");
    const log = createLogger("info", { write: (line) => lines.push(JSON.parse(line).msg) });
    const health = createHealth({ checks: [{ name: "rpc", run }], log });
    await Promise.all([health.report(), health.report()]);
    expect(looks).toBe(1);
    await vi.waitFor(async () => expect((await health.report()).status).toBe("ok"), { timeout: 30_000 });
    expect(lines).toEqual(["health check is failing: rpc", "health check passes again: rpc"]);
  });
});

test("paths that strangers make up share one label in the metrics", async () => {
  const metrics = createMetrics();
  const routes = metrics.measure(
    ({ url }) => new Response("", { status: url.endsWith("/v1/real") ? 200 : 404 }),
  );
  for (const path of ["v1/real", "one", "two"]) await routes(new Request(`http://node.invalid/${path}`));
  const counts = (await (await metrics.respond()).text()).match(/^quorate_call_seconds_count.*/gm);
  expect(counts).toEqual([
    'quorate_call_seconds_count{route="/v1/real",status="200"} 1',
    'quorate_call_seconds_count{route="other",status="404"} 2',
  ]);
});

describe("the handshake", () => {
  const newAddress = () => getAddress(randomHash().slice(0, 42));
  const account = newAddress();
  const deployment = { chainId: 1, startBlockHash: randomHash(), contracts: { AgentRegistry: newAddress() } };
  const routes = withHandshake(() => Response.json({}), { release: "1.2.3", node: account, deployment });

  async function serve(answer) {
    const server = await listen({ port: 0 });
    onTestFinished(server.close);
    server.serve(answer);
    return { account, endpoint: server.url };
  }
  const saying = (changes) => async (request) =>
    Response.json({ ...(await (await routes(request)).json()), ...changes });

  test("passes with a later release that still speaks this protocol", async () => {
    const member = await serve(saying({ release: "2.0.0", protocols: [1, 2], news: true }));
    expect((await shakeHands(member, deployment)).release).toBe("2.0.0");
  });

  test.each([
    [{ protocols: [2] }, "unsupported_version"],
    [{ startBlockHash: randomHash() }, "wrong_chain"],
    [{ node: newAddress() }, "not_found"],
    [{ release: "\u001b[2J" }, "not_found"],
    [{ padding: "x".repeat(10_000) }, "not_found"],
  ])("fails on a mismatch: %#", async (changes, code) => {
    await expect(shakeHands(await serve(saying(changes)), deployment)).rejects.toMatchObject({ code });
  });

  test("tells a caller of another protocol that one side must upgrade", async () => {
    const response = await routes(new Request("http://node.invalid/v2/jobs/pull", { method: "POST" }));
    expect((await response.json()).error.code).toBe("unsupported_version");
  });
});
