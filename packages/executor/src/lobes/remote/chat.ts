// Chat Completions, as the many servers that copy it speak it. A URL does not tell which of them is
// behind it, so reasoning goes back in the fields that it came in, and other quirks are learned from errors.
import type { LanguageModelV4GenerateResult, LanguageModelV4Message } from "@ai-sdk/provider";
import { z } from "zod";
import { Refusal, type Target } from "./failures.ts";
import type { Generate } from "./format.ts";
import { createTransport } from "./transport.ts";

type Fields = Record<string, unknown>;
type Body = Fields & { messages: Fields[] };

/** A refusal that says how the server wants its requests, and the change that satisfies it. */
type Quirk = { refusal: RegExp; adapt(body: Body): Body };

const QUIRKS: readonly Quirk[] = [
  {
    // OpenAI's reasoning models take only this field, which many other servers ignore.
    refusal: /max_completion_tokens/,
    adapt: ({ max_tokens, ...body }) => ({ ...body, max_completion_tokens: max_tokens }),
  },
  {
    // From gpt-5.6 on, a model that reasons may have tools only through Responses.
    refusal: /tools with reasoning_effort/i,
    adapt: (body) => ({ ...body, reasoning_effort: "none" }),
  },
  {
    refusal: /reasoning_content.{0,60}(passed back|missing)|missing.{0,10}reasoning_content/i,
    adapt: withReasoningThroughout,
  },
  {
    // A gateway may give a field that the provider behind it will not take.
    refusal: /reasoning_content.{0,60}(unsupported|not permitted)|unrecognized.{0,60}reasoning_content/i,
    adapt: (body) => ({ ...body, messages: body.messages.map(({ reasoning_content: _, ...rest }) => rest) }),
  },
];

/** DeepSeek wants the field in every reply that it is shown, even one that had no reasoning. */
function withReasoningThroughout(body: Body): Body {
  const filled = (message: Fields): Fields =>
    message.role === "assistant" ? { reasoning_content: "", ...message } : message;
  return { ...body, messages: body.messages.map(filled) };
}

export async function connectChat(target: Target): Promise<Generate> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const learned = new Set<Quirk>();

  function adapt(given: Fields): Body {
    const body = given as Body;
    const thinks = body.messages.some((message) => "reasoning_content" in message);
    const quirks = QUIRKS.filter((quirk) => learned.has(quirk));
    return quirks.reduce((it, quirk) => quirk.adapt(it), thinks ? withReasoningThroughout(body) : body);
  }

  const model = createOpenAICompatible({
    name: "quorate",
    baseURL: target.url,
    apiKey: target.key ?? "",
    fetch: createTransport(target, (reply) => Completion.parse(reply)),
    supportsStructuredOutputs: true,
    transformRequestBody: adapt,
  }).chatModel(target.model);

  return async function generate(options) {
    const untried = QUIRKS.filter((quirk) => !learned.has(quirk));
    const prompt = options.prompt.map(withReasoningFields);
    // Strict mode takes no optional field, and tools have them.
    const providerOptions = { quorate: { strictJsonSchema: false } };
    try {
      return keepingReasoning(await model.doGenerate({ ...options, prompt, providerOptions }));
    } catch (error) {
      const quirk = untried.find(({ refusal }) => error instanceof Refusal && refusal.test(error.said));
      if (!quirk) throw error;
      learned.add(quirk);
      return generate(options);
    }
  };
}

/** A field that a reply can do without, and that gateways fill with anything. */
const loose = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** What DeepSeek and OpenRouter must have back. Groq's and Ollama's `reasoning` need not return, and does not. */
const Reasoning = z.object({
  reasoning_content: loose(z.string()),
  reasoning_details: loose(z.array(z.json()).min(1)),
});

const Call = z.object({
  id: loose(z.string()),
  function: z.object({
    name: z.string(),
    // The format has arguments as text. Some servers give null or an object.
    arguments: z
      .unknown()
      .optional()
      .transform((it) => (typeof it === "string" ? it : JSON.stringify(it ?? null))),
  }),
  extra_content: loose(z.looseObject({})),
});

/** A reply with only the fields that are read, each of the type that the AI SDK insists on. */
const Completion = z.object({
  choices: z.array(
    z.object({
      message: Reasoning.extend({
        content: z.unknown().optional(),
        refusal: loose(z.string()),
        tool_calls: z.array(Call).nullish(),
      }),
      finish_reason: loose(z.string()),
    }),
  ),
  usage: loose(
    z.object({ prompt_tokens: loose(z.coerce.number()), completion_tokens: loose(z.coerce.number()) }),
  ),
});

/** Puts the reasoning fields in one part, which the run repeats with the rest of the reply. */
function keepingReasoning(result: LanguageModelV4GenerateResult): LanguageModelV4GenerateResult {
  const fields = Reasoning.parse(Object(result.response?.body).choices[0].message);
  const content = result.content.filter(({ type }) => type !== "reasoning");
  const { reasoning_content: text, reasoning_details: details } = fields;
  if (text === undefined && !details) return { ...result, content };
  const readable = text ?? details?.map((detail) => Object(detail).text ?? "").join("") ?? "";
  return {
    ...result,
    content: [{ type: "reasoning", text: readable, providerMetadata: { chat: fields } }, ...content],
  };
}

function withReasoningFields(message: LanguageModelV4Message): LanguageModelV4Message {
  if (message.role !== "assistant") return message;
  const fields = message.content.find(({ type }) => type === "reasoning")?.providerOptions?.chat ?? {};
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return {
    ...message,
    content: message.content.filter(({ type }) => type !== "reasoning"),
    providerOptions: { openaiCompatible: Object.fromEntries(given) },
  };
}
