import { type Deployment, schema } from "@quorate/protocol";
import { z } from "zod";

/**
 * Has the local network's nodes look at the latest block.
 * @route POST /v1/local/sync
 * @caller Whoever can reach the local network.
 * @reply The deployment's `startBlockHash`.
 */
export const SYNC_PATH = "/v1/local/sync";
const SYNC_TIMEOUT_MS = 30_000;

const Synced = z.object({ startBlockHash: schema.hash });

/** Has the nodes look at the latest block. False if what listens at `url` is not this deployment's network. */
export async function syncLocalNetwork(url: string, deployment: Deployment): Promise<boolean> {
  const signal = AbortSignal.timeout(SYNC_TIMEOUT_MS);
  const answer = await fetch(url + SYNC_PATH, { method: "POST", redirect: "error", signal })
    .then((response) => response.json())
    .catch(() => undefined);
  return Synced.safeParse(answer).data?.startBlockHash === deployment.startBlockHash;
}
