import { type Collateral, explainMissing, QuorateError } from "@quorate/protocol";
import type { BrowserAccess } from "@quorate/tools";
import { createGuard, type Resolve } from "../guard.ts";
import type { Chromium } from "./chromium.ts";

/** What a node's operator has set up. A committer needs none of it. */
export type BrowserConfig = {
  chromium?: Chromium | undefined;
  /** How many sessions may be open at once. It is 2 if left out. */
  maxSessions?: number | undefined;
  /** Private addresses and CIDR ranges that pages may reach. */
  allowAddresses?: readonly string[] | undefined;
  resolve?: Resolve | undefined;
  dstack?: { endpoint: string; readCollateral(): Collateral } | undefined;
  /** A DER certificate to trust in place of Intel's. Whoever holds its key can attest anything. */
  testRoot?: Uint8Array | undefined;
};

/** Each part loads when it is first used, so a committer never loads Playwright. */
export function createBrowserAccess(config: BrowserConfig): BrowserAccess {
  const { chromium, maxSessions = 2, allowAddresses: allowed = [], resolve, dstack, testRoot } = config;
  const guard = createGuard({ allowed, resolve });
  let open = 0;

  return {
    async open(context, hosts) {
      if (!chromium)
        throw new QuorateError(
          "refused",
          "This node has no browser. Its operator must set chromium in browser.json.",
        );
      const { openSession } = await import("./session.ts").catch(explainMissing("playwright-core"));
      if (open >= maxSessions) {
        throw new QuorateError("rate_limited", "This executor's browsers are all in use. Try again shortly.");
      }
      open++;
      return openSession({ ...context, hosts, chromium, guard, onClose: () => void open-- });
    },
    async attester() {
      if (!dstack)
        throw new QuorateError(
          "refused",
          "This node has no TEE. Its operator must set dstack in browser.json.",
        );
      const { quoteFromDstack } = await import("../tee/dstack.ts").catch(explainMissing("@phala/dstack-sdk"));
      const collateral = dstack.readCollateral();
      return async (reportData) => ({
        quote: await quoteFromDstack(dstack.endpoint, reportData),
        collateral,
      });
    },
    async checkQuote(attestation, expected) {
      const { checkQuote } = await import("../tee/verify.ts");
      return checkQuote(attestation, expected, testRoot);
    },
  };
}
