import { once } from "node:events";
import { Worker } from "node:worker_threads";

const TIME_LIMIT_MS = 20_000;
const HEAP_LIMIT_MB = 256;

/** The text of a PDF. Invoices come from strangers, so the parser runs in a thread that can be ended. */
export async function textOfPdf(bytes: Uint8Array): Promise<string> {
  const worker = new Worker(new URL("./pdf-worker.ts", import.meta.url), {
    workerData: new Uint8Array(bytes),
    resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB },
  });
  try {
    const [text] = await once(worker, "message", { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    return text;
  } finally {
    await worker.on("error", () => {}).terminate();
  }
}
