import { configVariable } from "hardhat/config";
import type { HttpNetworkUserConfig } from "hardhat/types/config";
import * as chains from "viem/chains";

// Each variable is read from the environment, or else from Hardhat's keystore.
const accounts = [configVariable("DEPLOYER_PRIVATE_KEY")];

/** `baseSepolia` has `BASE_SEPOLIA_RPC_URL`. */
export function rpcVariable(network: string): string {
  return `${network.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toUpperCase()}_RPC_URL`;
}

/** Every chain that viem knows, under viem's name. Its public RPC is never a default: a deployer trusts the RPC. */
export const networks: Record<string, HttpNetworkUserConfig> = {
  ...Object.fromEntries(
    Object.entries(chains).map(([name, { id }]) => [
      name,
      { type: "http", chainId: id, url: configVariable(rpcVariable(name)), accounts },
    ]),
  ),
  localhost: {
    type: "http",
    url: configVariable("LOCALHOST_RPC_URL", { default: "http://127.0.0.1:8545" }),
    // A local node signs with an account of its own, unless the environment has a key.
    accounts: process.env.DEPLOYER_PRIVATE_KEY ? accounts : "remote",
  },
};

/** The symbol of the coin that pays for gas on a network. */
export function coinOf(network: string): string {
  return new Map(Object.entries(chains)).get(network)?.nativeCurrency.symbol ?? "ETH";
}
