import { createCache, hashJson, keepOnErasure } from "@quorate/protocol";
import { withoutQuotations } from "@quorate/sdk/internal";
import { FinalError, type Lobe } from "../lobe.ts";
import { Unfinished } from "./model.ts";

const MAX_REQUESTS = 10_000;

/**
 * Gives up on a request that a model keeps failing to finish. Jobs come again until the request's
 * deadline, which may be a day away, and the operator pays for each.
 */
export function limitAttempts(attempts: number): (lobe: Lobe) => Lobe {
  const failures = keepOnErasure(createCache<{ count: number; reason: string }>(MAX_REQUESTS));

  return (lobe) => async (turn) => {
    const key = hashJson("attempt", [turn.agent.epoch, turn.request]);
    const earlier = failures.get(key);
    if (earlier && earlier.count >= attempts) throw new FinalError(earlier.reason);
    try {
      return await lobe(turn);
    } catch (error) {
      if (!(error instanceof Unfinished)) throw error;
      const count = (earlier?.count ?? 0) + 1;
      // It outlasts this run, and so any grant under which a provider quoted the prompt.
      failures.set(key, { count, reason: withoutQuotations(error.message) });
      throw count >= attempts ? new FinalError(error.message) : error;
    }
  };
}
