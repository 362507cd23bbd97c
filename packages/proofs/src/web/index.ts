import type { WebAccess } from "@quorate/tools";
import { verifyClaims } from "../tls/claims.ts";
import { createProver } from "../tls/prover.ts";
import { witness } from "../tls/witness.ts";
import { createDialer } from "./dial.ts";
import { createRefetch } from "./refetch.ts";
import type { WebSettings } from "./settings.ts";
import { createMarket } from "./x402.ts";

export type { Secret, WebSettings } from "./settings.ts";

/** One node's side of the `web` tool. The definition alone says how a host is read, and nothing falls back. */
export function createWebAccess(settings: WebSettings = {}): WebAccess {
  const dialer = createDialer(settings);
  const refetch = createRefetch(dialer, settings);
  const prove = createProver(settings);
  return {
    run: (context, { site, ...rest }) =>
      site.verification === "zktls"
        ? prove(context, { site, ...rest })
        : refetch.run(context, { site, ...rest }),
    verify: (context, { site, ...rest }, claimed) =>
      site.verification === "zktls"
        ? verifyClaims(context, { site, ...rest }, claimed)
        : refetch.verify(context, { site, ...rest }, claimed),
    market: createMarket(dialer, settings),
    maxSessions: settings.maxSessions ?? 2,
    witness: (session, signal) => witness({ ...session, dialer, settings }, signal),
  };
}
