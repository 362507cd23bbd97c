import { QuorateError } from "@quorate/protocol";
import { type BrowserContext, chromium } from "playwright-core";
import type { Guard } from "../guard.ts";
import { startProxy } from "./proxy.ts";

export type Chromium = {
  path: string;
  /** Chromium's own sandbox, which does not start under root. */
  sandbox: boolean;
  /** Its whole environment, so that it inherits none of the node's secrets. */
  env: Readonly<Record<string, string>>;
};

export const VIEWPORT = { width: 1_024, height: 768 };

/** Chromium would otherwise go straight to loopback addresses. */
const NO_BYPASS = "<-loopback>";

const FLAGS = [
  // These close each way out that does not use the proxy: DNS, QUIC, and WebRTC's UDP.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  // These turn off Chromium's background requests. Autofill would tell Google about each form.
  "--autofill-server-url=data:/",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-gpu",
];

/** Starts a browser with an empty profile, whose pages can reach `hosts` and nothing else. */
export async function startChromium(
  options: { chromium: Chromium; hosts: readonly string[]; guard: Guard; onRefusal(reason: string): void },
  cleanUp: AsyncDisposableStack,
): Promise<BrowserContext> {
  const { chromium: executable, hosts, guard, onRefusal } = options;
  const proxy = cleanUp.adopt(await startProxy({ hosts, guard, onRefusal }), (it) => it.close());
  // What Chromium asks for on its own account goes nowhere, and is not a page's doing.
  const deadEnd = cleanUp.adopt(await startProxy({ hosts: [], guard, onRefusal() {} }), (it) => it.close());

  const browser = await chromium
    .launch({
      executablePath: executable.path,
      chromiumSandbox: executable.sandbox,
      env: executable.env,
      args: [...FLAGS, `--proxy-server=${deadEnd.url}`, `--proxy-bypass-list=${NO_BYPASS}`],
      timeout: 60_000,
      // The node closes its sessions itself when it is told to stop.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    .catch((cause) => {
      const fix = executable.sandbox
        ? "check the chromium in browser.json, and that its sandbox can run"
        : "check the chromium in browser.json";
      throw new QuorateError(
        "unavailable",
        `Chromium did not start. The executor's operator should ${fix}.`,
        {
          cause,
        },
      );
    });
  cleanUp.defer(() => browser.close());
  return browser.newContext({
    proxy: { server: proxy.url, bypass: NO_BYPASS },
    viewport: VIEWPORT,
    acceptDownloads: false,
    locale: "en-US",
    timezoneId: "UTC",
  });
}
