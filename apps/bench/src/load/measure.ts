import { execFileSync } from "node:child_process";
import { availableParallelism, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { LocalNetwork } from "@quorate/devnet";
import { builtinLobes, type Lobe } from "@quorate/executor";
import { ask, createNodeClient, sendTransaction } from "@quorate/sdk";
import { createAgent, median, placeOf, timed, utterance, withNetwork } from "../network.ts";

export type LoadReport = {
  latencyRatio: number;
  medianMs: number;
  perSecond: number;
  cpuMsEach: number;
  rateRatio: number;
  memoryRatio: number;
  idleCpu: number;
  details: Record<string, number>;
};

const MODEL_MS = 1_000;
const SESSIONS = 32;
const IDLE_MS = 20_000;

const think = (): Promise<string> => sleep(MODEL_MS, "An answer that took a second.");
const slowLobe: Lobe = async () => ({ text: await think() });

/** `interactions` is the size at which memory and the rate are measured, against those at a tenth of that. */
export function measureLoad({
  interactions,
  say,
}: {
  interactions: number;
  say(step: string): void;
}): Promise<LoadReport> {
  const lobes = () => (uri: string) => (uri === "bench:slow" ? slowLobe : builtinLobes(uri));
  const [loadBefore = 0] = loadavg();
  return withNetwork({ lobes }, async (network) => {
    say("Idling");
    const idleCpu = await measureIdle(network);
    say("Asking one at a time");
    const { medianMs, slowMs, baselineMs } = await measureLatency(network);
    say(`Asking ${interactions} times over ${SESSIONS} sessions`);
    const { early, late, ...rates } = await measureVolume(network, interactions);
    return {
      latencyRatio: slowMs / baselineMs,
      medianMs,
      ...rates,
      memoryRatio: late.residentMb / early.residentMb,
      idleCpu,
      details: {
        slowMs,
        baselineMs,
        interactions,
        earlyMb: early.residentMb,
        lateMb: late.residentMb,
        earlyHeapMb: early.heapMb,
        lateHeapMb: late.heapMb,
        cores: availableParallelism(),
        loadBefore,
      },
    };
  });
}

function ownCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1_000;
}

/** `ps` counts whole seconds on some systems, so a quiet chain can read as none. */
function chainCpuMs({ chainPid }: LocalNetwork): number {
  const time = execFileSync("ps", ["-o", "time=", "-p", String(chainPid)], { encoding: "utf8" });
  return (
    time
      .trim()
      .split(":")
      .reduce((seconds, part) => seconds * 60 + Number(part), 0) * 1_000
  );
}

async function measureIdle(network: LocalNetwork): Promise<number> {
  await createAgent(placeOf(network));
  await sleep(2_000);
  const cpuMs = (): number => chainCpuMs(network) + ownCpuMs();
  const before = cpuMs();
  await sleep(IDLE_MS);
  return (cpuMs() - before) / IDLE_MS;
}

async function measureLatency(
  network: LocalNetwork,
): Promise<Record<"medianMs" | "slowMs" | "baselineMs", number>> {
  const { connection, accounts } = network;
  const nodes = createNodeClient(connection.deployment, accounts.owner);
  const quick = await createAgent(placeOf(network));
  const slow = await createAgent(placeOf(network), { lobe: "bench:slow" });
  const asking = (agentId: number, index: number): Promise<number> =>
    timed(() => ask(connection, nodes, { agentId, text: utterance(index) }));

  // The same lobe with no verification, and one plain transaction, the cheapest there is.
  const baseline = async (): Promise<unknown> => {
    await think();
    const note = {
      to: accounts.alice.address,
      data: "0x" as const,
      value: 0n,
      description: "note an answer",
    };
    return sendTransaction(connection, accounts.owner, note);
  };

  const [quickMs, slowMs, baselineMs]: [number[], number[], number[]] = [[], [], []];
  for (let index = 0; index < 60; index++) quickMs.push(await asking(quick.agentId, index));
  for (let index = 0; index < 11; index++) {
    slowMs.push(await asking(slow.agentId, index));
    baselineMs.push(await timed(baseline));
  }
  return { medianMs: median(quickMs), slowMs: median(slowMs), baselineMs: median(baselineMs) };
}

type Memory = { residentMb: number; heapMb: number };

/** The nodes' memory once garbage is collected. The chain is another process, and is not counted. */
async function measureMemory(): Promise<Memory> {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  await sleep(1_000);
  const { rss, heapUsed } = process.memoryUsage();
  return { residentMb: rss / 2 ** 20, heapMb: heapUsed / 2 ** 20 };
}

async function measureVolume(
  network: LocalNetwork,
  interactions: number,
): Promise<Pick<LoadReport, "perSecond" | "cpuMsEach" | "rateRatio"> & { early: Memory; late: Memory }> {
  const { connection, accounts } = network;
  const nodes = createNodeClient(connection.deployment, accounts.owner);
  const { agentId } = await createAgent(placeOf(network));
  let asked = 0;
  const askUntil = (total: number): Promise<number> =>
    timed(() =>
      Promise.all(
        Array.from({ length: SESSIONS }, async (_, session) => {
          while (asked < total)
            await ask(connection, nodes, { agentId, text: utterance(asked++), session: `${session}` });
        }),
      ),
    );

  const cpuBefore = ownCpuMs();
  const tenth = Math.ceil(interactions / 10);
  const earlyMs = await askUntil(tenth);
  const early = await measureMemory();
  const lateMs = await askUntil(interactions);
  const cpuMsEach = (ownCpuMs() - cpuBefore) / interactions;
  const perSecond = (1_000 * interactions) / (earlyMs + lateMs);
  return {
    perSecond,
    cpuMsEach,
    rateRatio: perSecond / ((1_000 * tenth) / earlyMs),
    early,
    late: await measureMemory(),
  };
}
