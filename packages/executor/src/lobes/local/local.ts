import { Worker } from "node:worker_threads";
import { createLocks } from "@quorate/host";
import { createCache, describeError, hashJson, memo, QuorateError } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { FinalError } from "../lobe.ts";
import { type Model, type Question, type Step, TooLong } from "../model/model.ts";
import { chatOf, contentOf } from "./chat.ts";
import type { Source } from "./locate.ts";
import type { Order, Outcome, Setup } from "./worker.ts";

/** Decoding is greedy, so executors that share a process can share the reply to one prompt. */
const KEPT_REPLIES = 16;
const EXIT_WAIT_MS = 30_000;

/** Weights are too large to hold twice, so a process has one thread for each model. */
const models = new Map<string, Promise<Model>>();

/** Loads a model on first use. A download goes on past `signal`, so that a later job finds it done. */
export function openLocalModel(uri: string, source: Source, signal: AbortSignal): Promise<Model> {
  const id = JSON.stringify(source);
  const model = memo(models, id, () => startModel(uri, source, () => models.delete(id)));
  return unlessAborted(model, signal);
}

async function startModel(uri: string, source: Source, onExit: () => void): Promise<Model> {
  // biome-ignore lint/style/noProcessEnv: it reads nothing, and ONNX Runtime has no other switch.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const [stop, busy] = [newFlag(0), newFlag(1)];
  const workerData: Setup = { source, stop, busy };
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { workerData });
  const interrupt = (): void => void Atomics.store(stop, 0, 1);
  // ONNX Runtime aborts the process if its thread is ended in the middle of a call.
  function letFinish(): void {
    interrupt();
    Atomics.wait(busy, 0, 1, EXIT_WAIT_MS);
  }
  process.on("exit", letFinish);

  let listener: ((outcome: Outcome) => void) | undefined;
  let crash: Outcome | undefined;
  worker.on("message", (outcome) => listener?.(outcome));
  worker.on("error", (error) => {
    crash = { status: "failed", reason: describeError(error) };
  });
  // The next job starts another thread.
  worker.on("exit", () => {
    crash ??= { status: "failed", reason: "its worker thread exited" };
    process.off("exit", letFinish);
    onExit();
    listener?.(crash);
  });
  // A node that is stopping must not wait for the whole of a download.
  worker.unref();

  const hear = (): Promise<Outcome> =>
    new Promise((resolve) => {
      listener = resolve;
      if (crash) resolve(crash);
    });

  const loaded = await hear();
  if (loaded.status !== "ready") {
    await worker.terminate();
    throw failureOf(uri, source, loaded);
  }

  const inTurn = createLocks<"model">();
  const replies = createCache<Step>(KEPT_REPLIES);

  async function generate(question: Question): Promise<Step> {
    const { maxOutputTokens, signal } = question;
    signal.throwIfAborted();
    const chat = chatOf(question);
    const key = hashJson("chat", { chat, maxOutputTokens });
    const known = replies.get(key);
    if (known) return known;

    Atomics.store(stop, 0, 0);
    Atomics.store(busy, 0, 1);
    signal.addEventListener("abort", interrupt);
    worker.postMessage({ chat, maxOutputTokens } satisfies Order);
    const outcome = await hear().finally(() => signal.removeEventListener("abort", interrupt));
    signal.throwIfAborted();
    if (outcome.status !== "replied") throw failureOf(uri, source, outcome);

    const { text, isWhole, inputTokens, outputTokens } = outcome;
    const step = { content: contentOf(text), isWhole, inputTokens, outputTokens };
    replies.set(key, step);
    return step;
  }

  return {
    generate: (question) =>
      unlessAborted(
        inTurn("model", () => generate(question)),
        question.signal,
      ),
  };
}

function newFlag(value: 0 | 1): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4)).fill(value);
}

function failureOf(uri: string, source: Source, outcome: Outcome): Error {
  if (outcome.status === "too-long") return new TooLong();
  if (outcome.status === "not-installed") {
    return new FinalError(
      `This executor cannot load @huggingface/transformers, which ${uri} needs. Its operator can add it where Quorate is installed: npm install @huggingface/transformers`,
    );
  }
  // Whoever asked may read this, and must not learn the operator's paths.
  const folder = source.download?.folder ?? source.model;
  const reason = clip(describeError("reason" in outcome ? outcome.reason : "").replaceAll(folder, "."), 300);
  return outcome.status === "unusable"
    ? new FinalError(
        `${uri} cannot be run (${quote(reason)}). Choose a chat model that Transformers.js supports.`,
      )
    : new QuorateError("unavailable", `${uri} failed (${quote(reason)}). Try again later.`);
}

/** Waits for the thread, and keeps the process alive only for as long as someone does. */
function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  const { promise, resolve, reject } = Promise.withResolvers<Value>();
  const abort = (): void => reject(signal.reason);
  const alive = setInterval(() => {}, 60_000);
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  work.then(resolve, reject);
  return promise.finally(() => {
    clearInterval(alive);
    signal.removeEventListener("abort", abort);
  });
}
