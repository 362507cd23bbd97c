import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { QuorateError } from "@quorate/protocol";

/** A server in a process of its own, which cannot outlive this one. */
export type Tethered = {
  url: string;
  pid: number;
  /** Resolves once it has ended, for any reason. */
  exited: Promise<void>;
  stop(): Promise<void>;
};

// The kernel closes our end of the child's input however we die, SIGKILL included. A shell waits for that
// beside the server and then kills their process group, which holds nothing else. Being a group of its own,
// it also misses the terminal's Ctrl-C, so the chain is still there while the nodes shut down.
const WATCHDOG = 'exec 3<&0; (read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$0" "$@" 3<&-';

function spawnTethered(command: string, args: string[], cwd?: string): ChildProcessWithoutNullStreams {
  // On Windows, Node puts its children in a job that ends with it.
  if (process.platform === "win32") return spawn(command, args, { cwd });
  return spawn("/bin/sh", ["-c", WATCHDOG, command, ...args], { cwd, detached: true });
}

/** Starts a server, and resolves once it prints the loopback address that it listens on. */
export async function startTethered(server: {
  name: string;
  command: string;
  args: string[];
  cwd?: string;
  /** For a server that logs to standard error: the line there that has the address. */
  logLine?: RegExp;
}): Promise<Tethered> {
  const child = spawnTethered(server.command, server.args, server.cwd);
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr = `${stderr}${chunk}`.slice(0, 2_000);
  });
  const exited = new Promise<void>((resolve) => {
    child.once("close", () => resolve());
    child.once("error", (error) => {
      stderr ||= error.message;
      resolve();
    });
  });

  const lines = createInterface({ input: server.logLine ? child.stderr : child.stdout });
  const listening = new Promise<string>((resolve) => {
    lines.on("line", (line) => {
      const [address] = line.match(/127\.0\.0\.1:\d+/) ?? [];
      if (address && (server.logLine?.test(line) ?? true)) resolve(`http://${address}`);
    });
  });
  const url = await Promise.race([listening, exited]);
  lines.close();
  // It logs every call, and would block on a full pipe.
  child.stdout.resume();
  child.stderr.resume();
  if (!url || child.pid === undefined) {
    const reason = stderr.replace(/\s+/g, " ").trim().slice(0, 300) || "it gave no reason";
    throw new QuorateError(
      "unavailable",
      `${server.name} did not start (${reason}). Install the dependencies again.`,
    );
  }
  return {
    url,
    pid: child.pid,
    exited,
    stop() {
      child.kill("SIGKILL");
      return exited;
    },
  };
}
