import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterEach, expect, test, vi } from "vitest";
import { commandsOn, inChild, launch, root, scratch, startDev } from "./support/binary.ts";

const payee = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const cleanUps = [];
afterEach(async ({ task }) => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp(task.result.state === "fail");
});

function newHome() {
  const { path, remove } = scratch();
  const home = join(path, "home");
  const log = join(home, "dev.log");
  cleanUps.push((failed) => {
    if (failed && existsSync(log)) console.error(readFileSync(log, "utf8"));
    remove();
  });
  async function dev(options) {
    const running = await startDev(home, options);
    cleanUps.push(() => running.stop());
    return running;
  }
  return { home, dev, ...commandsOn(home, inChild) };
}

async function holdPort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  cleanUps.push(() => server.close());
  return server.address().port;
}

const isClosed = (url) => vi.waitFor(() => expect(fetch(url)).rejects.toThrow(), { timeout: 120_000 });

test("the tour runs on a new home, and dev resumes its chain and history after SIGTERM and SIGKILL", async () => {
  const { home, dev, run, json, failure } = newHome();
  const tour = await run("demo", "--port", "0");
  expect(tour.code).toBe(0);
  expect(tour.stderr).not.toMatch(/warning/i);
  expect(tour.stdout.match(/^\d\. /gm)).toHaveLength(9);
  expect(tour.stdout.split(/\s+/).length).toBeLessThan(400);
  expect(tour.stdout).toMatch(/Pay what is due\.\n.*0\.25 ETH.*: executed/);
  expect([...tour.stdout.matchAll(/^ +Decision ".+": (\S+)\./gm)].map(([, status]) => status)).toEqual([
    "executed",
    "rejected",
    "awaiting-human",
    "executed",
    "executed",
    "executed",
  ]);
  expect(await failure("agent", "list")).toMatchObject({
    code: "network_down",
    message: expect.stringContaining("quorate dev"),
  });

  const first = await dev();
  const told = await json("ask", "treasury-1", "The new lamp is green.");
  expect(told.seq).toBe(10);
  // Ctrl-C arrives twice.
  first.stop("SIGTERM");
  expect(await first.stop("SIGINT")).toMatchObject({ code: 0, stderr: "" });
  await isClosed(first.about.rpcUrl);

  const second = await dev();
  expect(second.about.contracts).toEqual(first.about.contracts);
  const payment = ["propose", "treasury-1", "--key", "lamp", "--send", "0.25 ETH", "--to", payee];
  const paid = await json(...payment);
  expect(paid.status).toBe("executed");
  await second.stop("SIGKILL");
  await isClosed(second.about.rpcUrl);

  await dev();
  expect(await json(...payment)).toMatchObject({
    status: "executed",
    repeated: true,
    txHashes: paid.txHashes,
  });
  expect(await json("ask", "treasury-1", "What colour is the new lamp?")).toMatchObject({
    seq: 12,
    response: expect.stringContaining("green"),
  });
  expect(await json("audit", "treasury-1")).toMatchObject({ ok: true, interactions: 12, unreachable: [] });

  // What the tour has a newcomer type next.
  const script = tour.stdout.split("in another terminal:")[1].replaceAll(/^ +\S+/gm, "bin/quorate.mjs");
  const env = { ...process.env, QUORATE_HOME: home };
  const { stdout } = await promisify(execFile)("sh", ["-ec", script], { cwd: root, env });
  expect(stdout).toMatch(/6\.76 ETH.*"invoice-45": executed.*INV-101/s);
});

test("a set-up that is killed half way starts again, and a launcher that is killed leaves no orphan", async () => {
  const { home, dev, json } = newHome();
  const interrupted = launch(home, ["dev", "--port", "0"]);
  await interrupted.prints("stderr", /committee's key/);
  await interrupted.stop("SIGKILL");
  expect(existsSync(join(home, "keys/owner.json"))).toBe(true);

  // This Node passes for an old one that has a later one installed, so the command goes through the launcher.
  const launched = await dev({
    nodeFlags: ["--import", new URL("./support/old-node.mjs", import.meta.url).href],
  });
  expect(await json("agent", "list")).toEqual([]);
  await launched.stop("SIGKILL");
  await isClosed(launched.about.url);
  await isClosed(launched.about.rpcUrl);
});

test("a port in use is refused in one line, before anything is set up", async () => {
  const { home, run } = newHome();
  const port = await holdPort();
  expect(await run("dev", "--port", String(port))).toEqual({
    code: 1,
    stdout: "",
    stderr: `Port ${port} is in use. Stop what is using it, or choose another with --port.\n`,
  });
  expect(existsSync(join(home, "keys"))).toBe(false);
});

test("keys in a home that has lost its settings are never thrown away", async () => {
  const { home, failure } = newHome();
  mkdirSync(join(home, "keys"), { recursive: true });
  writeFileSync(join(home, "keys/owner.json"), "{}");
  expect((await failure("dev", "--port", "0")).code).toBe("corrupt");
  expect(existsSync(join(home, "keys/owner.json"))).toBe(true);
});
