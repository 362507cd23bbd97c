import { loadavg } from "node:os";
import { startLocalNetwork } from "@quorate/cli";
import { findChromium } from "@quorate/proofs/testing";
import { invalidInput, parse, schema } from "@quorate/protocol";
import { type BrowserContext, chromium } from "playwright-core";
import { median, timed, withNetwork } from "../network.ts";
import { REAL, seedAgent } from "./seed.ts";

const RUNS = 3;

/** A page that has made no call for this long has made them all. */
const QUIET_MS = 400;

/** A script for the page. Playwright's own waits look too seldom, or break the page's security policy. */
const untilShown = (text: string): string => `new Promise((resolve) => {
  setTimeout(resolve, 60000, false);
  setInterval(() => document.body.textContent.includes(${JSON.stringify(text)}) && resolve(true), 20);
})`;

/** Opens `url` in a new tab with an empty cache, and times it until `text` shows. */
async function open(
  context: BrowserContext,
  url: string,
  text: string,
): Promise<{ ms: number; calls: number }> {
  const page = await context.newPage();
  await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
  // A hidden page does not poll, so only the calls that open it are counted.
  await page.addInitScript('Object.defineProperty(document, "hidden", { value: true })');
  let calls = 0;
  page.on("request", (request) => {
    if (request.url().endsWith("/v1/console/rpc")) calls++;
  });
  const ms = await timed(async () => {
    await page.goto(url);
    if (!(await page.evaluate(untilShown(text)))) throw new Error(`${url} did not show "${text}".`);
  });
  for (let seen = -1; seen < calls; await page.waitForTimeout(QUIET_MS)) seen = calls;
  await page.close();
  return { ms, calls };
}

/** Times each page for the agent's owner, who is signed in, until it shows what it is for. */
export async function runConsole(options: {
  interactions: string;
  payments: string;
  json?: boolean;
}): Promise<string> {
  const payments = parse(schema.positive.min(REAL.payments), Number(options.payments), "--payments");
  const least = payments + REAL.asks + 2;
  const interactions = parse(schema.positive.min(least), Number(options.interactions), "--interactions");
  const executablePath = findChromium(process.env.PATH);
  if (!executablePath) throw invalidInput("There is no chromium on PATH. Install it, and run this again.");

  const pages = await withNetwork(
    {},
    async (network) => {
      console.error("Making the history…");
      const { agentId, waiting } = await seedAgent(network, { interactions, payments });
      const [agent, lastAsk, lastPaid] = [`agents/${agentId}`, `delivery ${REAL.asks}`, 9_999 + payments];
      const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
      try {
        const context = await browser.newContext();
        const first = await context.newPage();
        await first.goto(`${network.url}/#/nowhere`);
        for (const name of ["Sign in", "Continue as owner"])
          await first.getByRole("button", { name }).click();
        await first.getByRole("button", { name: "Sign out" }).waitFor();
        await first.close();

        const rows = [];
        for (const [page, path, text] of [
          ["overview", "", "Pay 2 ETH"],
          ["inbox", "inbox", "INV-HELD"],
          ["history", `${agent}/history`, lastAsk],
          ["interaction", `${agent}/interactions/${interactions}`, lastAsk],
          ["decisions", `${agent}/decisions`, `INV-${lastPaid}`],
          ["decision", `${agent}/decisions/${waiting}`, "INV-HELD"],
          ["payments", `${agent}/payments`, `in ${payments.toLocaleString("en-US")} payments`],
          ["new payments", `${agent}/pay`, "Pay from"],
          ["settings", `${agent}/settings`, "Supplier 1"],
          ["sources", `${agent}/sources`, "used of"],
          ["chat", `${agent}/chat`, "Each exchange stays"],
        ] as const) {
          console.error(`Opening ${page}…`);
          const runs = [];
          while (runs.length < RUNS) runs.push(await open(context, `${network.url}/#/${path}`, text));
          const [ms, calls] = [median(runs.map((it) => it.ms)), Math.max(...runs.map((it) => it.calls))];
          rows.push({ page, ms: Math.round(ms), calls });
        }
        return rows;
      } finally {
        await browser.close();
      }
    },
    startLocalNetwork,
  );
  if (options.json) return JSON.stringify({ interactions, payments, pages, load: loadavg()[0] }, null, 2);
  return pages.map(({ page, ms, calls }) => `${page.padEnd(14)} ${ms} ms, ${calls} RPC calls`).join("\n");
}
