import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { startTethered, type Tethered } from "../tether.ts";

function findHardhat(): string {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve("hardhat/package.json");
  return join(dirname(manifest), require(manifest).bin.hardhat);
}

/** Hardhat's node, with nothing deployed. It has Prague's rules, or Amsterdam's if asked. */
export function spawnHardhatNode({ amsterdam = false } = {}): Promise<Tethered> {
  return startTethered({
    name: "Hardhat's node",
    command: process.execPath,
    args: [
      findHardhat(),
      "node",
      "--hostname",
      "127.0.0.1",
      "--port",
      "0",
      "--network",
      amsterdam ? "amsterdam" : "node",
    ],
    cwd: import.meta.dirname,
  });
}

/** Runs a task of the shipped config. It sees only `variables`, so no real key or RPC can reach a test. */
export function runHardhat(
  args: readonly string[],
  variables: Record<string, string>,
): Promise<{ failed: boolean; stdout: string; stderr: string }> {
  // Under CI, Hardhat leaves its keystore shut.
  const env = { ...variables, CI: "true", HARDHAT_DISABLE_TELEMETRY: "true" };
  const cwd = join(import.meta.dirname, "../..");
  return new Promise((resolve) => {
    execFile(process.execPath, [findHardhat(), ...args], { cwd, env }, (error, stdout, stderr) =>
      resolve({ failed: error !== null, stdout, stderr }),
    );
  });
}
