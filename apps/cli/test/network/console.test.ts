// The console's tests share one network and one browser, so they are all registered here.
import { describe } from "vitest";
import { executablePath, useBrowser } from "../console/browser.ts";
import { chatTests } from "../console/chats.ts";
import { costTests } from "../console/cost.ts";
import { decisionTests } from "../console/decisions.ts";
import { historyTests } from "../console/history.ts";
import { inboxTests } from "../console/inbox.ts";
import { serverTests } from "../console/server.ts";
import { walletTests } from "../console/wallets.ts";
import { useNetwork } from "./harness.ts";

const net = useNetwork();

describe("the console's server", () => serverTests(net));

if (!executablePath) console.warn("The console's browser tests are skipped: there is no chromium on PATH.");

describe.skipIf(!executablePath)("the console in Chromium", { timeout: 240_000 }, () => {
  const open = useBrowser();
  // The overview makes a few calls for each agent, so its calls are counted while there are few.
  costTests(net, open);
  decisionTests(net, open);
  inboxTests(net, open);
  chatTests(net, open);
  walletTests(net, open);
  historyTests(net, open);
});
