import { type Deployment, QuorateError } from "@quorate/protocol";
import { createNodeClient, type NodeClient, type Transaction } from "@quorate/sdk";
import { useQueryClient } from "@tanstack/react-query";
import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { type Address, type EIP1193Provider, type Hash, numberToHex, type TypedDataDefinition } from "viem";
import { type Config, useConfig, useConnection } from "wagmi";
import { getConnection, getConnectorClient, signTypedData } from "wagmi/actions";
import { useNetwork } from "../data/network.ts";
import { hasCode } from "../words/text.ts";
import { LOCAL } from "./local.ts";
import { sparing } from "./sparing.ts";

const UNKNOWN_CHAIN = 4902;

export type Wallet = {
  /** For what the person has just asked for. */
  nodes: NodeClient;
  /** The same for a read, which asks as few members as it can, since each costs a prompt. */
  reads: NodeClient;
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
  /** Has reads go to every member. It is absent once they do. */
  askEveryMember?(): void;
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

  const [askingAllAs, setAskingAllAs] = useState<Wallet>();
  const queries = useQueryClient();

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
        reader: isLocal || readingAs === address ? wallet.reads : undefined,
        startReading() {
          wallet.allowTokens();
          setReadingAs(address);
        },
        ...(!isLocal &&
          askingAllAs !== wallet && {
            askEveryMember() {
              wallet.askAll();
              setAskingAllAs(wallet);
              void queries.invalidateQueries();
            },
          }),
      }
    : {};
  return <SessionContext value={session}>{children}</SessionContext>;
}

function openWallet(
  config: Config,
  deployment: Deployment,
  account: Address,
  onDeclined: () => void,
): Wallet & { allowTokens(): void; askAll(): void } {
  const { chainId } = deployment;
  // The SDK goes on to the next member when one fails. Someone who said no is not asked for each in turn.
  let declined: unknown;
  let asksAll = false;
  let prompts: Promise<unknown> = Promise.resolve();
  const isLocal = (): boolean => getConnection(config).connector?.type === LOCAL;

  // Wagmi's own switch would have the wallet add a chain that it lacks, and the page has no RPC URL to give it.
  async function requireChain(): Promise<void> {
    const { connector, chainId: current } = getConnection(config);
    if (current === chainId) return;
    const provider = (await connector?.getProvider()) as EIP1193Provider;
    const params: [{ chainId: string }] = [{ chainId: numberToHex(chainId) }];
    await provider.request({ method: "wallet_switchEthereumChain", params }).catch((error) => {
      const message = hasCode(error, UNKNOWN_CHAIN)
        ? `Your wallet does not know chain ${chainId}. Add it in the wallet's settings, and try again.`
        : `Your wallet is on another chain. Switch it to chain ${chainId}, and try again.`;
      throw new QuorateError("wrong_chain", message);
    });
    connector?.onChainChanged(numberToHex(await connector.getChainId()));
  }

  async function sign(typedData: TypedDataDefinition): Promise<Hash> {
    const isToken = typedData.primaryType === "Access";
    if (isToken && declined) throw declined;
    declined = undefined;
    try {
      await requireChain();
      return await signTypedData(config, { ...typedData, account });
    } catch (error) {
      if (isToken && !isLocal()) {
        declined = error;
        onDeclined();
      }
      throw error;
    }
  }

  const nodes = createNodeClient(deployment, {
    address: account,
    // One prompt at a time, so that a no spares the person those behind it.
    signTypedData(typedData) {
      const signing = prompts.then(() => sign(typedData));
      prompts = signing.catch(() => {});
      return signing;
    },
  });
  return {
    nodes,
    reads: sparing(nodes, { signed: () => prompts, asksAll: () => asksAll || isLocal() }),
    async send({ to, data, value }) {
      await requireChain();
      const client = await getConnectorClient(config, { account, chainId });
      const call = { from: account, to, data, value: numberToHex(value), chainId: numberToHex(chainId) };
      // After a refusal viem's own action tries another method, whose error can hide the wallet's reason.
      return client.request({ method: "eth_sendTransaction", params: [call] }, { retryCount: 0 });
    },
    askAll() {
      asksAll = true;
    },
    allowTokens() {
      declined = undefined;
    },
  };
}
