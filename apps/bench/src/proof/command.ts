import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { LocalNetwork } from "@quorate/devnet";
import { createAuthority, serveHttps } from "@quorate/proofs/testing";
import { NotarizedSite, parse, randomHash, type Site, stringify, toolCallsOf } from "@quorate/protocol";
import { ask, createNodeClient } from "@quorate/sdk";
import { createAgent, placeOf, withNetwork } from "../network.ts";

/** The server's headers fit in this. */
const HEAD_BYTES = 200;
/** Far above the defaults, so that a busy machine is measured and not cut off. */
const PATIENCE_SECONDS = 600;

type Row = {
  verification: string;
  bytes: number;
  seconds: number;
  sessionCpuSeconds: number;
  evidenceBytes: number;
  load: number;
};

/** Times a whole request, from asking to landing, with one executor and an API on loopback. */
export async function runProof(options: { bytes: string; json?: boolean }): Promise<string> {
  const sizes = options.bytes
    .split(",")
    .map((it) => parse(NotarizedSite.shape.maxBytes.unwrap(), Number(it), "--bytes"));
  using cleanUp = new DisposableStack();
  const folder = cleanUp.adopt(mkdtempSync(join(tmpdir(), "quorate-bench-")), (it) =>
    rmSync(it, { recursive: true }),
  );
  const authority = await createAuthority();
  const api = await serveHttps(await authority.issue("localhost"), ({ url = "" }, response) => {
    response.end('{"price":3141.59}'.padEnd(Number(url.split("/").at(-1)) - HEAD_BYTES));
  });
  cleanUp.defer(api.close);

  const host = `localhost:${api.port}`;
  const web = {
    secrets: { key: { host, header: "authorization", prefix: "Bearer ", value: randomHash().slice(2, 42) } },
    allowAddresses: ["127.0.0.1"],
    certificateAuthorities: [authority.certificate],
    tlsnBuild: authority.writeTlsnBuild(folder),
    sessionSeconds: PATIENCE_SECONDS,
  };
  const settings = { jobTimeoutMs: PATIENCE_SECONDS * 1_000, maxPinAgeSeconds: PATIENCE_SECONDS };
  const rows = await withNetwork({ web, settings }, async (network) => {
    const rows = [await measure(network, { host, verification: "refetch" }, sizes[0] ?? 0)];
    for (const maxBytes of sizes) {
      console.error(`Proving ${maxBytes} bytes…`);
      rows.push(await measure(network, { host, verification: "zktls", secret: "key", maxBytes }, maxBytes));
    }
    return rows;
  });

  const cores = availableParallelism();
  if (options.json) return JSON.stringify({ cores, rows }, null, 2);
  const describe = ({ verification, bytes, seconds, sessionCpuSeconds, evidenceBytes, load }: Row): string =>
    `${verification} of ${bytes} bytes: ${seconds} s, ${sessionCpuSeconds} s of CPU in sessions, ${evidenceBytes} bytes of evidence, load ${load} on ${cores} cores`;
  return rows.map(describe).join("\n");
}

/** What ended child processes have used, which depends little on the machine's load. Only Linux says. */
function childCpuSeconds(): number {
  if (!existsSync("/proc/self/stat")) return Number.NaN;
  const [user, system] = readFileSync("/proc/self/stat", "utf8")
    .replace(/^.*\) /s, "")
    .split(" ")
    .slice(13);
  return (Number(user) + Number(system)) / 100;
}

async function measure(network: LocalNetwork, site: Site, bytes: number): Promise<Row> {
  const { connection, owner, ...place } = placeOf(network);
  const on = { connection, owner, ...place, executors: place.executors.slice(0, 1) };
  const { agentId } = await createAgent(on, { tools: ["web"], web: [site] });
  const text = `fetch https://${site.host}/${bytes} at $.price`;

  const [start, cpuBefore] = [performance.now(), childCpuSeconds()];
  const nodes = createNodeClient(connection.deployment, owner);
  const { record, response } = await ask(connection, nodes, {
    agentId,
    text,
    deadlineSeconds: PATIENCE_SECONDS,
  });
  const seconds = Number(((performance.now() - start) / 1_000).toFixed(1));
  const [call] = toolCallsOf(record);
  if (!call?.observation.ok) throw new Error(`Nothing was read, so nothing was measured: ${response}`);
  const evidenceBytes = call.evidence ? stringify(call.evidence).length : 0;
  return {
    verification: site.verification,
    bytes,
    seconds,
    sessionCpuSeconds: Math.round(childCpuSeconds() - cpuBefore),
    evidenceBytes,
    load: Number(loadavg()[0]?.toFixed(1)),
  };
}
