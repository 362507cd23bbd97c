import { once } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Embedder } from "./embedder.ts";
import type { HuggingFaceModel, Order, Reply } from "./hugging-face-worker.ts";

export const DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";

/**
 * A sentence-embedding model with ONNX weights, on a thread of this process. Nothing is loaded or downloaded
 * until the first text, and the thread keeps the process alive only while someone waits for it.
 */
export function huggingFaceEmbedder(source: HuggingFaceModel): Embedder {
  let thread: { worker: Worker; ended: AbortSignal } | undefined;

  function start(): NonNullable<typeof thread> {
    // biome-ignore lint/style/noProcessEnv: ONNX Runtime has no other switch for this.
    process.env.ORT_DISABLE_TELEMETRY = "1";
    const worker = new Worker(new URL("./hugging-face-worker.ts", import.meta.url), { workerData: source });
    const ending = new AbortController();
    worker.on("error", (error) => ending.abort(error));
    worker.on("exit", () => ending.abort(new Error("its thread ended")));
    worker.unref();
    return { worker, ended: ending.signal };
  }

  return {
    name: source.model,
    async embed(texts, signal) {
      if (!thread || thread.ended.aborted) thread = start();
      const { worker, ended } = thread;
      const stop = AbortSignal.any(signal ? [ended, signal] : [ended]);
      const { port1: replyTo, port2 } = new MessageChannel();
      // A port would not keep the process alive long enough to hear why its thread ended.
      const alive = setInterval(() => {}, 60_000);
      try {
        worker.postMessage({ texts, replyTo } satisfies Order, [replyTo]);
        const [reply] = (await once(port2, "message", { signal: stop })) as [Reply];
        if ("reason" in reply) throw new Error(reply.reason);
        return reply.vectors;
      } catch (error) {
        throw stop.aborted ? stop.reason : error;
      } finally {
        clearInterval(alive);
        port2.close();
      }
    },
  };
}
