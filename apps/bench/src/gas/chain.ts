import { deploy, setBalance, startAnvil } from "@quorate/deploy";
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

export async function withChain<Result>(use: (chain: BenchChain) => Promise<Result>): Promise<Result> {
  const { rpcUrl, chainId, stop } = await startAnvil({ port: 0, heartbeatMs: 0 });
  try {
    const account = accountOf("sender");
    const client = createChainClient({ rpcUrl, chainId });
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
