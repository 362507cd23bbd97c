import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { main } from "../../src/main.ts";

export const root = fileURLToPath(new URL("../../../../", import.meta.url));

export function scratch() {
  const path = mkdtempSync(join(tmpdir(), "quorate-"));
  return { path, remove: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}

/** Starts the real command. `nodeFlags` go to Node itself. */
export function launch(home, args, nodeFlags = [], env = {}) {
  const child = spawn(process.execPath, [...nodeFlags, join(root, "bin/quorate.mjs"), ...args], {
    env: { ...process.env, QUORATE_HOME: home, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      seen[name] += chunk;
    });
  }
  // "close" waits for every process that holds the pipes, so it also proves that none was orphaned.
  const ended = once(child, "close").then(([code]) => ({ code, ...seen }));
  return {
    ended,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
    async prints(name, pattern) {
      while (!pattern.test(seen[name])) {
        const result = await Promise.race([once(child[name], "data"), ended]);
        if ("code" in result) throw new Error(`It ended first: ${result.stdout}${result.stderr}`);
      }
      return seen[name];
    },
  };
}

export async function startDev(home, { port = 0, nodeFlags = [] } = {}) {
  const dev = launch(home, ["dev", "--json", "--port", String(port)], nodeFlags);
  const about = JSON.parse(await dev.prints("stdout", /\n/));
  if (about.error) throw new Error(about.error.message);
  return { ...dev, about };
}

export function inChild(home, args) {
  const { ended, stop } = launch(home, args);
  // A command that hangs must not outlive its test.
  const timer = setTimeout(stop, 120_000, "SIGKILL");
  return ended.finally(() => clearTimeout(timer));
}

/** Spares the second that a process takes to load. The command must be one that ends by itself. */
export async function inThisProcess(home, args) {
  const seen = { stdout: "", stderr: "" };
  const streamOf = (name) => ({ write: (text) => (seen[name] += text) });
  const terminal = { stdout: streamOf("stdout"), stderr: streamOf("stderr") };
  await main(args.includes("--home") ? args : ["--home", home, ...args], terminal);
  return { code: terminal.exitCode ?? 0, ...seen };
}

/** Ways to run a command on `home`: as it is, for its JSON, or for the error that it must give. */
export function commandsOn(home, start = inThisProcess) {
  const run = (...args) => start(home, args);
  async function parsed(args, expectedCode) {
    const { code, stdout, stderr } = await run(...args, "--json");
    if (code !== expectedCode)
      throw new Error(`quorate ${args.join(" ")} exited ${code}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }
  return {
    run,
    json: (...args) => parsed(args, 0),
    failure: async (...args) => (await parsed(args, 1)).error,
  };
}
