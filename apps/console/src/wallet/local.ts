import { QuorateError } from "@quorate/protocol";
import { numberToHex } from "viem";
import { type CreateConnectorFn, createConnector } from "wagmi";
import { localRoutes, type Person } from "../api.ts";
import { callServer } from "../data/network.ts";

export const LOCAL = "quorate-local";

/** One of the local network's people as a wallet. The key stays with the server, which signs. */
export function localConnector({ name, address: from }: Person): CreateConnectorFn {
  // With the address, so that a new home on the same port does not sign anyone in.
  const id = `${LOCAL}.${from}`;
  return createConnector<unknown, Record<string, unknown>, Record<string, boolean>>(({ chains, storage }) => {
    const chainId = chains[0].id;

    async function request({
      method,
      params = [],
    }: {
      method: string;
      params?: unknown[];
    }): Promise<unknown> {
      switch (method) {
        case "eth_chainId":
          return numberToHex(chainId);
        case "eth_signTypedData_v4": {
          const typedData = JSON.parse(String(params[1]));
          return (await callServer(localRoutes.sign, { from, typedData })).signature;
        }
        case "eth_sendTransaction": {
          const { to, data = "0x", value = 0 } = Object(params[0]);
          return (await callServer(localRoutes.send, { from, to, data, value: BigInt(value) })).hash;
        }
        default:
          throw new QuorateError("refused", `A local key does not answer ${method}. Use another wallet.`);
      }
    }
    const provider = { request };

    return {
      id,
      name,
      type: LOCAL,
      async connect({ withCapabilities } = {}) {
        await storage?.setItem(id, true);
        const account = withCapabilities ? { address: from, capabilities: {} } : from;
        return { accounts: [account] as never, chainId };
      },
      disconnect: async () => void (await storage?.removeItem(id)),
      isAuthorized: async () => (await storage?.getItem(id)) === true,
      getAccounts: async () => [from],
      getChainId: async () => chainId,
      getProvider: async () => provider,
      onAccountsChanged() {},
      onChainChanged() {},
      onDisconnect() {},
    };
  }) as CreateConnectorFn;
}
