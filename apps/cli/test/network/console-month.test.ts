// A finance team's month in the console: paying, the books and the settings.
import { describe } from "vitest";
import { executablePath, useBrowser } from "../console/browser.ts";
import { payingTests } from "../console/paying.ts";
import { settingsTests } from "../console/settings.ts";
import { useNetwork } from "./harness.ts";

const net = useNetwork();

describe.skipIf(!executablePath)("a month in the console", { timeout: 300_000 }, () => {
  const open = useBrowser();
  payingTests(net, open);
  settingsTests(net, open);
});
