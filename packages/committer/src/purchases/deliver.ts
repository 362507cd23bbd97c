// Makes a purchase's one paid call, and brings what came of it back to the agent as a reply.
import type { Replica } from "@quorate/memory";
import {
  bodyOfDelivery,
  describeError,
  isQuorateError,
  mayBuy,
  type Request,
  requestOf,
  requestTypedData,
  sleep,
} from "@quorate/protocol";
import { type Connection, type PurchaseOrder, type PurchaseState, purchaseOf } from "@quorate/sdk";
import { describeTime } from "@quorate/sdk/internal";
import type { ToolHost } from "@quorate/tools";
import type { Views } from "@quorate/validation";
import type { Address, LocalAccount } from "viem";
import type { Ports } from "../member/ports.ts";

export type Caller = Pick<Ports, "runtime" | "settings"> & {
  replica: Pick<Replica, "at">;
  connection: Connection;
  account: LocalAccount;
  views: Pick<Views, "current">;
  toolHost?: ToolHost | undefined;
  submit(request: Request): Promise<unknown>;
};

type Task = {
  agentId: number;
  /** Of its verdict. */
  seq: number;
  state: PurchaseState;
  /** In which `state` was read. */
  blockNumber: number;
  /** True at most once, ever. */
  claim(): Promise<boolean>;
};

/** The seller's RPC may be behind this node's, and the call cannot be made again. */
const SELLER_LAG_MS = 2_000;

const TransferWithAuthorization = [
  { name: "from", type: "address" },
  { name: "to", type: "address" },
  { name: "value", type: "uint256" },
  { name: "validAfter", type: "uint256" },
  { name: "validBefore", type: "uint256" },
  { name: "nonce", type: "bytes32" },
] as const;

/** Says whether nothing is left to do. */
export async function deliver(caller: Caller, task: Task): Promise<boolean> {
  const { connection, account, replica, runtime, settings } = caller;
  const { agentId, state, blockNumber } = task;
  const record = (await replica.at(agentId, task.seq))?.record;
  if (!record) return false;
  // A revoked grant has erased it, or it did not come from `buy`.
  const { origin, proposal } = requestOf(record) ?? {};
  const order = proposal && purchaseOf(connection, proposal.action);
  if (!order || !proposal.purchase || origin?.kind !== "directive") return true;

  await sleep(SELLER_LAG_MS, runtime.signal);
  if (runtime.signal.aborted) return false;
  const { from, text } = await call(caller, task, order, proposal.purchase.url);
  const { cause } = origin;
  const body = bodyOfDelivery(cause, { from, text, blockNumber, validBefore: state.validBefore });
  if (!body) return true;
  const signature = await account.signTypedData(requestTypedData(connection.deployment, body, "reply"));
  const answer = { version: 1, blockNumber, signature } as const;

  // It is kept nowhere else, so it is offered for as long as a pause or a cap may end in time.
  for (;;) {
    try {
      await caller.submit({ ...body, origin: { kind: "reply", from, cause, answer } });
      return true;
    } catch (error) {
      if (runtime.signal.aborted) return false;
      const isFinal = isQuorateError(
        error,
        "forbidden",
        "invalid_input",
        "refused",
        "expired",
        "unauthenticated",
      );
      if (isFinal || Date.now() > body.deadline * 1_000) {
        runtime.log.warn({ agentId, reason: describeError(error) }, "the result of a purchase was refused");
        return true;
      }
      await sleep(settings.retryMs, runtime.signal);
    }
  }
}

/** The seller's words, or else this node's on why there are none. */
async function call(
  { connection, account, views, toolHost, runtime }: Caller,
  { agentId, state, claim }: Task,
  { token, payee, price, nonce }: PurchaseOrder,
  url: string,
): Promise<{ from: Address; text: string }> {
  const { status, purse, validBefore } = state;
  const fate = {
    open: `Unless the seller has taken the price by ${describeTime(validBefore)}, it returns to the account.`,
    lapsed: "The price returns to the account.",
    refunded: "The price has returned to the account.",
    taken: "The seller has taken the price.",
  }[status];
  const none = (why: string) => ({ from: account.address, text: `There is no answer. ${why} ${fate}` });

  const [view, access] = await Promise.all([views.current(agentId), toolHost?.web?.()]);
  const offer = { token, payee, price };
  if (!(await claim())) return none("The node stopped during the call, which is never made twice.");
  if (status !== "open") return none("The purchase had ended before the call could be made.");
  if (!access) return none("The node has no access to the web.");
  if (view.status !== "ready" || !mayBuy(view.definition.purchases, url, offer))
    return none("The agent's definition does not allow that host and price.");

  const { chainId } = connection.deployment;
  const message = {
    from: purse,
    to: payee,
    value: price,
    validAfter: 0n,
    validBefore: BigInt(validBefore),
    nonce,
  };
  const result = await access.market.buy({
    url: new URL(url),
    chainId,
    offer,
    signal: runtime.signal,
    authorize: async (domain) => ({
      authorization: Object.fromEntries(Object.entries(message).map(([key, value]) => [key, String(value)])),
      signature: await account.signTypedData({
        domain: { ...domain, chainId, verifyingContract: token },
        types: { TransferWithAuthorization },
        primaryType: "TransferWithAuthorization",
        message,
      }),
    }),
  });
  if (runtime.signal.aborted && !result.ok)
    return none("The node stopped during the call, which is never made twice.");
  runtime.log.info({ agentId, nonce, outcome: result.ok ? "answered" : result.error }, "a purchase was made");
  return result.ok ? { from: payee, text: String(result.output) } : none(result.message);
}
