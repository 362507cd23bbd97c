// The agent's account as pages see it. There is no key here, so nothing that a page says can move anything.
import { Action, type BrowserFrame, hasAction, readJson, schema } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import type { ToolContext } from "@quorate/tools";
import { BaseError, isAddressEqual, numberToHex } from "viem";
import { z } from "zod";
import type { WalletAnswer } from "./provider.ts";

export type Wallet = {
  /** Answers the JSON that a page at `origin` sent. It never throws. */
  answer(origin: string, call: unknown): Promise<WalletAnswer>;
  /** The transaction that has been asked for since it was last taken. */
  take(): BrowserFrame["transaction"];
};

const MAX_CALL_LENGTH = 100_000;
/** Each one costs the operator a call to its RPC. */
const MAX_READS = 300;

const codes = {
  rejected: 4001,
  unsupported: 4200,
  unknownChain: 4902,
  revert: 3,
  params: -32602,
  rpc: -32000,
};
const refuse = (code: number, message: string): WalletAnswer => ({ error: { code, message } });

const Call = z.object({ method: z.string(), params: z.array(z.unknown()) });
const quantity = z
  .string()
  .regex(/^0x[\da-f]{1,64}$/i)
  .transform(BigInt);
const Transaction = z.object({
  from: schema.address.nullish(),
  to: schema.address,
  value: quantity.nullish(),
  data: schema.hex.nullish(),
  input: schema.hex.nullish(),
  chainId: quantity.nullish(),
});

/** The reads that pages may make, each with its parameters moved to the pin. */
const reads = new Map<string, (params: unknown[], block: string) => unknown[]>([
  ["eth_call", ([call], block) => [call, block]],
  ["eth_estimateGas", ([call], block) => [call, block]],
  ["eth_getBalance", ([account], block) => [account, block]],
  ["eth_getCode", ([account], block) => [account, block]],
  ["eth_getTransactionCount", ([account], block) => [account, block]],
  ["eth_getBlockByNumber", ([tag], block) => [/^0x/.test(String(tag)) ? tag : block, false]],
  ["eth_gasPrice", () => []],
]);

export function createWallet(
  options: Pick<ToolContext, "connection" | "agent" | "pin"> & {
    hosts: readonly string[];
    onRefusal(reason: string): void;
  },
): Wallet {
  const { connection, agent, pin, hosts, onRefusal } = options;
  const { chainId } = connection.deployment;
  const block = numberToHex(pin.number);
  const permissions = [{ parentCapability: "eth_accounts" }];
  const facts = new Map<string, unknown>([
    ["eth_accounts", [agent.account]],
    ["eth_requestAccounts", [agent.account]],
    ["eth_chainId", numberToHex(chainId)],
    ["net_version", String(chainId)],
    ["eth_blockNumber", block],
    ["wallet_getPermissions", permissions],
    ["wallet_requestPermissions", permissions],
  ]);
  let asked: BrowserFrame["transaction"];
  let readCount = 0;

  function actionIn(param: unknown): Action | undefined {
    const { from, to, value, data, input, chainId: chain } = Transaction.safeParse(param).data ?? {};
    if (from && !isAddressEqual(from, agent.account)) return undefined;
    if ((chain ?? BigInt(chainId)) !== BigInt(chainId) || (data && input && data !== input)) return undefined;
    const action = Action.safeParse({ target: to, value: value ?? 0n, data: data ?? input ?? "0x" }).data;
    return action && hasAction(action) ? action : undefined;
  }

  function send(origin: string, param: unknown): WalletAnswer {
    const action = actionIn(param);
    if (!action || asked) {
      const why = action
        ? "it had already asked for one"
        : "it is not a call from this account on this chain";
      onRefusal(`The wallet refused a page's transaction: ${why}.`);
      return refuse(action ? codes.rejected : codes.params, `The transaction is refused: ${why}.`);
    }
    asked = { origin, action };
    // A made-up hash would have the page say that it was paid.
    return refuse(codes.rejected, "Nothing was sent. The agent may propose this transaction to its quorum.");
  }

  async function read(method: string, params: unknown[]): Promise<WalletAnswer> {
    if (++readCount > MAX_READS) return refuse(codes.rpc, "This session has read the chain too often.");
    try {
      return { result: await connection.client.request({ method, params } as never) };
    } catch (error) {
      // An RPC's own words may hold its URL or key, so only a revert's data is passed on.
      const hasData = (it: unknown): boolean => schema.hex.safeParse(Object(it).data).success;
      const revert = error instanceof BaseError && error.walk(hasData);
      if (!revert) return refuse(codes.rpc, "The chain did not answer that.");
      return { error: { code: codes.revert, message: "execution reverted", data: Object(revert).data } };
    }
  }

  return {
    async answer(origin, call) {
      if (!hosts.includes(origin)) return refuse(codes.rejected, "Only a listed host may use the wallet.");
      const parsed = typeof call === "string" && call.length <= MAX_CALL_LENGTH && readJson(Call, call);
      if (!parsed)
        return refuse(codes.params, "The request must be a method and a short list of parameters.");

      const { method, params } = parsed;
      if (facts.has(method)) return { result: facts.get(method) };
      if (method === "eth_sendTransaction") return send(origin, params[0]);
      if (method === "wallet_switchEthereumChain") {
        const isOwn = quantity.safeParse(Object(params[0]).chainId).data === BigInt(chainId);
        return isOwn
          ? { result: null }
          : refuse(codes.unknownChain, `The account is on chain ${chainId} alone.`);
      }
      const atPin = reads.get(method);
      if (atPin) return read(method, atPin(params, block));
      onRefusal(`The wallet refused ${quote(clip(method, 50))}: it holds no key, and signs nothing.`);
      return refuse(codes.unsupported, "This wallet holds no key, and does not support that method.");
    },
    take() {
      const taken = asked;
      asked = undefined;
      return taken;
    },
  };
}
