import { type LocalNetwork, type LocalNetworkOptions, startLocalNetwork as start } from "@quorate/devnet";
import { localApps } from "./front.ts";

/** The local network with its console, Chat Completions and A2A, as `quorate dev` runs it. */
export function startLocalNetwork(
  options: LocalNetworkOptions & { facilitator?: string | undefined },
): Promise<LocalNetwork> {
  return start({ ...options, apps: (context, cleanUp) => localApps(context, cleanUp, options.facilitator) });
}
