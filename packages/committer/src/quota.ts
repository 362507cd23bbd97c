// Holds askers to their shares as their requests come in. Later would be too late: a certificate that no relayer
// will pay for holds up every other request to its agent.
import {
  askerShares,
  type Caps,
  createLocks,
  type Database,
  type Hold,
  openMeter,
  openUsageLog,
} from "@quorate/host";
import type { Replica } from "@quorate/memory";
import { bytesOf, type Definition, QuorateError, type Request } from "@quorate/protocol";
import { type Connection, getChainRequest } from "@quorate/sdk";
import { formatCoin } from "@quorate/sdk/internal";
import { partyOf, type View, whyForbidden } from "@quorate/validation";
import { LRUCache } from "lru-cache";
import type { Hash } from "viem";
import { gasOf, partOf, REFUSAL_GAS } from "./costs.ts";
import type { Pending } from "./machine/state.ts";
import type { Pool } from "./member/pool.ts";

/** What an operator allows askers. */
export type Allowance = {
  /** In gwei. */
  gasCaps?: Caps | undefined;
  /** In wei, for a request on chain by anyone but the owner. */
  leastTip?: bigint | undefined;
  now?: (() => number) | undefined;
};

/** This member will not take the request, and offering it again soon would not help. */
export class OverQuota extends QuorateError {}

export type Quota = {
  /**
   * Has `add` pool a request if it fits, and throws {@link OverQuota} if not. What another member has taken
   * `isVouchedFor`: it is counted, and taken whether or not it fits, so that the members' pools stay alike.
   */
  admit(
    view: View,
    taken: { id: Hash; request: Request; isVouchedFor: boolean },
    add: () => Promise<void>,
  ): Promise<void>;
  /** Counts what a request has cost, now that the chain shows its answer or its refusal. */
  charge(view: View, pending: Pending): Promise<void>;
};

/** A relayer must have room for a quarter more gas than it expects, at twice the base fee. */
const RELAYER_MARGIN = 2.5;
const PRICE_MS = 30_000;

/** Strangers together get a quarter of the pool's room for an agent, and half of all its room. */
const STRANGERS_ROOM = { forAgent: 512, bytesForAgent: 2 ** 23, inAll: 8_192 };

type Taken = { agentId: number; isStranger: boolean; bytes: number; hold: Hold; isPooled: boolean };

const definitionIn = (view: View): Definition | undefined =>
  view.status === "ready" ? view.definition : undefined;

export async function openQuota(
  options: Allowance & { connection: Connection; database: Database; pool: Pool; replica: Replica },
): Promise<Quota> {
  const { connection, database, pool, replica, gasCaps = {}, leastTip = 0n, now } = options;
  const meter = await openMeter(database, { name: "asked-gas", now });
  const usage = await openUsageLog(database, now);
  const inTurn = createLocks<Hash>();
  const taken = new Map<Hash, Taken>();
  const prices = new LRUCache<"gwei", number>({
    max: 1,
    ttl: PRICE_MS,
    fetchMethod: async () => Number(await connection.client.getGasPrice()) / 1e9,
  });
  const receipts = new LRUCache<Hash, { gasUsed: number; gwei: number }>({
    max: 64,
    async fetchMethod(hash) {
      const receipt = await connection.client.getTransactionReceipt({ hash });
      const wei = receipt.gasUsed * receipt.effectiveGasPrice + BigInt(Object(receipt).l1Fee ?? 0);
      return { gasUsed: Number(receipt.gasUsed), gwei: Number(wei) / 1e9 };
    },
  });

  const sharesOf = (view: View, request: Request) =>
    askerShares(gasCaps, partyOf(view.agent, definitionIn(view), request)).filter(({ limit }) =>
      Number.isFinite(limit),
    );

  function forgetEnded(): void {
    for (const [id, { hold, isPooled }] of taken) {
      if (!isPooled || pool.get(id)) continue;
      hold.release();
      taken.delete(id);
    }
  }

  async function requireTip(view: View, request: Request, isVouchedFor: boolean): Promise<void> {
    const { origin, asker } = request;
    if (origin.kind !== "chain" || asker === view.agent.owner) return;
    const { tip = 0n } =
      (await getChainRequest(connection, origin.id, { blockHash: view.landed.hash })) ?? {};
    const definition = definitionIn(view);
    const forbidden = tip === 0n && definition && whyForbidden(view.agent, definition, request);
    if (forbidden) throw new OverQuota("forbidden", forbidden);
    if (tip >= leastTip || isVouchedFor) return;
    const least = formatCoin(connection, leastTip);
    throw new OverQuota(
      "refused",
      `This member takes no request on chain with a tip under ${least}. Tip more.`,
    );
  }

  function requireRoom({ agentId }: Request): void {
    const strangers = [...taken.values()].filter(({ isStranger }) => isStranger);
    const own = strangers.filter((it) => it.agentId === agentId);
    const hasRoom =
      strangers.length < STRANGERS_ROOM.inAll &&
      own.length < STRANGERS_ROOM.forAgent &&
      own.reduce((sum, { bytes }) => sum + bytes, 0) < STRANGERS_ROOM.bytesForAgent;
    if (hasRoom) return;
    const message =
      "Too many requests from askers whom the agent does not list are waiting. Try again later.";
    throw new OverQuota("rate_limited", message);
  }

  async function holdFor(
    view: View,
    request: Request,
    isStranger: boolean,
    isVouchedFor: boolean,
  ): Promise<Hold> {
    const shares = sharesOf(view, request);
    const price = shares.length > 0 ? await prices.forceFetch("gwei") : 0;
    const { likely, most } = gasOf(definitionIn(view), request);
    const least = likely * RELAYER_MARGIN * price;
    // A stranger may ask for the costliest possible answer, so that much is held until it has been given.
    const hold = await meter.hold(shares, {
      least: isVouchedFor ? Number.NEGATIVE_INFINITY : least,
      most: Math.max(least, isStranger ? most * price : 0),
    });
    if ("reason" in hold) throw new OverQuota("rate_limited", hold.reason);
    return hold;
  }

  async function costOf(view: View, { id, request }: Pending): Promise<number> {
    const answer = await replica.answerTo(request.agentId, id);
    if (!answer) return REFUSAL_GAS * (await prices.forceFetch("gwei"));
    const [entry] = await replica.entries(request.agentId, answer.seq, 1);
    // An RPC may lack the receipt of a block that it has, and the asker's answer must not wait for that.
    const paid = entry && (await receipts.fetch(entry.txHash).catch(() => undefined));
    const definition = definitionIn(view);
    if (paid && answer.record) return paid.gwei * partOf(definition, answer.record, paid.gasUsed);
    return gasOf(definition, request).likely * (await prices.forceFetch("gwei"));
  }

  return {
    // The asker and every other member may bring the same request at once.
    admit: (view, { id, request, isVouchedFor }, add) =>
      inTurn(id, async () => {
        if (pool.get(id)) return;
        await requireTip(view, request, isVouchedFor);
        forgetEnded();
        const { agentId, isStranger = false } = partyOf(view.agent, definitionIn(view), request);
        const hold = await holdFor(view, request, isStranger, isVouchedFor);
        const place = {
          agentId,
          isStranger,
          bytes: isStranger ? bytesOf(request) : 0,
          hold,
          isPooled: false,
        };
        try {
          if (isStranger && !isVouchedFor) requireRoom(request);
          taken.set(id, place);
          await add();
        } catch (error) {
          hold.release();
          throw error;
        } finally {
          place.isPooled = true;
        }
        await usage.add(agentId, { requests: 1 });
      }),

    async charge(view, pending) {
      const shares = sharesOf(view, pending.request);
      if (shares.length > 0) await meter.add(shares, await costOf(view, pending));
    },
  };
}
