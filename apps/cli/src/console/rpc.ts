// The page's way to the chain: the few reads that it makes, and nothing that the operator's RPC says in words.
import { readerAbi, readerCode } from "@quorate/contracts";
import { createRateLimit, type Rate } from "@quorate/host";
import { type Deployment, parse, schema } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { isBehind, MAX_BATCH, READER, revertDataOf } from "@quorate/sdk/internal";
import { BaseError, decodeFunctionData, type Hex } from "viem";
import { z } from "zod";

/** For all visitors together, since they spend the quota that the node's own work needs. */
const RATE: Rate = { burst: 1_000, perSecond: 100 };

/** `symbol()`, `decimals()` and `balanceOf(address)`, which may be asked of a stranger's contract. */
const TOKEN_READ = /^0x(95d89b41|313ce567|70a08231[\da-f]{64})$/;
const TOKEN_GAS = "0xf4240";

const Envelope = z.object({ id: z.number().nullish(), method: z.string(), params: z.unknown().default([]) });

/** So many views in one batch count as a call. */
const VIEWS_PER_CALL = 10;

/** The views in a call of Reader.sol, or none if it is not one. */
function viewsIn(data: Hex): readonly { target: string }[] {
  try {
    return decodeFunctionData({ abi: readerAbi, data }).args[0];
  } catch {
    return [];
  }
}

/** The methods that pass, each with the only parameters that it may have. */
function readsOf({ contracts }: Deployment): Map<string, z.ZodType> {
  const { address, hash, hex } = schema;
  const ours = new Set(Object.values(contracts).map((it) => it.toLowerCase()));
  const contract = address.refine((it) => ours.has(it.toLowerCase()));
  const number = z.string().regex(/^0x[\da-f]{1,16}$/);
  const height = number.or(z.literal("latest"));
  const block = height.or(z.strictObject({ blockHash: hash }));
  // A funder's allowance to `Mandates`, and a dry run of `approve` or `increaseAllowance` for it.
  const mandates = `0{24}${contracts.Mandates?.slice(2)}`;
  const funding = new RegExp(
    `^0x(dd62ed3e[\\da-f]{64}${mandates}|(095ea7b3|39509351)${mandates}[\\da-f]{64})$`,
    "i",
  );
  const call = z.union([
    z.strictObject({ to: contract, data: hex }),
    z.strictObject({ to: address, data: z.string().regex(TOKEN_READ), gas: z.literal(TOKEN_GAS) }),
    z
      .strictObject({ from: address.optional(), to: address, data: z.string().regex(funding) })
      .transform((it) => ({ ...it, gas: TOKEN_GAS })),
  ]);
  const areOurs = (views: readonly { target: string }[]): boolean =>
    views.length > 0 && views.length <= MAX_BATCH && views.every((it) => ours.has(it.target.toLowerCase()));
  const batch = z.tuple([
    z.strictObject({ to: z.literal(READER), data: hex.refine((data) => areOurs(viewsIn(data))) }),
    block,
    z.strictObject({ [READER]: z.strictObject({ code: z.literal(readerCode) }) }),
  ]);
  const filter = z.strictObject({
    address: contract.or(z.array(contract).min(1)),
    topics: z.array(hash.or(z.array(hash).max(64)).nullable()).max(4),
    fromBlock: number,
    toBlock: number,
  });
  // Whether a block has any log at all tells an RPC that has pruned them from one that hides some.
  // So any part of one block's may be asked for too, such as the transfers that a call made.
  const oneBlock = z
    .strictObject({
      address: address.or(z.array(address).max(64)).optional(),
      topics: filter.shape.topics.optional(),
      fromBlock: number,
      toBlock: number,
    })
    .refine(({ fromBlock, toBlock }) => fromBlock === toBlock);
  return new Map<string, z.ZodType>([
    ["eth_chainId", z.tuple([])],
    ["eth_blockNumber", z.tuple([])],
    ["eth_getBlockByNumber", z.tuple([height, z.literal(false)])],
    ["eth_getBalance", z.tuple([address, block])],
    ["eth_getCode", z.tuple([address, block])],
    ["eth_getTransactionByHash", z.tuple([hash])],
    ["eth_call", z.tuple([call, block]).or(batch)],
    ["eth_getLogs", z.tuple([filter.or(oneBlock)])],
  ]);
}

function isOverQuota(error: unknown): boolean {
  const says429 = (link: unknown): boolean => Object(link).status === 429 || Object(link).code === 429;
  return error instanceof BaseError && error.walk(says429) !== null;
}

export function createRpcProxy({ client, deployment }: Connection): (body: unknown) => Promise<Response> {
  const reads = readsOf(deployment);
  const fits = createRateLimit(RATE);

  return async (body) => {
    const { id = null, method, params: asked } = parse(Envelope, body, "JSON-RPC call");
    const fail = (code: number, message: string, data?: string): Response =>
      Response.json({ jsonrpc: "2.0", id, error: { code, message, data } });

    const params = reads.get(method)?.safeParse(asked).data;
    if (!params) return fail(-32601, "the console makes no such call");
    const [{ to, data = "0x" } = {}] = method === "eth_call" ? (params as { to?: string; data?: Hex }[]) : [];
    const cost = to === READER ? Math.ceil(viewsIn(data).length / VIEWS_PER_CALL) || 1 : 1;
    if (!fits("all", cost)) return fail(429, "too many requests");
    try {
      const result = await client.request({ method, params } as never, { retryCount: 0 });
      return Response.json({ jsonrpc: "2.0", id, result });
    } catch (error) {
      // A provider's own words can name the provider, the account or the key.
      const data = revertDataOf(error);
      if (data !== undefined) return fail(3, "execution reverted", data);
      if (isBehind(error)) return fail(-32000, "header not found");
      return isOverQuota(error) ? fail(429, "too many requests") : fail(-32603, "it gave the node no answer");
    }
  };
}
