// One party to one TLSNotary session. It has a process to itself, since it takes a gigabyte and can hang.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import type { Frame, Transcript } from "@quorate/protocol";
import type { LoggingConfig, ProverConfig, VerifierConfig, VerifierOutput } from "tlsn-wasm";
import { installScope, installSockets } from "./platform.ts";

const MAX_THREADS = 4;

export type Ranges = Transcript["sent"]["revealed"];

export type Part = { sentBytes: number; receivedBytes: number; build: string | undefined } & (
  | { role: "verifier" }
  | { role: "prover"; serverName: string; uri: string; headers: Record<string, string> }
);

export type Order = { start: Part } | { frame: Frame } | { reveal: { sent: Ranges; recv: Ranges } };

export type Report =
  | { frame: Frame }
  /** The prover has its response, and waits to be told what to reveal. */
  | { exchanged: { sent: number[]; recv: number[] } }
  | { verified: VerifierOutput }
  | { error: string };

const report = (message: Report): void => void process.send?.(message);
const fail = (error: unknown): void => report({ error: String(error) });
const reveal = Promise.withResolvers<{ sent: Ranges; recv: Ranges }>();

installScope();
const deliver = installSockets((frame) => report({ frame }));

async function play(part: Part): Promise<void> {
  const { default: init, initialize, Prover, Verifier } = await import("tlsn-wasm");
  const build = part.build ?? new URL(import.meta.resolve("tlsn-wasm/tlsn_wasm_bg.wasm"));
  await init({ module_or_path: await readFile(build) });
  await initialize({ level: "Error" } as LoggingConfig, Math.min(availableParallelism(), MAX_THREADS));
  const limits = { max_sent_data: part.sentBytes, max_recv_data: part.receivedBytes };

  if (part.role === "verifier") {
    const verifier = new Verifier(limits as VerifierConfig);
    await verifier.connect("mpc");
    return report({ verified: await verifier.verify() });
  }
  // A cause is logged before it is thrown, and so arrives before the notary's vaguer report of a hang-up.
  console.error = (...words) => fail(words.join(" "));
  const prover = new Prover({ ...limits, server_name: part.serverName, network: "Latency" } as ProverConfig);
  await prover.setup("mpc");
  const headers = new Map(
    Object.entries(part.headers).map(([name, value]) => [name, [...Buffer.from(value)]]),
  );
  await prover.send_request("server", { method: "GET", uri: part.uri, headers, body: undefined });
  report({ exchanged: prover.transcript() });
  await prover.reveal({ ...(await reveal.promise), server_identity: true });
}

process.on("message", (order: Order) => {
  if ("frame" in order) deliver(order.frame);
  else if ("reveal" in order) reveal.resolve(order.reveal);
  else play(order.start).catch(fail);
});
process.on("uncaughtException", fail);
// The channel closes however the node ends. A plain exit would wait for threads that are still computing.
const die = (): void => void process.kill(process.pid, "SIGKILL");
process.on("disconnect", die);
if (!process.connected) die();
