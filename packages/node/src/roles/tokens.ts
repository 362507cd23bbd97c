import { FinalError, type LobesOptions } from "@quorate/executor";
import type { DailyCap, Logger } from "@quorate/host";

export const TOKENS_USED_UP =
  "This executor has reached its daily cap on tokens. Its operator can raise caps.tokensPerDay, or wait for midnight UTC.";

const REMIND_MS = 60_000;

/** Holds lobes to a daily cap. A reply's length is known only afterwards, so calls under way can pass it. */
export function capTokens(
  cap: DailyCap,
  log: Logger,
): Required<Pick<LobesOptions, "beforeCall" | "onUsage">> {
  let saidAt = Number.NEGATIVE_INFINITY;
  return {
    async beforeCall({ estimatedInputTokens }) {
      const day = await cap.take(estimatedInputTokens);
      // The estimate only has to fit. What counts is what the model reports.
      if (day) return cap.add(-estimatedInputTokens, day);
      if (performance.now() - saidAt > REMIND_MS) {
        saidAt = performance.now();
        log.warn({ reason: TOKENS_USED_UP }, "the executor's daily token cap is reached");
      }
      throw new FinalError(TOKENS_USED_UP);
    },
    onUsage: ({ inputTokens, outputTokens }) => cap.add(Math.ceil(inputTokens + outputTokens)),
  };
}
