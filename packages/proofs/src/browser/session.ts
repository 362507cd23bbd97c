import { setTimeout as sleep } from "node:timers/promises";
import { QuorateError } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import {
  type BrowserInput,
  type BrowserSession,
  pageLimits,
  type StepResult,
  type ToolContext,
} from "@quorate/tools";
import { type BrowserContext, errors, type Page } from "playwright-core";
import type { Guard } from "../guard.ts";
import { type Chromium, startChromium } from "./chromium.ts";
import { act, failureOf, pictureOf, viewOf } from "./page.ts";
import { PROVIDER_SCRIPT, WALLET_BINDING } from "./provider.ts";
import { createWallet } from "./wallet.ts";

type Options = Pick<ToolContext, "connection" | "agent" | "pin" | "signal"> & {
  hosts: readonly string[];
  chromium: Chromium;
  guard: Guard;
  /** Called once, even if the session never opens. */
  onClose(): void;
};

const MAX_PAGES = 4;
/** A page has settled when it has asked for nothing for `quiet`. It is read after `settle` anyway. */
const waits = { quiet: 250, settle: 3_000, action: 20_000, step: 30_000, picture: 10_000 };

export async function openSession(options: Options): Promise<BrowserSession> {
  const { signal, onClose } = options;
  const cleanUp = new AsyncDisposableStack();
  cleanUp.defer(onClose);
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= cleanUp.disposeAsync());
  try {
    const step = await assemble(options, cleanUp);
    signal?.throwIfAborted();
    // A lobe that ignores its signal must not keep a page running.
    const onAbort = (): void => void close().catch(() => {});
    signal?.addEventListener("abort", onAbort);
    cleanUp.defer(() => signal?.removeEventListener("abort", onAbort));
    return { step, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function assemble(options: Options, cleanUp: AsyncDisposableStack): Promise<BrowserSession["step"]> {
  const events = new Set<string>();
  function note(event: string): void {
    if (events.size < pageLimits.events) events.add(clip(event, pageLimits.message));
  }

  const context = await startChromium({ ...options, onRefusal: note }, cleanUp);
  context.setDefaultTimeout(waits.action);
  const activity = watchActivity(context);
  const wallet = createWallet({ ...options, onRefusal: note });
  await context.exposeBinding(WALLET_BINDING, ({ frame }, call) =>
    activity.during(wallet.answer(URL.parse(frame.url())?.origin ?? "", call)),
  );
  await context.addInitScript(PROVIDER_SCRIPT);
  context.on("dialog", (dialog) => {
    note(`A dialog was dismissed: ${quote(clip(dialog.message(), 200))}`);
    dialog.dismiss().catch(() => {});
  });
  context.on("page", (page) => {
    page.on("download", () => note("A download was refused."));
    if (context.pages().length > MAX_PAGES)
      context
        .pages()[0]
        ?.close()
        .catch(() => {});
  });
  await context.newPage();

  const startedAt = performance.now();
  /** The newest window, so that a step follows a popup. */
  const current = async (): Promise<Page> => context.pages().at(-1) ?? context.newPage();

  async function perform(input: BrowserInput): ReturnType<typeof viewOf> {
    await act(await current(), input);
    await activity.settled();
    const page = await current();
    if (input.until) await page.getByText(input.until).filter({ visible: true }).first().waitFor();
    return viewOf(page, input.from);
  }

  return async (input) => {
    const seen = await within(waits.step, perform(input)).catch(failureOf);
    const taking = current().then((page) => pictureOf(page, input.action === "screenshot"));
    const picture = await within(waits.picture, taking).catch(() => undefined);
    if (cleanUp.disposed || !context.browser()?.isConnected()) {
      throw new QuorateError(
        "unavailable",
        "The browser closed during the session. If the run had not ended, the executor's operator should check Chromium's memory.",
      );
    }

    if ("error" in seen && seen.error === "timeout" && picture === undefined) {
      // It could not even load another page, so the next step starts with a new window.
      note("Its window had hung, and was closed.");
      await within(waits.picture, (await current()).close()).catch(() => {});
    }

    const frame = { ms: Math.round(performance.now() - startedAt), picture };
    const happened = [...events];
    events.clear();
    if (!("error" in seen))
      return { ...frame, view: { ...seen, events: happened }, transaction: wallet.take() };
    const message = clip([seen.message, ...happened].join(" "), pageLimits.message);
    return { ...frame, error: seen.error, message } satisfies StepResult;
  };
}

/** Follows what pages ask of the network and the wallet. */
function watchActivity(context: BrowserContext) {
  const pending = new Set<unknown>();
  let changedAt = 0;
  function end(work: unknown): void {
    pending.delete(work);
    changedAt = performance.now();
  }
  context
    .on("request", (it) => pending.add(it))
    .on("requestfinished", end)
    .on("requestfailed", end);

  return {
    during<Value>(work: Promise<Value>): Promise<Value> {
      pending.add(work);
      return work.finally(() => end(work));
    },
    async settled(): Promise<void> {
      const deadline = performance.now() + waits.settle;
      do await sleep(waits.quiet);
      while (
        performance.now() < deadline &&
        (pending.size > 0 || performance.now() - changedAt < waits.quiet)
      );
      // A stream that never ends holds up one step, and not every later one.
      pending.clear();
    },
  };
}

/** A page whose script never yields would block the Playwright calls that have no timeout. */
async function within<Value>(ms: number, work: Promise<Value>): Promise<Value> {
  const done = new AbortController();
  const late = sleep(ms, undefined, { signal: done.signal }).then(() =>
    Promise.reject(new errors.TimeoutError()),
  );
  try {
    return await Promise.race([work, late]);
  } finally {
    done.abort();
  }
}
