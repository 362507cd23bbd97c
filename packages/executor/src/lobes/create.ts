import { createCache, keepOnErasure, memo, parse } from "@quorate/protocol";
import { quote } from "@quorate/sdk/internal";
import { builtinLobes } from "./index.ts";
import { FinalError, type Lobes, type Turn } from "./lobe.ts";
import { openLocalModel } from "./local/local.ts";
import { locate } from "./local/locate.ts";
import { limitAttempts } from "./model/attempts.ts";
import type { Terms } from "./model/conversation.ts";
import { runModel } from "./model/loop.ts";
import type { Model } from "./model/model.ts";
import { briefed } from "./model/prompt.ts";
import { LobeLimits, type LobesOptions } from "./options.ts";
import { openRemoteModel, type RemoteModel } from "./remote/remote.ts";

/** Definitions choose the names, so the cache must be bounded. */
const MAX_REMOTE_MODELS = 1_000;

/**
 * The lobes of one executor: `builtin:rules`, `local:MODEL`, and `PROVIDER:MODEL` for each provider.
 * No model's code is loaded until a request needs it.
 *
 * @example
 * createLobes({ providers: { groq: { api: "openai", url: "https://api.groq.com/openai/v1", key } } });
 */
export function createLobes(options: LobesOptions = {}): Lobes {
  const { local = { folders: [] }, beforeCall, onUsage } = options;
  const providers = new Map(Object.entries(options.providers ?? {}));
  const limits = parse(LobeLimits, options.limits ?? {}, "lobe limits");
  const limited = limitAttempts(limits.attempts);
  const remoteModels = keepOnErasure(createCache<Promise<RemoteModel>>(MAX_REMOTE_MODELS));

  async function load(name: string, model: string, signal: AbortSignal): Promise<Model> {
    const uri = `${name}:${model}`;
    if (name === "local") return openLocalModel(uri, locate(model, local), signal);

    const provider = providers.get(name);
    if (!provider) {
      const choice = [...providers.keys(), "local"].join(", ");
      throw new FinalError(
        `This executor has no provider ${quote(name)}. Use one of ${choice}, or have its operator add it.`,
      );
    }
    if ("problem" in provider) throw new FinalError(provider.problem);
    if (provider.models && !provider.models.includes(model)) {
      const choice = provider.models.join(", ") || "none";
      throw new FinalError(`This executor does not run ${quote(uri)}. Its models at ${name} are: ${choice}.`);
    }
    const opened = memo(remoteModels, uri, () => openRemoteModel({ ...provider, name, model }));
    return (await opened)(signal);
  }

  function termsOf(uri: string, { tokens }: Turn): Terms {
    return {
      uri,
      limits,
      async beforeCall(call) {
        await tokens?.reserve(call.estimatedInputTokens, limits.replyTokens);
        await beforeCall?.(call);
      },
      async onUsage(call) {
        await Promise.all([tokens?.report(call.inputTokens + call.outputTokens), onUsage?.(call)]);
      },
    };
  }

  return (uri) => {
    const [, name, model] = /^([^:]+):(.+)$/.exec(uri) ?? [];
    if (!name || !model || name === "builtin") return builtinLobes(uri);
    return limited(
      briefed((turn) => runModel((signal) => load(name, model, signal), turn, termsOf(uri, turn))),
    );
  };
}
