// Runs one model on its own thread. ONNX Runtime blocks the thread that calls it, for seconds on a long
// prompt, and a node must go on answering meanwhile.
import { parentPort, workerData } from "node:worker_threads";
import type { PreTrainedModel, Tensor } from "@huggingface/transformers";
import type { ChatMessage } from "./chat.ts";
import type { Source } from "./locate.ts";

/** The flags are shared memory. This thread reads `stop` between tokens, and clears `busy` as it answers. */
export type Setup = { source: Source; stop: Int32Array; busy: Int32Array };

export type Order = { chat: ChatMessage[]; maxOutputTokens: number };

export type Outcome =
  | { status: "ready" | "not-installed" | "too-long" }
  | { status: "unusable" | "failed"; reason: string }
  | { status: "replied"; text: string; isWhole: boolean; inputTokens: number; outputTokens: number };

/** Smallest first. A model seldom comes in all of them. */
const PRECISIONS = ["q4", "q8", "fp32"] as const;
/** Attention on a CPU takes memory by the square of this, whatever the model could take. */
const MAX_CONTEXT_TOKENS = 8_192;
const MIN_REPLY_TOKENS = 128;

const { source, stop, busy } = workerData as Setup;

function tell(outcome: Outcome): void {
  Atomics.store(busy, 0, 0);
  Atomics.notify(busy, 0);
  parentPort?.postMessage(outcome);
}

const reasonOf = (error: unknown): string => String(Object(error).message ?? error);
const isMissing = (error: unknown): boolean => Object(error).name === "ModelFileNotFoundError";

async function start({ model: name, download }: Source): Promise<Outcome> {
  const transformers = await import("@huggingface/transformers").catch(() => undefined);
  if (!transformers) return { status: "not-installed" };
  const { AutoModelForCausalLM, AutoTokenizer, env, LogLevel, StoppingCriteria } = transformers;
  env.logLevel = LogLevel.NONE;
  env.allowLocalModels = !download;
  env.allowRemoteModels = env.useFSCache = download !== undefined;
  if (download) env.cacheDir = download.folder;
  if (download?.hubUrl) env.remoteHost = download.hubUrl;

  let weights: PreTrainedModel | undefined;
  for (const dtype of PRECISIONS) {
    weights ??= await AutoModelForCausalLM.from_pretrained(name, { dtype }).catch((error) =>
      isMissing(error) ? undefined : Promise.reject(error),
    );
  }
  if (!weights) return { status: "unusable", reason: "no ONNX weights were found for it" };
  const model = weights;
  const tokenizer = await AutoTokenizer.from_pretrained(name);
  if (!tokenizer.chat_template) return { status: "unusable", reason: "it has no chat template" };
  const contextTokens = Math.min(model.config.max_position_embeddings || Infinity, MAX_CONTEXT_TOKENS);
  const endings = [model.generation_config?.eos_token_id, tokenizer.eos_token_id].flat();

  async function reply({ chat, maxOutputTokens }: Order): Promise<Outcome> {
    const options = { add_generation_prompt: true, return_dict: true, enable_thinking: false } as const;
    const inputs = tokenizer.apply_chat_template(chat, options) as { input_ids: Tensor };
    const inputTokens = inputs.input_ids.size;
    if (inputTokens + MIN_REPLY_TOKENS > contextTokens) return { status: "too-long" };

    const stopping = new StoppingCriteria();
    stopping._call = (sequences) => sequences.map(() => Atomics.load(stop, 0) !== 0);
    const output = (await model.generate({
      ...inputs,
      do_sample: false,
      max_new_tokens: Math.min(maxOutputTokens, contextTokens - inputTokens),
      eos_token_id: endings.filter((id) => typeof id === "number"),
      stopping_criteria: stopping,
    })) as Tensor;

    const written = Array.from(output.data as BigInt64Array, Number).slice(inputTokens);
    const isWhole = endings.includes(written.at(-1) ?? -1);
    const words = isWhole ? written.slice(0, -1) : written;
    // Some tokenizers count the tags around a tool call as special.
    const text = words.length > 0 ? tokenizer.decode(words, { skip_special_tokens: false }) : "";
    return { status: "replied", text, isWhole, inputTokens, outputTokens: written.length };
  }

  parentPort?.on("message", (order: Order) =>
    reply(order).then(tell, (error) => tell({ status: "unusable", reason: reasonOf(error) })),
  );
  return { status: "ready" };
}

/** A download that broke off may work another time. */
function failureOf(error: unknown): Outcome {
  const reason = reasonOf(error);
  const mayPass = source.download && !isMissing(error) && !/unsupported/i.test(reason);
  return { status: mayPass ? "failed" : "unusable", reason };
}

tell(await start(source).catch(failureOf));
