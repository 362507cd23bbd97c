import { FinalError } from "../lobe.ts";
import { type Model, NoTools, type Question, type Step, TooLong, Unfinished } from "../model/model.ts";
import { Outage, type Target, unusable } from "./failures.ts";
import { connect, formatOf } from "./format.ts";
import { createProbe } from "./probe.ts";
import { createRetry } from "./retries.ts";
import { stepOf } from "./step.ts";

/** Gives the model for one run, as its server now describes it. */
export type RemoteModel = (signal: AbortSignal) => Promise<Model>;

export async function openRemoteModel(target: Target): Promise<RemoteModel> {
  const { name, key, keyName = "the key", contextTokens, isContextAssumed, toolCalls } = target;
  if (key && !/^[!-~]+$/.test(key)) {
    throw new FinalError(
      `The executor's key for ${name} contains a space or another invalid character. Its operator must correct ${keyName}.`,
    );
  }
  const generate = await connect(target);
  const retry = createRetry();
  const probe =
    formatOf(target) === "chat" && (toolCalls === "auto" || isContextAssumed)
      ? createProbe(target)
      : undefined;
  let refusedTools = false;

  async function ask({ prompt, tools, schema, maxOutputTokens, signal }: Question): Promise<Step> {
    // A schema forces some verdict from the model, so it must be the likeliest and not a sample.
    const constraint = schema && {
      responseFormat: { type: "json", name: "reply", schema } as const,
      temperature: 0,
    };
    try {
      return stepOf(await generate({ prompt, tools, maxOutputTokens, abortSignal: signal, ...constraint }));
    } catch (error) {
      signal.throwIfAborted();
      refusedTools ||= error instanceof NoTools;
      if ([FinalError, Outage, TooLong, Unfinished].some((Failure) => error instanceof Failure)) throw error;
      // The AI SDK's own errors hold the request and the reply, so none of them goes further.
      throw unusable(target, "is not in its API's format");
    }
  }

  return async (signal) => {
    const told = (await probe?.(signal)) ?? {};
    const lacksTools = told.hasTools === false || refusedTools;
    const allowed = isContextAssumed ? undefined : contextTokens;
    return {
      contextTokens: told.contextTokens ? Math.min(told.contextTokens, allowed ?? Infinity) : contextTokens,
      isConstrained: toolCalls === "constrained" || (toolCalls === "auto" && lacksTools),
      generate: (question) => retry(() => ask(question), question.signal),
    };
  };
}
