import { within } from "@quorate/protocol";
import type { Blocks, BlockWatcher } from "@quorate/sdk/internal";
import { repeat } from "./concurrency.ts";
import type { Logger } from "./logger.ts";

/**
 * Runs `step` now and at each new block until abort, and retries it when it fails. Blocks that pass meanwhile are
 * skipped. After a reorg, whatever was read from earlier blocks may be wrong: `isAfterReorg` holds from then, and
 * from the start, until a step succeeds.
 */
export function onEachBlock(
  options: {
    name: string;
    blocks: BlockWatcher;
    log: Logger;
    signal: AbortSignal;
    isUrgent?: () => boolean;
    /** Also runs `step` after this long without a block. */
    maxWaitMs?: number;
  },
  step: (seen: Blocks, isAfterReorg: boolean) => unknown,
): Promise<void> {
  const { blocks, signal, maxWaitMs, isUrgent = () => false } = options;
  let reorgs: number | undefined;
  return repeat(options, async () => {
    const seen = await blocks.current();
    await step(seen, seen.reorgs !== reorgs);
    reorgs = seen.reorgs;
    await within({ signals: [signal], timeoutMs: maxWaitMs }, (stop) =>
      blocks.next(seen.latest.hash, stop, isUrgent),
    );
  });
}
