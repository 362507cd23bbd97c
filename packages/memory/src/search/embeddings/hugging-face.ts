import { fork } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type { Embedder } from "./embedder.ts";
import type { HuggingFaceModel, Order, Reply } from "./hugging-face-process.ts";

export const DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";

type Runner = { send(order: Order): void; replies: EventEmitter; ended: AbortSignal };

/**
 * A sentence-embedding model with ONNX weights, in a child process. Nothing is loaded or downloaded until the
 * first text, and the child keeps this process alive only while someone waits for it.
 */
export function huggingFaceEmbedder(source: HuggingFaceModel): Embedder {
  let runner: Runner | undefined;
  let orders = 0;
  return {
    name: source.model,
    async embed(texts, signal) {
      signal?.throwIfAborted();
      if (!runner || runner.ended.aborted) runner = startRunner();
      const stop = AbortSignal.any(signal ? [runner.ended, signal] : [runner.ended]);
      const alive = setInterval(() => {}, 60_000);
      try {
        const id = ++orders;
        runner.send({ id, source, texts });
        const [reply] = (await once(runner.replies, String(id), { signal: stop })) as [Reply];
        if ("reason" in reply) throw new Error(reply.reason);
        return reply.vectors;
      } catch (error) {
        throw stop.aborted ? stop.reason : error;
      } finally {
        clearInterval(alive);
      }
    },
  };
}

function startRunner(): Runner {
  const child = fork(new URL("./hugging-face-process.ts", import.meta.url), {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const replies = new EventEmitter().setMaxListeners(0);
  const ending = new AbortController();
  child.on("message", (reply: Reply) => replies.emit(String(reply.id), reply));
  child.on("error", (error) => ending.abort(error));
  child.on("exit", (code, signal) => ending.abort(new Error(`its process ended with ${signal ?? code}`)));
  child.unref();
  child.channel?.unref();
  return { send: (order) => void child.send(order), replies, ended: ending.signal };
}
