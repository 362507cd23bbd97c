import {
  accessTypedData,
  type Deployment,
  ErrorBody,
  formatAccessToken,
  MAX_ACCESS_SECONDS,
  type Member,
  QuorateError,
  type Route,
  stringify,
} from "@quorate/protocol";
import type { Address } from "viem";
import type { z } from "zod";
import type { Signer } from "../connection.ts";

export type CallOptions = { signal?: AbortSignal | undefined; timeoutMs?: number };

/** Calls nodes as one signer. */
export type NodeClient = {
  signer: Signer;
  /** Throws the node's own error, or `unavailable` if it gave no readable answer in time. */
  call<Input extends z.ZodType, Output extends z.ZodType>(
    node: Member,
    route: Route<Input, Output>,
    input: z.output<Input>,
    options?: CallOptions,
  ): Promise<z.output<Output>>;
};

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_ANSWER_BYTES = 64 * 2 ** 20;

/** Reads JSON up to a limit, so that no node can fill its caller's memory. */
async function readBody({ body }: Response): Promise<unknown> {
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    bytes += chunk.value.length;
    if (bytes > MAX_ANSWER_BYTES) return reader?.cancel();
    text += decoder.decode(chunk.value, { stream: true });
  }
  return JSON.parse(text);
}

export function createNodeClient(deployment: Deployment, signer: Signer): NodeClient {
  const tokens = new Map<Address, { header: Promise<string>; renewAt: number }>();

  // A token lasts half the longest allowed and is renewed half way, which leaves room for clock skew.
  function authorization(node: Address): Promise<string> {
    const now = Math.floor(Date.now() / 1_000);
    const token = tokens.get(node);
    if (token && now < token.renewAt) return token.header;

    const claim = { caller: signer.address, expires: now + MAX_ACCESS_SECONDS / 2 };
    const header = signer
      .signTypedData(accessTypedData(deployment, { ...claim, node }))
      .then((signature) => formatAccessToken({ ...claim, signature }));
    header.catch(() => tokens.delete(node));
    tokens.set(node, { header, renewAt: now + MAX_ACCESS_SECONDS / 4 });
    return header;
  }

  return {
    signer,
    async call(node, route, input, { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = {}) {
      const unavailable = (what: string, cause?: unknown): QuorateError =>
        new QuorateError("unavailable", `Node ${node.account} ${what}. Check that it is running.`, { cause });

      const headers = {
        authorization: await authorization(node.account),
        "content-type": "application/json",
      };
      const timeout = AbortSignal.timeout(timeoutMs);
      const { ok, body } = await fetch(node.endpoint.replace(/\/+$/, "") + route.path, {
        method: "POST",
        headers,
        body: stringify(input),
        redirect: "error",
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      })
        .then(async (response) => ({ ok: response.ok, body: await readBody(response) }))
        .catch((cause) => {
          throw unavailable("did not answer", cause);
        });

      if (!ok) {
        const error = ErrorBody.safeParse(body).data?.error;
        throw error ? new QuorateError(error.code, error.message) : unavailable("gave an unreadable error");
      }
      const output = route.output.safeParse(body);
      if (!output.success) throw unavailable("gave an unreadable answer", output.error);
      return output.data;
    },
  };
}
