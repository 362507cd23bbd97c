// Finds the requests that are made on chain, and pools them.
import { describeError, isQuorateError, type Pin, type Request } from "@quorate/protocol";
import { type Connection, getChainRequest } from "@quorate/sdk";
import { getRequestMade, getRequestsMade, getTotalRequests } from "@quorate/sdk/internal";
import { admit } from "./admit.ts";
import type { Node } from "./node.ts";

export type Intake = {
  /** Pools the requests made from `fromBlock` to `landed`, and tries again those that could not be before. */
  take(fromBlock: number, landed: Pin): Promise<void>;
  /** Whether every request that was found has been pooled, or never will be. */
  isDrained(): boolean;
};

export function createIntake(node: Node): Intake {
  const waiting = new Map<number, { request: Request; reason?: string }>();

  return {
    isDrained: () => waiting.size === 0,
    async take(fromBlock, landed) {
      for (const [id, request] of await findRequests(node.connection, fromBlock, landed)) {
        waiting.set(id, { request });
      }
      // Anyone can make a request, so trouble with one must hold up neither the others nor the chain's follower.
      for (const [id, held] of waiting) {
        try {
          if (landed.timestamp <= held.request.deadline) await admit(node, held.request);
          waiting.delete(id);
        } catch (error) {
          if (node.signal.aborted) return;
          const reason = describeError(error);
          if (isQuorateError(error, "agent_unavailable", "expired", "refused")) waiting.delete(id);
          else if (reason !== held.reason)
            node.log.warn({ id, reason }, "a request on chain is not pooled yet");
          held.reason = reason;
        }
      }
    },
  };
}

/** By ID, ascending. IDs have no gaps, so the ledger's count shows which a lagging RPC's logs left out. */
async function findRequests(
  connection: Connection,
  fromBlock: number,
  landed: Pin,
): Promise<[number, Request][]> {
  const at = { blockHash: landed.hash };
  const found: [number, Request][] = [];
  let logged: Map<number, Request> | undefined;
  for (let id = fromBlock > landed.number ? 0 : await getTotalRequests(connection, at); id > 0; id--) {
    if (!logged?.has(id) && ((await getChainRequest(connection, id, at))?.blockNumber ?? 0) < fromBlock)
      break;
    logged ??= byId(await getRequestsMade(connection, { fromBlock, toBlock: landed.number }));
    const request = logged.get(id) ?? (await getRequestMade(connection, id));
    if (request) found.push([id, request]);
  }
  return found.reverse();
}

function byId(requests: readonly Request[]): Map<number, Request> {
  return new Map(requests.flatMap((it) => (it.origin.kind === "chain" ? [[it.origin.id, it]] : [])));
}
