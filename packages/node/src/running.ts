import { setFlagsFromString } from "node:v8";

/**
 * Starts something that stays up. What `assemble` puts on its stack is undone by `stop`, which is safe to call
 * twice, or at once if it throws.
 */
export async function startRunning<Parts>(
  assemble: (cleanUp: AsyncDisposableStack) => Promise<Parts>,
): Promise<Parts & { stop(): Promise<void> }> {
  // On a large machine V8 lets garbage reach several times what is in use, and then keeps the pages.
  setFlagsFromString("--heap-growing-percent=50");
  const cleanUp = new AsyncDisposableStack();
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopped ??= cleanUp.disposeAsync());
  try {
    return { ...(await assemble(cleanUp)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
