import { Deployment, describeError, QuorateError } from "@quorate/protocol";
import type {
  Account,
  Address,
  Chain,
  PublicClient,
  TransactionReceipt,
  Transport,
  WalletClient,
} from "viem";
import { normalize } from "viem/ens";
import { waitForSuccess } from "./receipt.ts";
import { type Step, stepsOf } from "./steps.ts";

/** Where ERC-6551 puts its registry on every chain. Wallets look for accounts there. */
const CANONICAL_ERC6551_REGISTRY: Address = "0x000000006551c19487814612e58FE06813775758";

export type DeployOptions = {
  client: PublicClient;
  /** Nothing else may send from its account meanwhile. */
  wallet: WalletClient<Transport, Chain | undefined, Account>;
  /** The ENS name that agents' names go under. */
  parentName: string;
  /** Whether anyone may mint. Otherwise only the deployer may. */
  open: boolean;
  onStep?(step: Step, receipt: TransactionReceipt): void | Promise<void>;
};

/** Deploys the contracts, one step after another, and gives the record that everything else starts from. */
export async function deploy(options: DeployOptions): Promise<Deployment> {
  const { client, wallet, parentName, open, onStep } = options;
  if (!isNormalName(parentName)) {
    throw new QuorateError(
      "invalid_input",
      `${JSON.stringify(parentName)} is not a normalised ENS name. Give one such as "agents.example.eth".`,
    );
  }
  const deployer = wallet.account.address;
  const [chainId, firstNonce, canonicalCode] = await Promise.all([
    client.getChainId(),
    client.getTransactionCount({ address: deployer, blockTag: "pending" }),
    client.getCode({ address: CANONICAL_ERC6551_REGISTRY }),
  ]);
  const { steps, contracts } = stepsOf({
    deployer,
    firstNonce,
    parentName,
    registrars: open ? [] : [deployer],
    existing: canonicalCode ? { ERC6551Registry: CANONICAL_ERC6551_REGISTRY } : {},
  });

  let first: TransactionReceipt | undefined;
  for (const step of steps) {
    const receipt = await run(options, step);
    first ??= receipt;
    await onStep?.(step, receipt);
  }
  const start = { startBlock: Number(first?.blockNumber), startBlockHash: first?.blockHash };
  return Deployment.parse({ version: 1, chainId, ...start, parentName, contracts });
}

async function run(
  { client, wallet }: DeployOptions,
  { name, nonce, data }: Step,
): Promise<TransactionReceipt> {
  try {
    return await waitForSuccess(
      client,
      await wallet.sendTransaction({ chain: wallet.chain ?? null, nonce, data }),
    );
  } catch (cause) {
    if (cause instanceof QuorateError) throw cause;
    const reason = describeError(cause);
    const { address } = wallet.account;
    throw /insufficient funds|exceeds (the balance|allowance)|enough funds/i.test(reason)
      ? new QuorateError(
          "insufficient_funds",
          `${address} cannot pay to deploy ${name}. Send it ETH, and deploy again.`,
        )
      : new QuorateError(
          "unavailable",
          `Deploying ${name} failed (${reason}). Check the RPC and that nothing else sends from ${address}, and deploy again.`,
        );
  }
}

function isNormalName(name: string): boolean {
  try {
    return name !== "" && normalize(name) === name;
  } catch {
    return false;
  }
}
