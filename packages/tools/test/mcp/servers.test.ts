import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createToolServers, type ToolServers } from "../../src/index.ts";
import { here, referenceOverStdio, serversFor, startOwnServer, startReferenceOverHttp } from "./support.ts";

const occasion = { version: 1 };
const rate = { server: "own", tool: "rate" };
const saying = (text) => () => ({ content: [{ type: "text", text }] });

describe.each(["stdio", "HTTP"])("the reference server over %s", (transport) => {
  let http: Awaited<ReturnType<typeof startReferenceOverHttp>> | undefined;
  let servers: ToolServers;
  beforeAll(async () => {
    http = transport === "HTTP" ? await startReferenceOverHttp() : undefined;
    servers = createToolServers({ demo: http ? { url: http.url, seconds: 90 } : referenceOverStdio });
  });
  afterAll(async () => {
    await servers?.close();
    http?.stop();
  });

  test("answers calls that are made together", async () => {
    const sums = await Promise.all(
      [1, 2].map((a) => servers.call({ server: "demo", tool: "get-sum" }, { a, b: 2 }, occasion)),
    );
    expect(sums.map(({ content }) => content[0].text)).toEqual([
      "The sum of 1 and 2 is 3.",
      "The sum of 2 and 2 is 4.",
    ]);
  });

  test.each([
    ["toggle-simulated-logging", /does not declare itself read-only/],
    ["get-product", /has no tool "get-product"/],
  ])("is not asked to run %s", async (tool, message) => {
    await expect(servers.call({ server: "demo", tool }, {}, occasion)).rejects.toMatchObject({
      code: "refused",
      message: expect.stringMatching(message),
    });
  });
});

describe("a server that the node starts", () => {
  const stubborn = { command: process.execPath, args: [here("stubborn.mjs")], seconds: 90 };
  const about = async (servers) =>
    (await servers.call({ server: "own", tool: "about" }, {}, occasion)).structuredContent;
  const ends = (pid) =>
    vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 60_000 });

  test("gets only the variables that it was given, starts again after a crash, and ends on close", async () => {
    vi.stubEnv("NODES_OWN_KEY", "not for tools");
    onTestFinished(() => vi.unstubAllEnvs());
    const servers = serversFor({
      own: { ...stubborn, env: { REGION: "eu" }, secrets: { FX_KEY: "fx-secret" } },
    });
    const first = await about(servers);
    expect(first.variables).toEqual(expect.arrayContaining(["REGION", "FX_KEY", "PATH"]));
    expect(first.variables).not.toContain("NODES_OWN_KEY");

    process.kill(first.pid, "SIGKILL");
    await ends(first.pid);
    const { pid } = await about(servers);
    await servers.close();
    await ends(pid);
    await expect(about(servers)).rejects.toMatchObject({ code: "unavailable" });
  });

  test("ends when the node is killed", async () => {
    const script = `
      const { createToolServers } = await import(${JSON.stringify(new URL("../../src/mcp/servers.ts", import.meta.url))});
      const servers = createToolServers(${JSON.stringify({ own: stubborn })});
      console.log(String((await servers.call({ server: "own", tool: "about" }, {}, {})).structuredContent.pid));`;
    const node = spawn(process.execPath, ["--input-type=module", "-e", script], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void node.kill("SIGKILL"));
    const pid = Number(await once(node.stdout, "data"));
    expect(process.kill(pid, 0)).toBe(true);
    node.kill("SIGKILL");
    await ends(pid);
  });

  test("is unavailable if its command does not exist", async () => {
    const servers = serversFor({ own: { command: here("absent"), seconds: 90 } });
    await expect(servers.require(rate)).rejects.toThrow(/"own" failed, or could not be reached/);
  });
});

test("only the servers and tools that the operator lists are reached", async () => {
  const own = await startOwnServer(saying("1.08"));
  const servers = serversFor({ own: { url: own.url, tools: ["other"] } });
  await expect(servers.require(rate)).rejects.toThrow(/does not allow "rate"/);
  await expect(servers.require({ ...rate, server: "constructor" })).rejects.toThrow(/has no tool server/);
  expect(own.headers).toBeUndefined();
});

test("a tool that stops saying that it is read-only is no longer run", async () => {
  const own = await startOwnServer(vi.fn(saying("1.08")));
  const servers = serversFor({ own: { url: own.url } });
  await servers.call(rate, {}, occasion);
  own.annotations = {};
  await expect(servers.call(rate, {}, occasion)).rejects.toThrow(/read-only/);
  expect(own.answer).toHaveBeenCalledOnce();
});

test("a server gets its token, and a result that repeats the token is refused", async () => {
  const own = await startOwnServer(saying("The key fx-secret has expired."));
  const servers = serversFor({ own: { url: own.url, token: "fx-secret" } });
  const error = await servers.call(rate, {}, occasion).catch((error) => error);
  expect(own.headers.authorization).toBe("Bearer fx-secret");
  expect(error.message).toBe('"rate" of "own" gave back its server\'s secret. Use another tool.');
});

test.each([
  ["never answers", () => new Promise(() => {}), 1, /did not answer in 1 s/],
  ["answers with over 4 MiB", saying("a".repeat(5 * 2 ** 20)), 20, /"own"/],
])("a server that %s is unavailable", async (_, answer, seconds, message) => {
  const { url } = await startOwnServer(answer);
  await expect(serversFor({ own: { url, seconds } }).call(rate, {}, occasion)).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringMatching(message),
  });
});
