import { type Frame, MAX_FRAMES } from "@quorate/protocol";

/** Keeps one call well under a node's limit on bodies. */
const MAX_BATCH_LENGTH = 4 * 2 ** 20;

/** Frames on their way to the other party. */
export type SendQueue = {
  push(frame: Frame): void;
  /** The next batch. It waits for a frame, and is empty only if there is none at abort. One caller at a time. */
  take(signal: AbortSignal): Promise<Frame[]>;
};

export function createSendQueue(): SendQueue {
  const frames: Frame[] = [];
  let wake = (): void => {};
  return {
    push(frame) {
      frames.push(frame);
      wake();
    },
    async take(signal) {
      if (frames.length === 0 && !signal.aborted) {
        const { promise, resolve } = Promise.withResolvers<void>();
        const onAbort = (): void => resolve();
        wake = resolve;
        signal.addEventListener("abort", onAbort);
        await promise;
        signal.removeEventListener("abort", onAbort);
      }
      let count = 0;
      for (
        let length = 0;
        count < Math.min(frames.length, MAX_FRAMES) && length < MAX_BATCH_LENGTH;
        count++
      ) {
        length += frames[count]?.data?.length ?? 0;
      }
      return frames.splice(0, count);
    },
  };
}
