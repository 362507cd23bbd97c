import type { Deployment } from "@quorate/protocol";
import {
  type Abi,
  type Address,
  createPublicClient,
  createTestClient,
  createWalletClient,
  encodeDeployData,
  getAddress,
  type Hex,
  http,
  type LocalAccount,
  type PublicClient,
  parseEther,
  type TestClient,
  type TransactionReceipt,
} from "viem";
import { generatePrivateKey, type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";
import { setBalance, startAnvil } from "../anvil/start.ts";
import { deploy } from "../deploy.ts";
import { waitForSuccess } from "../receipt.ts";
import { spawnHardhatNode } from "./hardhat.ts";

type Call = { to?: Address; data?: Hex; value?: bigint };

/** A chain of one test's own, with the contracts deployed and the registry open. */
export type TestChain = {
  connection: { client: PublicClient; deployment: Deployment };
  rpcUrl: string;
  testClient: TestClient;
  /** A random account with 1,000 ETH. */
  newAccount(): Promise<PrivateKeyAccount>;
  /** Sends each in turn, and gives the last receipt. A revert throws. */
  send(account: LocalAccount, transactions: Call | readonly Call[]): Promise<TransactionReceipt>;
  deployContract(contract: { abi: Abi; bytecode: Hex; args?: readonly unknown[] }): Promise<Address>;
  stop(): Promise<void>;
};

/** anvil, which mines only when it is sent something unless `heartbeatMs` is given. It has ENS only if asked. */
export async function startTestChain({
  heartbeatMs = 0,
  ens = false,
}: {
  heartbeatMs?: number;
  ens?: boolean;
} = {}): Promise<TestChain> {
  const { rpcUrl, stop } = await startAnvil({ port: 0, heartbeatMs });
  return furnish("anvil", rpcUrl, stop, ens);
}

/** Hardhat's node, for the fallbacks: it has no `eth_simulateV1`. */
export async function startHardhatNode(): Promise<TestChain> {
  const { url, stop } = await spawnHardhatNode();
  return furnish("hardhat", url, stop);
}

async function furnish(
  mode: "anvil" | "hardhat",
  rpcUrl: string,
  stop: () => Promise<void>,
  hasEns = false,
): Promise<TestChain> {
  const config = {
    chain: foundry,
    transport: http(rpcUrl, { retryCount: 0, timeout: 60_000 }),
    cacheTime: 0,
    pollingInterval: 25,
  };
  const client = createPublicClient({ ...config, ccipRead: false }) as PublicClient;
  const queues = new Map<Address, Promise<unknown>>();

  async function newAccount(): Promise<PrivateKeyAccount> {
    const account = privateKeyToAccount(generatePrivateKey());
    await setBalance(client, account.address, parseEther("1000"));
    return account;
  }

  // One account's sends wait for each other, so that a test may start several at once.
  function sendOne(account: LocalAccount, { to, data, value }: Call): Promise<TransactionReceipt> {
    const wallet = createWalletClient({ ...config, account });
    const run = async (): Promise<TransactionReceipt> =>
      waitForSuccess(client, await wallet.sendTransaction({ to, data, value }));
    const receipt = (queues.get(account.address) ?? Promise.resolve()).then(run, run);
    queues.set(account.address, receipt);
    return receipt;
  }

  try {
    const deployer = await newAccount();
    const wallet = createWalletClient({ ...config, account: deployer });
    const ens = hasEns ? "local" : "elsewhere";
    const deployment = await deploy({ client, wallet, parentName: "quorate.eth", registrars: "anyone", ens });
    return {
      connection: { client, deployment },
      rpcUrl,
      testClient: createTestClient({ ...config, mode }),
      newAccount,
      async send(account, transactions) {
        let receipt: TransactionReceipt | undefined;
        for (const transaction of [transactions].flat()) receipt = await sendOne(account, transaction);
        if (!receipt) throw new Error("There is nothing to send.");
        return receipt;
      },
      async deployContract(contract) {
        const { contractAddress } = await sendOne(deployer, { data: encodeDeployData(contract) });
        return getAddress(contractAddress ?? "");
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
