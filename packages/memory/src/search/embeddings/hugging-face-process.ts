// Runs the embedding model. ONNX Runtime blocks the thread that calls it, and aborts the whole process if a
// worker thread is ended in the middle of a text, so it gets a process of its own.
import { isAbsolute } from "node:path";
import type { FeatureExtractionPipeline } from "@huggingface/transformers";
import { explainMissing, lazy } from "@quorate/protocol";

export type HuggingFaceModel = {
  /** A name on Hugging Face, or a folder's full path. */
  model: string;
  /** Where downloads are kept. */
  folder: string;
  hubUrl?: string;
};

export type Order = { id: number; source: HuggingFaceModel; texts: readonly string[] };
export type Reply = { id: number } & ({ vectors: Float32Array[] } | { reason: string });

async function load({ model, folder, hubUrl }: HuggingFaceModel): Promise<FeatureExtractionPipeline> {
  // biome-ignore lint/style/noProcessEnv: ONNX Runtime has no other switch for this.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { env, pipeline } = await import("@huggingface/transformers").catch(
    explainMissing("@huggingface/transformers"),
  );
  env.allowLocalModels = isAbsolute(model);
  env.allowRemoteModels = env.useFSCache = !isAbsolute(model);
  env.cacheDir = folder;
  if (hubUrl) env.remoteHost = hubUrl;

  // More threads gain little on one short text, and spin on cores that the node needs.
  const open = (dtype: "q8" | "fp32") =>
    pipeline("feature-extraction", model, { dtype, session_options: { intraOpNumThreads: 1 } });
  return open("q8").catch((error) =>
    error.name === "ModelFileNotFoundError" ? open("fp32") : Promise.reject(error),
  );
}

const loadOnce = lazy(load);

async function embed({ source, texts }: Order): Promise<Float32Array[]> {
  const extract = await loadOnce(source);
  const vectors: Float32Array[] = [];
  // One at a time: with 8-bit weights, a text's vector would depend on the others in its batch.
  for (const text of texts) vectors.push(Float32Array.from((await extract(text, { pooling: "mean" })).data));
  return vectors;
}

process.on("message", async (order: Order) => {
  const outcome = await embed(order).then(
    (vectors) => ({ vectors }),
    (error) => ({ reason: String(Object(error).message ?? error) }),
  );
  process.send?.({ id: order.id, ...outcome } satisfies Reply);
});

// It lives exactly as long as its parent, which also receives the terminal's SIGINT.
process.on("SIGINT", () => {});
process.on("disconnect", () => process.exit());
