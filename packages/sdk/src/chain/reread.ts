import { isQuorateError, mayRetry, sleep } from "@quorate/protocol";

const PAUSES_MS: readonly number[] = [100, 400, 1_000, 2_500];

/** Retries a read whose failure would otherwise hide from the caller that something has happened. */
export async function reread<Result>(read: () => Promise<Result>): Promise<Result> {
  for (const pauseMs of PAUSES_MS) {
    try {
      return await read();
    } catch (error) {
      if (isQuorateError(error) && !mayRetry("read", error.code)) throw error;
      await sleep(pauseMs);
    }
  }
  return read();
}
