// The AI SDK's providers speak the wire formats. Its own tool loop is not used, because that repairs
// and validates arguments, and a record must hold what the model wrote.
import type {
  LanguageModelV4CallOptions,
  LanguageModelV4GenerateResult,
  LanguageModelV4Prompt,
} from "@ai-sdk/provider";
import { quote } from "@quorate/sdk/internal";
import { FinalError } from "../lobe.ts";
import { connectChat } from "./chat.ts";
import type { Target } from "./failures.ts";
import { createTransport } from "./transport.ts";

/** One call to a model, in its provider's format. */
export type Generate = (options: LanguageModelV4CallOptions) => PromiseLike<LanguageModelV4GenerateResult>;

type Format = Exclude<Target["api"], "openai">;

export function formatOf({ api, url }: Target): Format {
  if (api !== "openai") return api;
  return URL.parse(url)?.hostname === "api.openai.com" ? "responses" : "chat";
}

export function connect(target: Target): Promise<Generate> {
  const connectors = {
    chat: connectChat,
    responses: connectResponses,
    anthropic: connectAnthropic,
    google: connectGoogle,
  };
  return connectors[formatOf(target)](target);
}

/** With a URL and a key always given, even an empty one, the AI SDK reads nothing from the environment. */
function settingsOf(target: Target): { baseURL: string; apiKey: string; fetch: typeof fetch } {
  return { baseURL: target.url, apiKey: target.key ?? "", fetch: createTransport(target) };
}

async function connectResponses(target: Target): Promise<Generate> {
  const { createOpenAI } = await import("@ai-sdk/openai");
  const model = createOpenAI(settingsOf(target)).responses(target.model);
  // A stored response would outlive the grant whose text it holds. Strict mode takes no optional field.
  const openai = { store: false, strictJsonSchema: false };
  return (options) => model.doGenerate({ ...options, providerOptions: { openai } });
}

async function connectAnthropic(target: Target): Promise<Generate> {
  const { createAnthropic } = await import("@ai-sdk/anthropic");
  const model = createAnthropic(settingsOf(target)).messages(target.model);
  return (options) => model.doGenerate({ ...options, prompt: withBreakpoints(options.prompt) });
}

/** Caches the system prompt with the tools, for the next run, and the opening and the rest, for the next step. */
function withBreakpoints(prompt: LanguageModelV4Prompt): LanguageModelV4Prompt {
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  return prompt.map((message, index) =>
    index < 2 || index === prompt.length - 1 ? { ...message, providerOptions } : message,
  );
}

async function connectGoogle(target: Target): Promise<Generate> {
  // A definition chooses the name, and here it becomes the path of a request that carries the operator's key.
  if (!/^(models\/)?\w[\w.-]*$/.test(target.model)) {
    throw new FinalError(
      `${quote(target.model)} is not the name of a model at ${target.name}. Correct the agent's lobe.`,
    );
  }
  const { createGoogle } = await import("@ai-sdk/google");
  const model = createGoogle(settingsOf(target)).languageModel(target.model);
  return (options) => model.doGenerate(options);
}
