import { QuorateError } from "@quorate/protocol";
import { errorKindOf, isBehind, revertDataOf, toRpcError, wordsOf } from "./failures.ts";

type Call = { method: string; params?: unknown };
export type Send = (call: Call) => Promise<unknown>;

/** Hears that calls now go to another RPC. Both are places in the list, from 1, since a URL is a secret. */
export type OnFailover = (event: { from: number; to: number; reason: string }) => void;

/** How nodes word a block's state that they no longer hold. Another RPC may hold it. */
const pruned = /missing trie node|out ?of ?range|state.*(not available|unavailable|pruned)/i;

/** When an RPC's head has stood still for this long, the others are asked for theirs. */
const STALL_MS = 60_000;

/** `admitted` settles once it has shown that it serves the right chain. `head` is the latest block that it gave. */
type Rpc = { send: Send; admitted?: Promise<void> | undefined; head: number };

/**
 * Sends each call to one RPC for as long as that one works and keeps up, so that the head does not flap, and
 * then moves to the next. A call is passed on unchanged: a read at a block is answered at that block or fails.
 */
export function createFailover(
  sends: readonly Send[],
  { admit, onFailover }: { admit(send: Send): Promise<void>; onFailover?: OnFailover | undefined },
): Send {
  const rpcs: Rpc[] = sends.map((send) => ({ send, head: -1 }));
  let current = 0;
  let watched = { head: -1, at: performance.now() };

  async function ask(rpc: Rpc, call: Call): Promise<unknown> {
    // Asked for logs past its head, a node gives those that it has and no error.
    const toBlock = call.method === "eth_getLogs" ? Number(Object(call.params)[0]?.toBlock) : Number.NaN;
    if (toBlock > rpc.head) await ask(rpc, { method: "eth_blockNumber" });
    if (toBlock > rpc.head) {
      throw new QuorateError("unavailable", `The RPC has not reached block ${toBlock}. Let it catch up.`);
    }
    const result = await rpc.send(call);
    if (call.method === "eth_blockNumber") rpc.head = Number(result);
    if (call.method === "eth_getBlockByNumber" && Object(call.params)[0] === "latest") {
      rpc.head = Number(Object(result).number ?? -1);
    }
    return result;
  }

  async function headOf(rpc: Rpc): Promise<number> {
    try {
      rpc.admitted ??= admit(rpc.send);
      await rpc.admitted;
      return Number(await ask(rpc, { method: "eth_blockNumber" }));
    } catch {
      rpc.admitted = undefined;
      return -1;
    }
  }

  /** An RPC that has lost its peers answers every call, from a chain that no longer grows. */
  async function leaveIfStalled(): Promise<void> {
    const from = current;
    const own = rpcs[from] as Rpc;
    const { head } = own;
    const isDue = head === watched.head && performance.now() - watched.at >= STALL_MS;
    if (isDue || head !== watched.head) watched = { head, at: performance.now() };
    if (!isDue) return;
    const heads = await Promise.all(rpcs.map((rpc) => (rpc === own ? -1 : headOf(rpc))));
    const to = heads.findIndex((other) => other > head);
    // It is asked last, so that a block which has only just been made does not count against it.
    if (to === -1 || (await headOf(own)) !== head || current !== from) return;
    current = to;
    onFailover?.({
      from: from + 1,
      to: to + 1,
      reason: `The RPC has been stuck at block ${head} for a minute.`,
    });
  }

  return async (call) => {
    void leaveIfStalled();
    const first = current;
    const errors = { ofCall: [] as unknown[], ofCheck: [] as unknown[] };
    let outage: unknown;
    for (let step = 0; step < rpcs.length; step++) {
      const index = (first + step) % rpcs.length;
      const rpc = rpcs[index] as Rpc;
      let isAdmitted = false;
      const stay = (): void => {
        if (outage === undefined || current !== first || index === first) return;
        current = index;
        onFailover?.({ from: first + 1, to: index + 1, reason: toRpcError(outage).message });
      };
      try {
        rpc.admitted ??= admit(rpc.send);
        await rpc.admitted;
        isAdmitted = true;
        const result = await ask(rpc, call);
        stay();
        return result;
      } catch (error) {
        const fault = isAdmitted ? faultOf(error) : "down";
        if (fault === "none") {
          stay();
          throw error;
        }
        if (fault === "down") {
          // What comes back at that URL may be another chain, or the same one further behind.
          Object.assign(rpc, { admitted: undefined, head: -1 });
          if (index === first) outage = error;
        }
        errors[isAdmitted ? "ofCall" : "ofCheck"].push(error);
      }
    }
    throw errors.ofCall[0] ?? errors.ofCheck[0];
  };
}

/** `none` is a true answer, such as a revert, which any other RPC would give too. */
function faultOf(error: unknown): "none" | "lacking" | "down" {
  if (revertDataOf(error) !== undefined) return "none";
  if (errorKindOf(error) !== "refused") return "down";
  if (error instanceof QuorateError || isBehind(error) || pruned.test(wordsOf(error))) return "lacking";
  const { name, status } = Object(error);
  return name === "HttpRequestError" && status !== 400 && status !== 413 ? "down" : "none";
}
