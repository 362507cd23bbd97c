// The AI SDK's providers speak the wire formats. Its own tool loop is not used, because that repairs
// and validates arguments, and a record must hold what the model wrote.
import type { JSONSchema7, LanguageModelV4, LanguageModelV4CallOptions } from "@ai-sdk/provider";
import { FinalError } from "../lobe.ts";
import { type Model, type Question, type Step, TooLong } from "../model/model.ts";
import { Outage, type Target, WrongLimitField } from "./failures.ts";
import { createProbe } from "./probe.ts";
import { createRetry } from "./retries.ts";
import { createTransport } from "./transport.ts";

/** How servers that are otherwise like OpenAI's say `stop`. */
const OTHER_ENDINGS = ["eos", "eos_token", "end_turn"];

/** Gives the model for one run, as its server now describes it. */
export type RemoteModel = (signal: AbortSignal) => Promise<Model>;

export async function openRemoteModel(target: Target): Promise<RemoteModel> {
  const { api, name, key, keyName = "the key", contextTokens, toolCalls } = target;
  if (key && !/^[!-~]+$/.test(key)) {
    throw new FinalError(
      `The executor's key for ${name} holds a space or another character that no key has. Its operator must correct ${keyName}.`,
    );
  }
  let limitField = "max_tokens";
  const model = await connect(target, () => limitField);
  const retry = createRetry();

  async function ask(question: Question): Promise<Step> {
    const { prompt, tools, schema, maxOutputTokens, signal } = question;
    const sentField = limitField;
    try {
      const reply = await model.doGenerate({
        prompt,
        tools,
        maxOutputTokens,
        abortSignal: signal,
        ...(schema && constrainedTo(schema)),
      });
      const { unified, raw = "" } = reply.finishReason;
      return {
        content: reply.content,
        isWhole: unified === "stop" || unified === "tool-calls" || OTHER_ENDINGS.includes(raw),
        inputTokens: reply.usage.inputTokens.total,
        outputTokens: reply.usage.outputTokens.total,
      };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof WrongLimitField && sentField === "max_tokens") {
        limitField = "max_completion_tokens";
        return ask(question);
      }
      if (error instanceof FinalError || error instanceof Outage || error instanceof TooLong) throw error;
      // The AI SDK's own errors hold the request and the reply, so none of them goes further.
      throw new Outage(
        `${name} gave a reply that is not a model's. The executor's operator must check its URL.`,
      );
    }
  }

  const probe = createProbe(target);
  return async (signal) => ({
    contextTokens,
    isConstrained: toolCalls === "constrained",
    ...(toolCalls === "auto" && api === "openai" && (await probe(signal))),
    generate: (question) => retry(() => ask(question), question.signal),
  });
}

/** A schema forces some verdict from the model, so it must be the likeliest and not a sample. */
function constrainedTo(schema: JSONSchema7): Partial<LanguageModelV4CallOptions> {
  return {
    responseFormat: { type: "json", name: "reply", schema },
    temperature: 0,
    // Strict mode takes no optional field, and tools have them.
    providerOptions: { quorate: { strictJsonSchema: false } },
  };
}

async function connect(target: Target, limitField: () => string): Promise<LanguageModelV4> {
  // With a URL and a key always given, even an empty one, the AI SDK reads nothing from the environment.
  const settings = { baseURL: target.url, apiKey: target.key ?? "", fetch: createTransport(target) };
  if (target.api === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic(settings).messages(target.model);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({
    ...settings,
    name: "quorate",
    supportsStructuredOutputs: true,
    transformRequestBody: ({ max_tokens, ...body }) => ({ ...body, [limitField()]: max_tokens }),
  }).chatModel(target.model);
}
