import { type LocalNetwork, type LocalNetworkOptions, startLocalNetwork as start } from "@quorate/devnet";
import { localApps } from "./front.ts";

/** The local network with its console and Chat Completions, as `quorate dev` runs it. */
export function startLocalNetwork(options: LocalNetworkOptions): Promise<LocalNetwork> {
  return start({ ...options, apps: localApps });
}
