import { fork } from "node:child_process";
import type { NotarizedSite } from "@quorate/protocol";
import type { WebSettings } from "../web/settings.ts";
import type { Order, Part, Report } from "./party-process.ts";

export type Party = {
  tell(order: Order): void;
  /** Resolves once the process is gone. */
  exited: Promise<void>;
};

export function receivedBytesOf({ maxBytes = 4_096 }: NotarizedSite): number {
  return maxBytes;
}

export function sessionMsOf({ sessionSeconds = 120 }: WebSettings): number {
  return Math.ceil(sessionSeconds * 1_000);
}

/** Starts a party's process, which abort kills. If it ends in any other way, that is reported as an error. */
export function startParty(part: Part, signal: AbortSignal, onReport: (report: Report) => void): Party {
  // It gets none of the node's variables, and what it prints could hold the secret.
  const child = fork(new URL("./party-process.ts", import.meta.url), {
    env: {},
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal,
    killSignal: "SIGKILL",
  });
  const hear = (report: Report): void => void (signal.aborted || onReport(report));
  const exited = new Promise<void>((resolve) => {
    child.on("exit", () => resolve());
    child.on("error", () => child.pid === undefined && resolve());
  });
  child.on("message", hear);
  void exited.then(() => hear({ error: "The process ended." }));

  const tell = (order: Order): void => void (child.connected && child.send(order, () => {}));
  tell({ start: part });
  return { tell, exited };
}
