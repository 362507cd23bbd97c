import { findChromium } from "@quorate/proofs/testing";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const executablePath = findChromium(process.env.PATH);

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { width: 375, height: 740 };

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

  return async (url, { viewport = { width: 1200, height: 800 }, wallet } = {}) => {
    const page = await browser.newPage({ viewport, timezoneId: "UTC" });
    page.setDefaultTimeout(45_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => {
      if (/Content.Security.Policy|Trusted/i.test(line.text())) faults.push(line.text());
    });
    if (wallet) await install(page, wallet);
    await page.goto(url);
    return page;
  };
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const shows = (within, text) => within.getByText(text).first().waitFor();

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

/** A wallet extension at its wire format, EIP-1193. It notes what it is asked to sign, and can decline. */
export function createExtension(account, chainId, send) {
  const wallet = { asked: [], declines: false };
  let isConnected = false;
  wallet.request = async ({ method, params }) => {
    if (method === "eth_chainId") return { result: `0x${chainId.toString(16)}` };
    if (method === "eth_requestAccounts") isConnected = true;
    if (/^eth_(requestA|a)ccounts$/.test(method)) return { result: isConnected ? [account.address] : [] };
    if (method === "eth_sendTransaction") {
      const { to, data } = params[0];
      return { result: (await send({ to, data, value: 0n, description: "send" }, account)).transactionHash };
    }
    if (method !== "eth_signTypedData_v4") return { error: { code: 4200, message: "Unsupported method" } };
    const typedData = JSON.parse(params[1]);
    wallet.asked.push(typedData);
    if (wallet.declines) return { error: { code: 4001, message: "User rejected the request" } };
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
