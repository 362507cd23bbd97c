import { deploy, LOCAL_CHAIN_ID, setBalance, startAnvil } from "@quorate/deploy";
import { spawnHardhatNode } from "@quorate/deploy/testing";
import { type Connection, createChainClient, sendTransaction, type Transaction } from "@quorate/sdk";
import {
  type Abi,
  type Address,
  createWalletClient,
  getAddress,
  type Hex,
  http,
  parseEther,
  type TransactionReceipt,
} from "viem";
import { accountOf } from "./seeded.ts";

/** A fresh chain with the contracts on it, and one account that owns and sends everything. */
export type BenchChain = {
  connection: Connection;
  sender: Address;
  send(transaction: Pick<Transaction, "to" | "data">): Promise<TransactionReceipt>;
  deployContract(contract: { abi: Abi; bytecode: Hex; args?: readonly unknown[] }): Promise<Address>;
};

/** Prague's run on anvil, and Amsterdam's, with EIP-8037, on Hardhat's node. */
export type Rules = "prague" | "amsterdam";

async function startChain(rules: Rules): Promise<{ rpcUrl: string; stop(): Promise<void> }> {
  if (rules === "prague") return startAnvil({ port: 0, heartbeatMs: 0 });
  const { url, stop } = await spawnHardhatNode({ amsterdam: true });
  return { rpcUrl: url, stop };
}

export async function withChain<Result>(
  rules: Rules,
  use: (chain: BenchChain) => Promise<Result>,
): Promise<Result> {
  const { rpcUrl, stop } = await startChain(rules);
  try {
    const account = accountOf("sender");
    const client = createChainClient({ rpcUrl, chainId: LOCAL_CHAIN_ID });
    const wallet = createWalletClient({ account, chain: client.chain, transport: http(rpcUrl) });
    await setBalance(client, account.address, parseEther("1000"));
    const deployment = await deploy({
      client,
      wallet,
      parentName: "quorate.eth",
      registrars: [account.address],
    });
    const connection = { client, deployment };

    return await use({
      connection,
      sender: account.address,
      send: (transaction) =>
        sendTransaction(connection, account, { value: 0n, description: "run the benchmark", ...transaction }),
      async deployContract({ abi, bytecode, args = [] }) {
        const hash = await wallet.deployContract({ abi, bytecode, args, chain: client.chain });
        const { contractAddress } = await client.waitForTransactionReceipt({ hash, pollingInterval: 25 });
        return getAddress(contractAddress ?? "");
      },
    });
  } finally {
    await stop();
  }
}
