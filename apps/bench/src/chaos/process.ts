import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createLocks } from "@quorate/host";
import { QuorateError, sleep, stringify } from "@quorate/protocol";
import type { ProcessSpec } from "./node.ts";

export type NodeProcess = {
  /** Where it listens, while it does. */
  url(): string | undefined;
  start(): Promise<void>;
  /** Sends SIGKILL, and starts it again after `ms`. */
  interrupt(ms: number): Promise<void>;
  stop(): Promise<void>;
};

const ENTRY = fileURLToPath(new URL("node.ts", import.meta.url));

/** A node that meets an RPC error as it starts gives up, and whatever supervises it tries again. */
const STARTS = 10;

/** Keeps a node running, as a service manager would. `onCrash` hears of each end that nobody asked for. */
export function superviseNode(options: {
  spec: ProcessSpec;
  specFile: string;
  logFile: string;
  onCrash(): void;
}): NodeProcess {
  const { spec, specFile, logFile, onCrash } = options;
  writeFileSync(specFile, stringify(spec), { mode: 0o600 });
  const inTurn = createLocks<"process">();
  let running: { child: ChildProcess; exited: Promise<unknown>; url?: string } | undefined;
  let isStopped = false;

  async function launch(): Promise<void> {
    for (let starts = 0; starts < STARTS; starts++) {
      if (running || isStopped) return;
      const log = openSync(logFile, "a");
      const child = spawn(process.execPath, ["--no-warnings", ENTRY, specFile], {
        env: { NODE_COMPILE_CACHE: join(tmpdir(), "node-compile-cache"), ...process.env },
        stdio: ["ignore", log, log, "ipc"],
      });
      closeSync(log);
      const own = { child, exited: once(child, "exit") };
      running = own;
      const [ready] = await Promise.race([once(child, "message"), own.exited.then(() => [])]);
      if (ready) {
        Object.assign(own, ready);
        void own.exited.then(() => (running === own ? recover() : undefined));
        return;
      }
      running = undefined;
      await sleep(250);
    }
    throw new QuorateError("internal", `A ${spec.role} did not start in ${STARTS} tries. See ${logFile}.`);
  }

  async function recover(): Promise<void> {
    running = undefined;
    onCrash();
    // The crash has been counted, and so will whatever a node that stays down loses.
    await inTurn("process", launch).catch(() => {});
  }

  async function kill(): Promise<void> {
    const { child, exited } = running ?? {};
    running = undefined;
    child?.kill("SIGKILL");
    await exited;
  }

  return {
    url: () => running?.url,
    start: () => inTurn("process", launch),
    interrupt: (ms) =>
      inTurn("process", async () => {
        await kill();
        await sleep(ms);
        await launch();
      }),
    stop() {
      isStopped = true;
      return kill();
    },
  };
}
