import { findChromium } from "@quorate/proofs/testing";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";

export const executablePath = findChromium(process.env.PATH);

// Each new context would load the address bar's popups, which costs more than most tests. This list takes the place
// of Playwright's own, so it repeats those that call out or change how a page loads.
const UNWANTED = [
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
  "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning",
];

const FLAGS = [
  `--disable-features=${UNWANTED}`,
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { width: 375, height: 740 };
const WIDE = { width: 1200, height: 800 };

/** One browser for a suite. A test fails if one of its pages throws, or breaks its own security policy. */
export function useBrowser() {
  const faults = [];
  let browser = null;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: FLAGS });
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async (url, { viewport = WIDE, wallet, beside, isHurried = !wallet } = {}) => {
    // A page `beside` another is a second tab of the same browser.
    const context = beside?.context() ?? (await browser.newContext({ viewport, timezoneId: "UTC" }));
    const page = await context.newPage();
    page.setDefaultTimeout(45_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => {
      if (/Content.Security.Policy|Trusted/i.test(line.text())) faults.push(line.text());
    });
    if (isHurried) await page.addInitScript(hurry);
    if (wallet) await install(page, wallet);
    await page.goto(url);
    return page;
  };
}

/**
 * Shortens the page's look at the chain and the wait before a dialog's button works. A page with a wallet keeps its
 * pace, since the time that it gives a member before a second prompt is the same as the first of these.
 */
function hurry() {
  const shorter = { 2000: 300, 700: 1 };
  for (const name of ["setTimeout", "setInterval"]) {
    const start = window[name];
    window[name] = (run, ms, ...rest) => start(run, shorter[ms] ?? ms, ...rest);
  }
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** Playwright's own wait soon looks only twice a second. */
export function shows(within, text) {
  const found = within.getByText(text).first();
  const look = async () => expect(await found.isVisible(), `${found} is visible`).toBe(true);
  return vi.waitFor(look, { timeout: 60_000, interval: 60 });
}

export async function signIn(page, choice) {
  await button(page, "Sign in").click();
  await page.getByRole("dialog").getByRole("button", { name: choice }).click();
  await button(page, "Sign out").waitFor();
}

/** Presses a button that asks before it acts, and says yes. */
export async function confirm(page, name) {
  await button(page, name).click();
  await button(page.getByRole("dialog"), name).click();
}

/**
 * Runs axe on a page, wide and light and then narrow and dark, and checks that nothing sticks out sideways. With
 * `QUORATE_TEST_SCREENSHOTS` naming a folder, it leaves a picture of each there.
 */
export async function inspect(page, name) {
  const before = page.viewportSize();
  await page.evaluate(axe.source);
  for (const [colorScheme, viewport] of Object.entries({ light: WIDE, dark: PHONE })) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const folder = process.env.QUORATE_TEST_SCREENSHOTS;
    if (folder) {
      await page.evaluate(() => scrollTo(0, 0));
      await page.screenshot({ path: `${folder}/${name}-${colorScheme}.png`, fullPage: true });
    }
    const { violations } = await page.evaluate(() =>
      window.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    expect.soft(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].html}`)).toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(before);
}

/**
 * A wallet extension at its wire format, EIP-1193. It notes what it is asked to sign. `declines` is true, or says which
 * prompts it declines. Each prompt stays open until `answered` resolves.
 */
export function createExtension(account, chainId, send) {
  const wallet = { asked: [], methods: [], declines: false, chainId, answered: undefined };
  const declines = (kind) =>
    typeof wallet.declines === "function" ? wallet.declines(kind) : wallet.declines;
  const declined = { error: { code: 4001, message: "User rejected the request" } };
  let isConnected = false;
  wallet.request = async ({ method, params }) => {
    wallet.methods.push(method);
    if (method === "eth_chainId") return { result: `0x${wallet.chainId.toString(16)}` };
    if (method === "wallet_switchEthereumChain")
      return { error: { code: 4902, message: "Unrecognized chain ID" } };
    if (method === "eth_requestAccounts") isConnected = true;
    if (/^eth_(requestA|a)ccounts$/.test(method)) return { result: isConnected ? [account.address] : [] };
    if (method === "eth_sendTransaction") {
      const { to, data } = params[0];
      await wallet.answered;
      if (declines(data)) return declined;
      if (wallet.hasNoGas)
        return { error: { code: -32000, message: "insufficient funds for gas * price + value" } };
      return send({ to, data, value: 0n, description: "send" }, account).then(
        ({ transactionHash }) => ({ result: transactionHash }),
        () => ({ error: { code: 3, message: "execution reverted" } }),
      );
    }
    if (method !== "eth_signTypedData_v4") return { error: { code: 4200, message: "Unsupported method" } };
    const typedData = JSON.parse(params[1]);
    wallet.asked.push(typedData);
    await wallet.answered;
    if (declines(typedData.primaryType)) return declined;
    return { result: await account.signTypedData(typedData) };
  };
  return wallet;
}

async function install(page, wallet) {
  await page.exposeFunction("askWallet", wallet.request);
  await page.addInitScript(() => {
    async function request(call) {
      const { result, error } = await window.askWallet(call);
      if (error) throw Object.assign(new Error(error.message), error);
      return result;
    }
    const info = { uuid: "1", name: "Test Wallet", rdns: "test.wallet", icon: "data:," };
    const detail = { info, provider: { request, on() {}, removeListener() {} } };
    addEventListener("eip6963:requestProvider", () =>
      dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail })),
    );
  });
}
