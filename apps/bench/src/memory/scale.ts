import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "@quorate/host";
import { type Embedder, openSearch } from "@quorate/memory";
import { createHistory } from "./history.ts";
import { DEFAULT_THRESHOLD } from "./recall.ts";

/** By the clock, and by this thread's time on a core, which other work on the machine changes less. */
export type Times = { p50Ms: number; p95Ms: number; cpuP50Ms: number; cpuP95Ms: number };

export type ScaleReport = {
  interactions: number;
  /** With the write to disk. */
  indexOne: Times;
  lexical: Times;
  /** With a vector for every span. It leaves out the model's own time, which no history changes. */
  withVectors: Times;
  storeMegabytes: number;
};

const AGENT = 1;
const SAMPLES = 200;
const BATCH = 1_000;
const DIMENSIONS = 384;

/** A real model would take an hour over the history. A scan costs the same whatever its vectors mean. */
const noise: Embedder = {
  name: "noise",
  embed: async (texts) => texts.map(() => new Float32Array(DIMENSIONS).map(() => Math.random() - 0.5)),
};

/** Times `find` over a made-up history of `interactions`, in a store on disk. */
export async function measureScale(interactions: number): Promise<ScaleReport> {
  await using cleanUp = new AsyncDisposableStack();
  const folder = cleanUp.adopt(mkdtempSync(join(tmpdir(), "quorate-bench-")), (it) =>
    rmSync(it, { recursive: true }),
  );
  const path = join(folder, "search.db");
  const database = cleanUp.adopt(openDatabase(path), (it) => it.destroy());
  const lexical = await openSearch({ database });
  const history = createHistory();

  const singly = Math.min(SAMPLES, interactions);
  let seq = 0;
  while (seq < interactions - singly) {
    const length = Math.min(BATCH, interactions - singly - seq);
    await lexical.add(AGENT, Array.from({ length }, () => history.interaction(++seq)).flat(), seq);
  }
  const indexOne = await time(singly, () => lexical.add(AGENT, history.interaction(++seq), seq));

  const query = { fromSeq: 1, toSeq: seq, genesis: [], threshold: DEFAULT_THRESHOLD, limit: 10 };
  const byWords = await time(SAMPLES, () => lexical.find(AGENT, { ...query, text: history.question() }));
  const hybrid = cleanUp.adopt(await openSearch({ database, embedder: noise }), (it) => it.close());
  await hybrid.embedded();
  const withVectors = await time(SAMPLES, () => hybrid.find(AGENT, { ...query, text: history.question() }));
  const storeMegabytes = Math.round(statSync(path).size / 1e6);
  return { interactions, indexOne, lexical: byWords, withVectors, storeMegabytes };
}

async function time(count: number, task: () => Promise<unknown>): Promise<Times> {
  const [clock, cpu]: [number[], number[]] = [[], []];
  while (clock.length < count) {
    const [start, used] = [performance.now(), process.threadCpuUsage()];
    await task();
    const { user, system } = process.threadCpuUsage(used);
    clock.push(performance.now() - start);
    cpu.push((user + system) / 1_000);
  }
  const at = (times: number[], share: number): number =>
    Number(times.toSorted((a, b) => a - b)[Math.ceil(share * count) - 1]?.toFixed(1));
  return { p50Ms: at(clock, 0.5), p95Ms: at(clock, 0.95), cpuP50Ms: at(cpu, 0.5), cpuP95Ms: at(cpu, 0.95) };
}
