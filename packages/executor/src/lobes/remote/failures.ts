import { describeError } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { FinalError } from "../lobe.ts";
import { TooLong } from "../model/model.ts";
import type { Provider } from "../options.ts";
import { withoutTraceOfKey } from "./secrets.ts";

/** A model at a provider, and the name that the operator gave the provider. */
export type Target = Provider & { name: string; model: string };

/** A failure that may pass. `waitMs` is how long the provider asked to be left alone. */
export class Outage extends Error {
  override readonly name = "Outage";
  readonly waitMs: number | undefined;

  constructor(message: string, waitMs?: number) {
    super(message);
    this.waitMs = waitMs;
  }
}

/** OpenAI's reasoning models take only `max_completion_tokens`, which many other servers ignore. */
export class WrongLimitField extends FinalError {}

// The status does not tell these apart. OpenAI gives 429 for rate, for quota and for a prompt above its
// rate for a minute. Anthropic gives 400 or 429 for a spending limit, and 400 for a long prompt.
const NO_QUOTA =
  /insufficient_quota|credit.balance|spend_limit|usage_limit|billing_(error|hard_limit|not_active)|reached your specified .*usage limits/i;
const TOO_LONG =
  /context_length_exceeded|exceed_context_size|maximum context length|(prompt|input) is too long|exceeds? .{0,30}context|request too large/i;

/** What a provider's refusal means for the request. The message may reach whoever asked. */
export function failureOf(
  target: Target,
  response: { status: number; headers: Headers },
  body: string,
): Error {
  const { name, model, key, keyName = "its key" } = target;
  const { status, headers } = response;
  const said = `${name} says (${status}): ${quote(withoutSecrets(messageIn(body), target))}.`;

  // What a provider says of a bad key is left out, because it quotes the key.
  if (status === 401) {
    const cause = key ? `${name} refuses the executor's key` : `${name} needs a key`;
    return new FinalError(`${cause}. The executor's operator must set ${keyName} to a valid one.`);
  }
  if (status === 402 || NO_QUOTA.test(body)) {
    return new FinalError(
      `The executor's quota at ${name} is used up. ${said} The executor's operator must add credit or raise the limit.`,
    );
  }
  if (status === 413 || TOO_LONG.test(body)) return new TooLong();
  if ([408, 409, 425, 429].includes(status) || status >= 500) {
    const cause = status === 429 ? `${name} is limiting the executor's rate` : `${name} is failing`;
    return new Outage(`${cause}. ${said} Try again later.`, waitAskedIn(headers));
  }
  if (status === 404 || /model_not_found/.test(body)) {
    const fix = name === "ollama" ? `run ollama pull ${model}` : "check the provider's URL";
    return new FinalError(
      `${name} has no model ${quote(model)}. ${said} Correct the agent's lobe, or have the executor's operator ${fix}.`,
    );
  }
  if (status < 400) {
    return new FinalError(
      `${name} answers with a redirect, which a key never follows. The executor's operator must correct its URL.`,
    );
  }
  const Failure = /max_completion_tokens/.test(body) ? WrongLimitField : FinalError;
  return new Failure(
    `${name} refuses the request. ${said} Choose a chat model that calls tools, and that the executor's key may use.`,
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

function waitAskedIn(headers: Headers): number | undefined {
  const after = headers.get("retry-after") || undefined;
  const waitMs = [
    Number(headers.get("retry-after-ms") || undefined),
    Number(after) * 1_000,
    Date.parse(after ?? "") - Date.now(),
  ].find(Number.isFinite);
  return waitMs === undefined ? undefined : Math.max(0, waitMs);
}
