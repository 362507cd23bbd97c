import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { SourceTable } from "@quorate/protocol";
import { type Extracted, extract, type File, isPlainText } from "./formats/extract.ts";

const TIME_LIMIT_MS = 20_000;
const HEAP_LIMIT_MB = 512;
const IDLE_MS = 30_000;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** What a file says, or `undefined` if it is damaged, locked, past a limit or has no words. */
export function contentOf(file: File): Promise<Extracted | undefined> {
  if (isPlainText(file.name)) return extract(file);
  return inTurn(() => extractApart<Extracted>(file, "text"));
}

/** A file's rows or why it has none, or `undefined` if it is past a limit. */
export function tableOf(file: File): Promise<SourceTable | undefined> {
  return inTurn(() => extractApart<SourceTable>(file, "table"));
}

function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result;
  return result;
}

/** Files come from strangers, so they are parsed one at a time in a thread that can be ended. */
async function extractApart<Result>(file: File, as: "text" | "table"): Promise<Result | undefined> {
  clearTimeout(idle);
  try {
    worker ??= new Worker(new URL("./worker.ts", import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
    }).on("error", endWorker);
    worker.postMessage({ file, as });
    const [extracted] = await once(worker, "message", { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    worker?.unref();
    idle = setTimeout(endWorker, IDLE_MS).unref();
    return extracted;
  } catch {
    endWorker();
    return undefined;
  }
}

function endWorker(): void {
  void worker
    ?.off("error", endWorker)
    .on("error", () => {})
    .terminate();
  worker = undefined;
}
