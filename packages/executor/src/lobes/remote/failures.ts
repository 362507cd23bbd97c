import { describeError } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { FinalError } from "../lobe.ts";
import { NoTools, TooLong, Unfinished } from "../model/model.ts";
import type { Provider } from "../options.ts";
import { withoutTraceOfKey } from "./secrets.ts";

/** A model at a provider, and the name that the operator gave the provider. */
export type Target = Provider & { name: string; model: string };

/** A failure that may pass. `waitMs` is the provider's `Retry-After`. */
export class Outage extends Error {
  override readonly name = "Outage";
  readonly waitMs: number | undefined;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

/** A reply that is not in the API's format, or is too large to read. It counts against the request's attempts. */
export class Unusable extends Unfinished {}

export function unusable({ name }: Target, how: string): Unusable {
  return new Unusable(
    `${name} gave a reply that ${how}. The executor's operator must check its URL and its model.`,
  );
}

/** A request that the provider will not take as it is. `said` is its words, which may say what it would take. */
export class Refusal extends FinalError {
  readonly said: string;

  constructor(message: string, said: string) {
    super(message);
    this.said = said;
  }
}

// The status does not tell these apart. OpenAI gives 429 for rate, for quota and for a prompt above its
// rate for a minute. Anthropic gives 400 or 429 for a spending limit, and 400 for a long prompt.
const NO_QUOTA =
  /insufficient_quota|credit.balance|spend_limit|usage_limit|billing_(error|hard_limit|not_active)|reached your specified .*usage limits/i;
const TOO_LONG =
  /context_length_exceeded|exceed_context_size|maximum context length|(prompt|input) is too long|exceeds? .{0,30}context|request too large|input token count .{0,30}exceeds/i;
/** Groq and OpenAI count the limit on the reply towards a plan's tokens a minute, and some servers towards the context. */
const OVER_RATE = /Limit (\d+), Requested ~?(\d+)/;
const REPLY_TOO_LONG =
  /max_(completion_|output_)?tokens\W{0,3}(is too large|must be less|\d+ > \d+)|valid range of max_tokens|\d in the (completion|output)/i;
/** As Ollama, llama-server, vLLM, Groq and OpenRouter say it. */
const NO_TOOLS =
  /does not support tools|tools param requires|enable-auto-tool-choice|tool calling\W* is not supported|endpoints found that support tool use/i;

/** What a provider's refusal means for the request. The message may reach whoever asked. */
export function failureOf(
  target: Target,
  response: { status: number; headers: Headers },
  body: string,
): Error {
  const { name, model, key, keyName = "its key" } = target;
  const { status, headers } = response;
  const words = withoutSecrets(messageIn(body), target);
  const said = `${name} says (${status}): ${quote(words)}.`;

  // Groq quotes the model's broken call, in which any of the words below might stand.
  if (/"tool_use_failed"/.test(body)) {
    return new Unfinished(
      `${name}:${model} wrote a tool call that cannot be read. ${said} Use another model.`,
    );
  }
  // What a provider says of a bad key is left out, because it quotes the key.
  if (status === 401 || /API_KEY_INVALID/.test(body)) {
    const cause = key ? `${name} refuses the executor's key` : `${name} needs a key`;
    return new FinalError(`${cause}. The executor's operator must set ${keyName} to a valid one.`);
  }
  if (status === 402 || NO_QUOTA.test(body)) {
    return new FinalError(
      `The executor's quota at ${name} is used up. ${said} The executor's operator must add credit or raise the limit.`,
    );
  }
  if (status === 413 || TOO_LONG.test(body) || REPLY_TOO_LONG.test(body)) {
    const [, limit, requested] = OVER_RATE.exec(body) ?? [];
    const excess = Number(requested) > Number(limit) ? Number(requested) - Number(limit) : undefined;
    const isOverRate = excess !== undefined || (status === 413 && /tokens per min/i.test(body));
    return new TooLong(said, { excess, countsReply: isOverRate || REPLY_TOO_LONG.test(body) });
  }
  if (NO_TOOLS.test(body)) {
    return new NoTools(
      `${name} does not support tool calls for this model. ${said} Choose a chat model that calls tools, or have the operator set the provider's toolCalls to "constrained".`,
    );
  }
  if ([408, 409, 425, 429].includes(status) || status >= 500) {
    const cause = status === 429 ? `${name} is limiting the executor's rate` : `${name} is failing`;
    return new Outage(`${cause}. ${said} Try again later.`, waitAskedIn(headers, body));
  }
  if (status === 404 || /model_not_found/.test(body)) {
    const fix = name === "ollama" ? `run ollama pull ${model}` : "check the provider's URL";
    return new FinalError(
      `${name} has no model ${quote(model)}. ${said} Correct the agent's lobe, or have the executor's operator ${fix}.`,
    );
  }
  if (status < 400) {
    return new FinalError(
      `${name} answers with a redirect, which is not followed, to protect the key. The executor's operator must correct its URL.`,
    );
  }
  return new Refusal(
    `${name} refuses the request. ${said} Choose a chat model that calls tools, and that the executor's key may use.`,
    words,
  );
}

/** Someone else's words about a failure, fit to pass on. */
export function withoutSecrets(message: string, { key }: Provider): string {
  return clip(describeError(withoutTraceOfKey(message, key)), 300);
}

/** OpenAI and Anthropic give `error.message`, some servers `error`, `message` or `detail`, and proxies a page. */
function messageIn(body: string): string {
  try {
    const [{ error, message, detail }] = [JSON.parse(body)].flat();
    return [error?.message, error, message, detail].find((text) => typeof text === "string") ?? "";
  } catch {
    return body.trimStart().startsWith("<") ? "" : body;
  }
}

function waitAskedIn(headers: Headers, body: string): number | undefined {
  const after = headers.get("retry-after") || undefined;
  const waitMs = [
    Number(headers.get("retry-after-ms") || undefined),
    Number(after) * 1_000,
    Date.parse(after ?? "") - Date.now(),
    // Google asks in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1_000,
  ].find(Number.isFinite);
  return waitMs === undefined ? undefined : Math.max(0, waitMs);
}
