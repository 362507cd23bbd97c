import { type Deployment, QuorateError } from "@quorate/protocol";
import { createNodeClient, type NodeClient, type Transaction } from "@quorate/sdk";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import type { Address, Hash } from "viem";
import { type Config, useConfig, useConnection } from "wagmi";
import { getConnection, sendTransaction, signTypedData, switchChain } from "wagmi/actions";
import { useNetwork } from "../data/network.ts";
import { LOCAL } from "./local.ts";

export type Wallet = {
  /** For what the person has just asked for. */
  nodes: NodeClient;
  /** Resolves once the wallet has sent it. The page learns the rest from the chain. */
  send(transaction: Transaction): Promise<Hash>;
};

export type Session = {
  address?: Address;
  isLocal?: boolean;
  wallet?: Wallet;
  /** For what a page fetches by itself. A wallet prompts for each node's token, so its person opts in first. */
  reader?: NodeClient;
  startReading?(): void;
};

const SessionContext = createContext<Session>({});

export function useSession(): Session {
  return use(SessionContext);
}

export function SessionProvider({ children }: { children: ReactNode }): ReactNode {
  const { deployment } = useNetwork().site;
  const config = useConfig();
  const { status, address: account, connector } = useConnection();
  const address = status === "connected" ? account : undefined;
  const [readingAs, setReadingAs] = useState<Address>();

  const wallet = useMemo(
    () => address && openWallet(config, deployment, address, () => setReadingAs(undefined)),
    [config, deployment, address],
  );
  const isLocal = connector?.type === LOCAL;
  const session: Session = wallet
    ? {
        address,
        isLocal,
        wallet,
        reader: isLocal || readingAs === address ? wallet.nodes : undefined,
        startReading() {
          wallet.allowTokens();
          setReadingAs(address);
        },
      }
    : {};
  return <SessionContext value={session}>{children}</SessionContext>;
}

function openWallet(
  config: Config,
  deployment: Deployment,
  account: Address,
  onDeclined: () => void,
): Wallet & { allowTokens(): void } {
  const { chainId } = deployment;
  // The SDK goes on to the next member when one fails. Someone who said no is not asked for each in turn.
  let declined: unknown;

  async function requireChain(): Promise<void> {
    if (getConnection(config).chainId === chainId) return;
    await switchChain(config, { chainId }).catch((cause) => {
      const message = `Your wallet is on another chain. Switch it to chain ${chainId}, and try again.`;
      throw new QuorateError("wrong_chain", message, { cause });
    });
  }

  const nodes = createNodeClient(deployment, {
    address: account,
    async signTypedData(typedData) {
      const isToken = typedData.primaryType === "Access";
      if (isToken && declined) throw declined;
      declined = undefined;
      try {
        await requireChain();
        return await signTypedData(config, { ...typedData, account });
      } catch (error) {
        if (isToken && getConnection(config).connector?.type !== LOCAL) {
          declined = error;
          onDeclined();
        }
        throw error;
      }
    },
  });
  return {
    nodes,
    async send({ to, data, value }) {
      await requireChain();
      return sendTransaction(config, { account, chainId, to, data, value });
    },
    allowTokens() {
      declined = undefined;
    },
  };
}
