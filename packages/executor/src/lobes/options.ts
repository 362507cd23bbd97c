// What an operator decides. A definition gives only a URI, which picks among these.
import { schema } from "@quorate/protocol";
import { z } from "zod";

export const LobeLimits = z.strictObject({
  steps: schema.positive.max(100).default(12).describe("Replies from the model in one run."),
  tokens: schema.positive.default(200_000).describe("Input and output, summed over a run's steps."),
  replyTokens: schema.positive.default(8_192).describe("Output in one reply, hidden reasoning included."),
  seconds: z
    .number()
    .positive()
    .max(86_400)
    .default(120)
    .describe("One run, with its tools and its retries. Keep it below the network's `jobTimeoutMs`."),
  attempts: schema.positive
    .default(3)
    .describe(
      "Runs of one request in which the model may fail to finish before the executor gives up on it.",
    ),
});
export type LobeLimits = z.output<typeof LobeLimits>;

/** A server that runs models. */
export type Provider = {
  /**
   * `chat` is Chat Completions, `responses` is Responses, `anthropic` is Messages and `google` is Gemini's
   * `generateContent`. `openai` is Responses at OpenAI's own service, and Chat Completions anywhere else.
   */
  api: "openai" | "chat" | "responses" | "anthropic" | "google";
  /** What comes before `/chat/completions`, `/responses`, `/messages` or `/models`. */
  url: string;
  key?: string;
  /** Where the operator keeps the key, such as a variable's name. Errors say this and never the key. */
  keyName?: string;
  /** The models that a definition may name. Any, if left out. */
  models?: readonly string[];
  /** Needed for a server that cuts a long prompt without saying so, as Ollama does. */
  contextTokens?: number;
  /** Whether `contextTokens` is only a guess, to be replaced by the figure that Ollama gives. */
  isContextAssumed?: boolean;
  /**
   * `native`, the default, uses the model's own tool calling. `constrained` is for a model that has none, and
   * holds its replies to a JSON schema. `auto` asks the server which it is.
   */
  toolCalls?: "native" | "constrained" | "auto";
};

/** A provider that cannot be used as it is set up. `problem` gives the cause and the fix. */
export type UnusableProvider = { problem: string };

/** Where `local:` may find models. */
export type LocalModels = {
  /** A model's folder is one of these, or inside one. */
  folders: readonly string[];
  /** The Hugging Face models that may be downloaded, and where they are kept. */
  downloads?: { models: readonly string[]; folder: string; hubUrl?: string };
};

/** One call to a model. */
export type ModelCall = { lobe: string; agentId: number };

export type LobesOptions = {
  /** By the name that a URI gives before its colon. `builtin` and `local` are taken. */
  providers?: Readonly<Record<string, Provider | UnusableProvider>>;
  local?: LocalModels;
  limits?: Partial<LobeLimits>;
  /** Throws to forbid a call: a `FinalError` to refuse the request, and anything else to put it off. */
  beforeCall?(call: ModelCall & { estimatedInputTokens: number }): void | Promise<void>;
  /** Told of every reply, also in a run that then fails. */
  onUsage?(call: ModelCall & { inputTokens: number; outputTokens: number }): void | Promise<void>;
};
