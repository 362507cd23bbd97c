// What a self-hosted server says of its model, which Chat Completions has no way to ask.
import { readJson, schema } from "@quorate/protocol";
import { z } from "zod";
import type { Target } from "./failures.ts";
import { exchange } from "./transport.ts";

export type Traits = { hasTools?: boolean; contextTokens?: number | undefined };

const TIMEOUT_MS = 10_000;

/** llama-server silently drops tools when the model's chat template has no place for them. */
const LlamaProps = z.object({ chat_template_caps: z.object({ supports_tools: z.boolean() }) });

/** Ollama silently truncates a long prompt, to a context that it settles on as it loads the model. */
const OllamaModels = z.object({
  models: z.array(
    z.object({ name: z.string(), context_length: schema.positive.optional().catch(undefined) }),
  ),
});

/** Asks before each run, since a server may be restarted with another model. One that is neither is asked once. */
export function createProbe(target: Target): (signal: AbortSignal) => Promise<Traits> {
  const { url, key, model } = target;
  const root = url.replace(/(\/v1)?\/*$/, "");
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  let isNeither = false;

  return async (signal) => {
    if (isNeither) return {};
    let isDown = false;

    async function get<Schema extends z.ZodType>(path: string, Reply: Schema) {
      if (isDown) return undefined;
      const init = { headers, signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) };
      // A server that is down is reported by the call that follows.
      const answer = await exchange(target, `${root}${path}`, init).catch(() => undefined);
      isDown = !answer || answer.response.status >= 500;
      return answer && readJson(Reply, answer.body);
    }

    const props = await get(`/props?${new URLSearchParams({ model })}`, LlamaProps);
    if (props) return { hasTools: props.chat_template_caps.supports_tools };
    if (!(await get("/api/ps", OllamaModels))) {
      isNeither = !isDown;
      return {};
    }
    // With no prompt this only loads the model, as our calls will have it: another client may have set its own context.
    const load = { method: "POST", headers, body: JSON.stringify({ model }), signal };
    await exchange(target, `${root}/api/generate`, load);
    const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
    const loaded = (await get("/api/ps", OllamaModels))?.models.find(({ name }) =>
      names.includes(name.toLowerCase()),
    );
    return { contextTokens: loaded?.context_length };
  };
}
