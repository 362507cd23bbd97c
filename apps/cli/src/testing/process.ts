import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../../../../bin/quorate.mjs", import.meta.url));

/** A long run's log is kept only from this far back. */
const KEPT_CHARACTERS = 1_000_000;

export type Running<Result> = {
  /** The command's JSON. It rejects with the command's error, or if the process ends first. */
  result: Promise<Result>;
  /** The exit code, or null after a signal that it did not handle. */
  exited: Promise<number | null>;
  /** What it has written to standard error. */
  log(): string;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
};

/** Runs the real command on a home, in a process that ends when this one does. */
export function spawnQuorate<Result>(
  home: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv = {},
): Running<Result> {
  const child = spawn(process.execPath, [BIN, ...args, "--home", home, "--json"], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  let [stdout, stderr] = ["", ""];
  const exited = once(child, "close").then(([code]) => code as number | null);
  const result = new Promise<Result>((resolve, reject) => {
    child.stderr?.setEncoding("utf8").on("data", (chunk) => {
      stderr = (stderr + chunk).slice(-KEPT_CHARACTERS);
    });
    child.stdout?.setEncoding("utf8").on("data", (chunk) => {
      stdout += chunk;
      if (!stdout.includes("\n")) return;
      const value = JSON.parse(stdout.slice(0, stdout.indexOf("\n")));
      if (value.error) reject(Object.assign(new Error(value.error.message), value.error));
      else resolve(value);
    });
    exited.then((code) => reject(new Error(`quorate ${args[0]} ended with ${code}: ${stderr}`)), reject);
  });
  return {
    result,
    exited,
    log: () => stderr,
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
