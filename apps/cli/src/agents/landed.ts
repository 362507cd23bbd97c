import { setTimeout as sleep } from "node:timers/promises";
import { LOCAL_CHAIN_ID } from "@quorate/deploy";
import type { Home } from "@quorate/home/open";
import { getPin } from "@quorate/sdk";

const POLL_MS = 1_000;

/** A chain that makes no block for this long is waiting for a transaction. */
const STALLED_MS = 40_000;

/**
 * Waits for a block's confirmations. Nodes act on landed blocks, so until then they would know nothing of a new
 * grant, and would still honour a revoked one. It never fails, since what was sent is on chain by now.
 */
export async function waitToLand({ config, connection }: Home, blockNumber: number): Promise<void> {
  // There, whoever raises `confirmations` also does the mining.
  if (config.deployment.chainId === LOCAL_CHAIN_ID) return;
  const target = blockNumber + config.settings.confirmations - 1;
  let [head, movedAt] = [blockNumber, Date.now()];
  while (head < target && Date.now() - movedAt < STALLED_MS) {
    await sleep(POLL_MS);
    const { number } = await getPin(connection).catch(() => ({ number: head }));
    if (number > head) [head, movedAt] = [number, Date.now()];
  }
}
