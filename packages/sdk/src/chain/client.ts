import { type Deployment, QuorateError, randomHash } from "@quorate/protocol";
import {
  createPublicClient,
  defineChain,
  type EIP1193RequestFn,
  http,
  numberToHex,
  type PublicClient,
  type Transport,
  zeroAddress,
} from "viem";
import { post } from "#post";
import type { Connection } from "../connection.ts";
import { createFailover, type OnFailover, type Send } from "./failover.ts";
import { errorKindOf, toRpcError } from "./failures.ts";
import { send } from "./retry.ts";
import { request } from "./rpc.ts";

/** All that viem is told of the URL, since it repeats what it knows in every error. It is never fetched. */
const STAND_IN_URL = "http://rpc.invalid";

/** Shorter parts of a URL are words such as `v3`, and no keys. */
const SHORTEST_KEY = 8;

/** Above viem's own limit, whose error makes a caller ask for less. */
const MAX_ANSWER_BYTES = 256 * 2 ** 20;

/** The options of {@link createChainClient}. */
export type ChainClientOptions = {
  /** With several, calls fail over from one to the next. */
  rpcUrl: string | readonly string[];
  chainId: number;
  /** With it, each of several RPCs must also hold the deployment's first block before it is used. */
  deployment?: Deployment;
  onFailover?: OnFailover;
  timeoutMs?: number;
};

/**
 * A viem client that is fit for verifying: it caches nothing, follows no contract's off-chain lookup,
 * and keeps `rpcUrl`, which may hold an API key, out of its errors and its properties.
 *
 * @example
 * const { deployment } = connection;
 * const client = createChainClient({ rpcUrl: "https://rpc.example.com", chainId: deployment.chainId });
 * const agent = await resolveAgent({ client, deployment }, "treasury");
 */
export function createChainClient(options: ChainClientOptions): PublicClient {
  const { rpcUrl, chainId, deployment, onFailover, timeoutMs = 20_000 } = options;
  const transportOf = (url = ""): Transport =>
    http(STAND_IN_URL, { fetchFn: fetcherOf(url), retryCount: 2, retryDelay: 50, timeout: timeoutMs });
  const [firstUrl, ...otherUrls] = [rpcUrl].flat();
  const [first, others] = [transportOf(firstUrl), otherUrls.map((url) => transportOf(url))];

  async function admit(request: Send): Promise<void> {
    const connection = { client: { request }, deployment } as Connection;
    await (deployment ? checkDeployment(connection) : checkChainId(connection, chainId));
    await checkPinning(connection);
  }

  const transport: Transport = (config) => {
    const inner = first(config);
    const sendOnce =
      ({ request }: typeof inner): Send =>
      (call) =>
        request(call, { retryCount: 0 });
    const deliver: (...args: Parameters<EIP1193RequestFn>) => Promise<unknown> =
      others.length === 0
        ? inner.request
        : createFailover([inner, ...others.map((other) => other(config))].map(sendOnce), {
            admit,
            onFailover,
          });
    const worded: typeof deliver = (...args) =>
      deliver(...args).catch((error) => {
        throw errorKindOf(error) === "unreachable" ? toRpcError(error) : error;
      });
    return { ...inner, request: worded as EIP1193RequestFn };
  };
  const chain = defineChain({
    id: chainId,
    name: `chain ${chainId}`,
    nativeCurrency: { name: "Ether", symbol: "ETH", decimals: 18 },
    rpcUrls: { default: { http: [] } },
  });
  return createPublicClient({ chain, transport, cacheTime: 0, ccipRead: false, pollingInterval: 250 });
}

function fetcherOf(rpcUrl: string): (input: unknown, init?: RequestInit) => Promise<Response> {
  const url = URL.parse(rpcUrl);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new QuorateError(
      "invalid_input",
      "The RPC URL is not valid. Give one that starts with http:// or https://.",
    );
  }
  const login =
    url.username || url.password ? btoa(`${unescaped(url.username)}:${unescaped(url.password)}`) : "";
  const keys = [login, url.username, url.password, ...`${url.pathname}${url.search}`.split(/[/?&=]/)]
    .flatMap((part) => [part, unescaped(part)])
    .filter((part) => part.length >= SHORTEST_KEY);
  url.username = url.password = "";

  return async (_standIn, init) => {
    const headers = new Headers(init?.headers);
    if (login) headers.set("authorization", `Basic ${login}`);
    const response = await fetchRpc(url, { ...init, headers }).catch((error) => {
      // The failure's own causes name the host, where some providers put the key.
      throw init?.signal?.aborted ? error : new Error("the connection failed");
    });
    return keys.length === 0 ? response : withoutKeys(response, keys);
  };
}

/** An RPC on plain HTTP is near, so the cost of a call matters more than the compression that `fetch` asks for. */
async function fetchRpc(url: URL, init: RequestInit & { headers: Headers }): Promise<Response> {
  if (url.protocol === "https:") return fetch(url, init);
  const { status, header, text } = await post(url.href, {
    headers: Object.fromEntries(init.headers),
    body: String(init.body),
    maxBytes: MAX_ANSWER_BYTES,
    ...(init.signal && { signal: init.signal }),
  });
  return responseOf(text, status, header);
}

/** With only the headers that anything reads. */
function responseOf(
  text: string,
  status: number,
  header: (name: string) => string | null | undefined,
): Response {
  const headers = ["content-type", "retry-after"].map((name): [string, string] => [name, header(name) ?? ""]);
  return new Response(text || null, { status, headers: headers.filter(([, value]) => value) });
}

/** Providers quote the key when they refuse it. A result is left alone: it must not vary with the URL. */
async function withoutKeys(response: Response, keys: readonly string[]): Promise<Response> {
  const text = await response.text();
  const isResult = response.ok && /^\s*[[{]/.test(text) && !/"error"\s*:\s*[{"]/.test(text);
  const body = isResult ? text : keys.reduce((rest, key) => rest.replaceAll(key, "***"), text);
  return responseOf(body, response.status, (name) => response.headers.get(name));
}

function unescaped(part: string): string {
  return (
    new URLSearchParams(`part=${part.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("part") ?? part
  );
}

export async function checkChainId(connection: Connection, chainId: number): Promise<void> {
  const actual = Number(await request(connection, "eth_chainId"));
  if (actual === chainId) return;
  throw new QuorateError(
    "wrong_chain",
    `The RPC serves chain ${actual}, and the contracts are on chain ${chainId}. Use an RPC for chain ${chainId}.`,
  );
}

/** Checks that a read at a block that does not exist fails. Some gateways answer it from the latest. */
export async function checkPinning(connection: Connection): Promise<void> {
  try {
    await send(connection, "eth_call", [{ to: zeroAddress }, { blockHash: randomHash() }], { lagRetries: 0 });
  } catch (error) {
    if (errorKindOf(error) === "refused") return;
    throw error;
  }
  throw new QuorateError(
    "wrong_chain",
    "The RPC answered a read at a block that does not exist, so it ignores which block is asked for. Use another RPC.",
  );
}

/** Checks that the RPC answers, and that its chain is the one that the contracts were deployed on. */
export async function checkDeployment(connection: Connection): Promise<void> {
  const { chainId, startBlock, startBlockHash } = connection.deployment;
  await checkChainId(connection, chainId);
  const block = await request(connection, "eth_getBlockByNumber", [numberToHex(startBlock), false]);
  if (block?.hash === startBlockHash) return;
  if (!block && (await request(connection, "eth_syncing").catch(() => false))) {
    throw new QuorateError("unavailable", "The RPC is still syncing. Let it finish, or use another.");
  }
  throw new QuorateError(
    "wrong_chain",
    `Chain ${chainId} was reset since the contracts were deployed. Run \`quorate dev\` with a new --home, or deploy again and run \`quorate init\`.`,
  );
}
