import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Embedder, huggingFaceEmbedder } from "@quorate/memory";
import { invalidInput } from "@quorate/protocol";
import { quote } from "../parse/typed.ts";

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** The embedder for a folder, by its path from the home, or else for a name on Hugging Face. */
export function embedderOf(home: string, model: string, env: NodeJS.ProcessEnv): Embedder {
  const path = resolve(home, model);
  const isFolder = existsSync(join(path, "config.json"));
  if (!isFolder && !HUB_NAME.test(model)) {
    throw invalidInput(
      `${quote(model)} is not an embedding model. Give a name such as org/model, or a folder that holds a config.json, by its full path or its path from the home.`,
    );
  }
  return huggingFaceEmbedder({
    model: isFolder ? path : model,
    folder: resolve(home, "downloads"),
    hubUrl: env.HF_ENDPOINT?.trim(),
  });
}
