// ONNX Runtime blocks the thread that calls it, and embedding a long history takes many minutes.
import { isAbsolute } from "node:path";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";

export type HuggingFaceModel = {
  /** A name on Hugging Face, or a folder's full path. */
  model: string;
  /** Where downloads are kept. */
  folder: string;
  hubUrl?: string;
};

export type Order = { texts: readonly string[]; replyTo: MessagePort };
export type Reply = { vectors: Float32Array[] } | { reason: string };

const { model, folder, hubUrl } = workerData as HuggingFaceModel;
const { env, LogLevel, pipeline } = await import("@huggingface/transformers");
env.logLevel = LogLevel.NONE;
env.allowLocalModels = isAbsolute(model);
env.allowRemoteModels = env.useFSCache = !isAbsolute(model);
env.cacheDir = folder;
if (hubUrl) env.remoteHost = hubUrl;

// More threads gain little on one short text, and spin on cores that the node needs.
const load = (dtype: "q8" | "fp32") =>
  pipeline("feature-extraction", model, { dtype, session_options: { intraOpNumThreads: 1 } });
const extract = await load("q8").catch((error) =>
  error.name === "ModelFileNotFoundError" ? load("fp32") : Promise.reject(error),
);

parentPort?.on("message", async ({ texts, replyTo }: Order) => {
  try {
    const vectors: Float32Array[] = [];
    // One at a time: with 8-bit weights, a text's vector would depend on the others in its batch.
    for (const text of texts)
      vectors.push(Float32Array.from((await extract(text, { pooling: "mean" })).data));
    replyTo.postMessage({ vectors } satisfies Reply);
  } catch (error) {
    replyTo.postMessage({ reason: String(Object(error).message ?? error) } satisfies Reply);
  }
});
