import { describeError } from "@quorate/protocol";
import { rpcVariable } from "./networks.ts";

/** Hardhat's errors about a network's variables, put as what to set. None quotes a value, which may be a secret. */
export function explain(error: unknown, network: string): string {
  const { errorCode, messageArguments: about = {} } = Object(error) as {
    errorCode?: string;
    messageArguments?: Record<string, unknown>;
  };
  const rpc = rpcVariable(network);
  switch (errorCode) {
    case "HHE7":
      return `${about.name} is not set. Put it in the environment, or run \`npm run hardhat -- keystore set ${about.name}\`.`;
    case "HHE28":
      return `${rpc} is not a URL. Set it to one that starts with https:// or http://.`;
    case "HHE703":
      return network === "localhost"
        ? `The local chain does not answer. Start it with \`npm run hardhat -- node\`, or set ${rpc}.`
        : `The RPC in ${rpc} does not answer. Check it, and run this again.`;
    case "HHE708":
      return `The RPC in ${rpc} is for chain ${about.connectionChainId}, but ${network} is chain ${about.configChainId}. Change it, or --network.`;
    default:
      return describeError(error);
  }
}
