import { homedir } from "node:os";
import { join } from "node:path";
import { DEFAULT_EMBEDDING_MODEL, type Embedder, huggingFaceEmbedder } from "@quorate/memory";
import { describeError } from "@quorate/protocol";

/** The model, or why there is none. */
export type Model = { embedder: Embedder; skipped?: undefined } | { embedder?: undefined; skipped: string };

const LOAD_TIMEOUT_MS = 120_000;

/** `name` is false for `--no-model`. */
export async function loadModel(name: string | false = DEFAULT_EMBEDDING_MODEL): Promise<Model> {
  if (name === false) return { skipped: "--no-model was given" };
  const embedder = huggingFaceEmbedder({
    model: name,
    folder: join(homedir(), ".cache", "quorate", "models"),
  });
  try {
    await embedder.embed(["Is it there?"], AbortSignal.timeout(LOAD_TIMEOUT_MS));
    return { embedder };
  } catch (error) {
    return { skipped: `${name} could not be loaded: ${describeError(error)}` };
  }
}

/** Embeds each text once, however many retrievers ask for it. */
export function remembering(embedder: Embedder): Embedder {
  const known = new Map<string, Float32Array>();
  return {
    name: embedder.name,
    async embed(texts, signal) {
      const missing = texts.filter((text) => !known.has(text));
      const vectors = missing.length > 0 ? await embedder.embed(missing, signal) : [];
      for (const [index, text] of missing.entries()) known.set(text, vectors[index] as Float32Array);
      return texts.map((text) => known.get(text) as Float32Array);
    },
  };
}
