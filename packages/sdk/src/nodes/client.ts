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
  within,
} from "@quorate/protocol";
import type { Address } from "viem";
import type { z } from "zod";
import { post } from "#post";
import type { Signer } from "../connection.ts";

/** The options of one call to a node. */
export type CallOptions = { signal?: AbortSignal | undefined; timeoutMs?: number };

/** Calls nodes as one signer. */
export type NodeClient = {
  signer: Signer;
  /** For the SDK's own functions. Throws the node's error, or `unavailable` if it gave no readable answer in time. */
  call<Input extends z.ZodType, Output extends z.ZodType>(
    node: Member,
    route: Route<Input, Output>,
    input: z.output<Input>,
    options?: CallOptions,
  ): Promise<z.output<Output>>;
};

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_ANSWER_BYTES = 64 * 2 ** 20;

/** Whether a call failed before any of it was sent. A browser does not say, so there it may always have been. */
export function neverConnected(error: unknown): boolean {
  return ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"].includes(Object(Object(error).cause).code);
}

/**
 * A client that signs its calls to committees as `signer`. A function that calls a committee takes it as `nodes`.
 *
 * @example
 * import { privateKeyToAccount } from "viem/accounts";
 *
 * const account = privateKeyToAccount(process.env.PRIVATE_KEY as `0x${string}`);
 * const nodes = createNodeClient(connection.deployment, account);
 */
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
      const url = node.endpoint.replace(/\/+$/, "") + route.path;
      const { ok, body } = await within({ signals: [signal], timeoutMs }, async (signal) => {
        const reply = await post(url, {
          headers,
          body: stringify(input),
          maxBytes: MAX_ANSWER_BYTES,
          signal,
        });
        return { ok: reply.status < 300, body: JSON.parse(reply.text) };
      }).catch((cause) => {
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
