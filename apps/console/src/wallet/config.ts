import type { Chain } from "viem";
import { type Config, createConfig, injected } from "wagmi";
import type { Network } from "../data/network.ts";
import { localConnector } from "./local.ts";

/** The local network's people, and the wallets in the browser. None of these connectors calls another host. */
export function createWallets({ site, connection: { client } }: Network): Config {
  const connectors = site.people.map(localConnector);
  // Wagmi finds the wallets that announce themselves (EIP-6963). This is for one that does not.
  if ("ethereum" in window) connectors.push(injected());
  return createConfig({ chains: [client.chain as Chain], client: () => client as never, connectors });
}
