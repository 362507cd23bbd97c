// What a self-hosted server says of its model, which Chat Completions has no way to ask.
import { z } from "zod";
import type { Model } from "../model/model.ts";
import type { Target } from "./failures.ts";

export type Traits = Pick<Model, "isConstrained">;

const TIMEOUT_MS = 10_000;

/** llama-server drops tools without a word when the model's chat template has no place for them. */
const LlamaProps = z.object({ chat_template_caps: z.object({ supports_tools: z.boolean() }) });

/** Asks before each run, since a server may be restarted with another model. One that has no such route is asked once. */
export function createProbe({ url, key, model }: Target): (signal: AbortSignal) => Promise<Traits> {
  const root = url.replace(/(\/v1)?\/*$/, "");
  let isUnknown = false;

  return async (signal) => {
    if (isUnknown) return {};
    // A server that is down is reported by the call that follows.
    const response = await fetch(`${root}/props?${new URLSearchParams({ model })}`, {
      headers: key ? { authorization: `Bearer ${key}` } : {},
      redirect: "manual",
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    }).catch(() => undefined);
    const props = LlamaProps.safeParse(await response?.json().catch(() => undefined)).data;
    isUnknown = !props && response !== undefined && response.status < 500;
    return props ? { isConstrained: !props.chat_template_caps.supports_tools } : {};
  };
}
