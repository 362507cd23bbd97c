// A client that retries must get the first call's answer, since an agent that is asked twice may act twice.

import type { Home } from "@quorate/home/open";
import { createCache, hashJson, isQuorateError, keepOnErasure, type Request } from "@quorate/protocol";
import { type Completion, complete } from "./completion.ts";
import type { Chat } from "./request.ts";

/** Longer than a request and what it sets off can take. */
const REMEMBERED_MS = 3_600_000;
const REMEMBERED = 1_024;

/** A call's request, once it is signed. `isTold` says that its caller has heard for certain how it ended. */
type Call = {
  request?: Request | undefined;
  running?: Promise<Completion> | undefined;
  isTold: boolean;
  at: number;
};

export type Caller = {
  /** Whether the client says that it has made this call before. */
  isRetry: boolean;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
};

export function createCalls(open: () => Promise<Home>): (chat: Chat, caller: Caller) => Promise<Completion> {
  const calls = keepOnErasure(createCache<Call>(REMEMBERED));

  async function run(chat: Chat, call: Call): Promise<Completion> {
    try {
      return await complete(open, chat, call);
    } catch (error) {
      if (isQuorateError(error) && error.outcome === "did-not") call.request = undefined;
      throw error;
    } finally {
      call.running = undefined;
    }
  }

  return async (chat, { isRetry, signal }) => {
    const key = hashJson("chat-call", [chat.model, chat.session, chat.turn, chat.text]);
    const last = calls.get(key);
    const isRepeat =
      last && (last.running || ((isRetry || !last.isTold) && Date.now() - last.at < REMEMBERED_MS));
    const call: Call = isRepeat ? last : { isTold: false, at: Date.now() };
    calls.set(key, call);
    call.running ??= run(chat, call);
    const completion = await call.running;
    call.isTold ||= !signal.aborted;
    return completion;
  };
}
