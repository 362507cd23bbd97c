// What one step does to a page, and what it reads back.
import { MAX_PICTURE_LENGTH } from "@quorate/protocol";
import { clip } from "@quorate/sdk/internal";
import { type BrowserInput, type PageView, pageLimits, type StepResult } from "@quorate/tools";
import { errors, type Page } from "playwright-core";
import { VIEWPORT } from "./chromium.ts";

type Failure = Pick<Extract<StepResult, { error: string }>, "error" | "message">;

class NoElement extends Error {}

/** Sharpest first. Every picture stays in history for good, so only a screenshot starts from the top. */
const GRADES = [
  { scale: 1, quality: 75 },
  { scale: 0.75, quality: 35 },
  { scale: 0.5, quality: 20 },
  { scale: 0.25, quality: 10 },
];

export async function act(page: Page, input: BrowserInput): Promise<void> {
  const { action, url = "", ref, text = "", submit } = input;
  if (action === "open") await page.goto(url, { waitUntil: "domcontentloaded" });
  if (action !== "click" && action !== "type") return;

  const element = page.locator(`aria-ref=${ref}`);
  if ((await element.count().catch(() => 0)) === 0) throw new NoElement();
  if (action === "click") return element.click();
  if (await element.evaluate(({ tagName }) => tagName === "SELECT")) await element.selectOption(text);
  else await element.fill(text);
  if (submit) await element.press("Enter");
}

export async function viewOf(page: Page, from = 0): Promise<Omit<PageView, "events">> {
  const whole = await page.ariaSnapshot({ mode: "ai" });
  const limit = from + pageLimits.content;
  // A cut at the end of a line keeps an element and its ref together.
  const lineEnd = whole.lastIndexOf("\n", limit - 1) + 1;
  const next = whole.length <= limit ? undefined : lineEnd > from ? lineEnd : limit;
  return {
    url: clip(page.url(), pageLimits.url),
    title: clip(await page.title(), pageLimits.title),
    content: whole.slice(from, next).toWellFormed(),
    ...(next !== undefined && { next }),
  };
}

export async function pictureOf(page: Page, isSharp: boolean): Promise<string | undefined> {
  // Playwright's own screenshots cannot be scaled.
  const devtools = await page.context().newCDPSession(page);
  try {
    const { pageX: x, pageY: y } = (await devtools.send("Page.getLayoutMetrics")).cssVisualViewport;
    for (const { scale, quality } of GRADES.slice(isSharp ? 0 : 1)) {
      const area = { x, y, ...VIEWPORT, scale };
      const { data } = await devtools.send("Page.captureScreenshot", { format: "webp", quality, clip: area });
      if (data.length <= MAX_PICTURE_LENGTH) return data;
    }
    return undefined;
  } finally {
    await devtools.detach();
  }
}

/** Playwright's messages hold its logs and a page's text, so none is passed on. */
export function failureOf(error: unknown): Failure {
  if (error instanceof NoElement) {
    return { error: "no_element", message: "The page has no such element. Read it again for its refs." };
  }
  if (error instanceof errors.TimeoutError) {
    return {
      error: "timeout",
      message: "The step did not end in time, and may have taken effect. Read the page.",
    };
  }
  const [, code] = /^page\.goto: net::(ERR_[A-Z_]{1,60})/.exec(Object(error).message) ?? [];
  if (code) return { error: "unreachable", message: `The page did not load (${code}).` };
  return {
    error: "page_error",
    message: "The page did not allow that, though it may have taken effect. Read it.",
  };
}
