import { existsSync, rmSync } from "node:fs";
import { committeesAbi } from "@quorate/contracts";
import { testStablecoin } from "@quorate/contracts/testing";
import { type Anvil, addPeriphery, deploy, setBalance } from "@quorate/deploy";
import { type NetworkConfig, readConfig, writeConfig } from "@quorate/home/config";
import { damaged, makePrivateFolder, paths, writePrivateJson } from "@quorate/home/files";
import { loadKey, saveKey } from "@quorate/home/keys";
import { type Logger, listen } from "@quorate/host";
import { randomHash, Settings } from "@quorate/protocol";
import { type Connection, createChainClient, sendTransaction } from "@quorate/sdk";
import { checkDeployment, registerCommitteeTransaction } from "@quorate/sdk/internal";
import {
  type Account,
  type Address,
  type Chain,
  createWalletClient,
  encodeFunctionData,
  getAddress,
  type Hex,
  http,
  type LocalAccount,
  parseEther,
  parseEventLogs,
  parseUnits,
  type Transport,
  type WalletClient,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { generateCommitteeKey } from "./ceremony.ts";
import { everyone, participants, THRESHOLD } from "./participants.ts";

type Options = { home: string; chain: Anvil; url: string; log: Logger; progress(message: string): void };

const PARENT_NAME = "quorate.eth";
const STARTING_BALANCE = parseEther("1000000");
const TOKENS = { USDC: "Test USD", EURC: "Test EUR" };
const TOKEN = { decimals: 6, supply: "1000000000" };

/**
 * Gives the home's network, or clears the way for a new one. The config is written last, so a set-up that
 * was cut short has been used by nobody, and is thrown away.
 */
export function findOrClear(home: string): NetworkConfig | undefined {
  const config = readConfig(home);
  if (config) {
    if (!existsSync(paths.chain(home))) throw damaged(paths.chain(home));
    rmSync(paths.unfinished(home), { force: true });
    return config;
  }
  const folders = [paths.keys(home), paths.shares(home), paths.data(home)];
  // Without the marker, these hold a network that lost its config, or are not ours at all.
  if (!existsSync(paths.unfinished(home)) && folders.some((folder) => existsSync(folder))) {
    throw damaged(paths.network(home));
  }
  writePrivateJson(paths.unfinished(home), { version: 1 });
  for (const folder of folders) {
    rmSync(folder, { recursive: true, force: true });
    makePrivateFolder(folder);
  }
  return undefined;
}

/** Deploys to an empty chain, and makes the keys, the test tokens and the committee. */
export async function setUp({ home, chain, url, log, progress }: Options): Promise<NetworkConfig> {
  progress("Deploying the contracts to a new local chain…");
  const { client, wallet } = await newDeployer(chain);
  const deployment = await deploy({
    client,
    wallet,
    parentName: PARENT_NAME,
    registrars: "anyone",
    ens: "local",
  });
  const connection = { client, deployment };

  const addressOf = (name: string): Address => loadKey(home, name, deployment).address;
  for (const name of everyone) {
    saveKey(home, name, generatePrivateKey(), deployment);
    await setBalance(chain.rpcUrl, addressOf(name), STARTING_BALANCE);
  }
  const tokens: Record<string, Address> = {};
  for (const [symbol, name] of Object.entries(TOKENS)) {
    tokens[symbol] = await deployToken(connection, wallet, {
      name,
      symbol,
      holders: participants.people.map(addressOf),
    });
  }

  progress(`Generating the committee's key, ${THRESHOLD} of ${participants.committers.length}…`);
  const config: NetworkConfig = {
    version: 1,
    deployment,
    rpcUrl: chain.rpcUrl,
    local: { url },
    settings: Settings.parse({}),
    committeeId: await formCommittee(connection, { home, payer: wallet.account as LocalAccount, log }),
    executors: participants.executors.map(addressOf),
    orchestrators: [addressOf(participants.orchestrator)],
    tokens,
    saltSeed: randomHash(),
  };
  writeConfig(home, config);
  rmSync(paths.unfinished(home));
  return config;
}

/** Adds the periphery to a network that lacks some of it. One that was cut short is used by nobody, and is left. */
export async function withPeriphery(
  config: NetworkConfig,
  { home, chain, progress }: Options,
): Promise<NetworkConfig> {
  const { deployment } = config;
  if (deployment.contracts.Runs && deployment.contracts.Purchases) return config;
  await checkDeployment({ client: createChainClient(chain), deployment });
  progress("Adding the contracts for runs, mandates and purchases…");
  const extended = {
    ...config,
    deployment: await addPeriphery({ ...(await newDeployer(chain)), deployment }),
  };
  writeConfig(home, extended);
  return extended;
}

/** A funded key that is not kept. */
async function newDeployer(
  chain: Anvil,
): Promise<{ client: Connection["client"]; wallet: WalletClient<Transport, Chain, Account> }> {
  const client = createChainClient(chain);
  const account = privateKeyToAccount(generatePrivateKey());
  await setBalance(chain.rpcUrl, account.address, STARTING_BALANCE);
  const wallet = createWalletClient({ account, chain: client.chain as Chain, transport: http(chain.rpcUrl) });
  return { client, wallet };
}

async function deployToken(
  connection: Connection,
  wallet: WalletClient<Transport, Chain, Account>,
  { name, symbol, holders }: { name: string; symbol: string; holders: readonly Address[] },
): Promise<Address> {
  const { abi, bytecode } = testStablecoin;
  const hash = await wallet.deployContract({ abi, bytecode, args: [name, symbol] });
  const { contractAddress } = await connection.client.waitForTransactionReceipt({ hash });
  const to = getAddress(contractAddress as Hex);
  for (const holder of holders) {
    const args = [holder, parseUnits(TOKEN.supply, TOKEN.decimals)] as const;
    const data = encodeFunctionData({ abi, functionName: "mint", args });
    const mint = { to, data, value: 0n, description: `mint ${symbol}` };
    await sendTransaction(connection, wallet.account as LocalAccount, mint);
  }
  return to;
}

async function formCommittee(
  connection: Connection,
  { home, payer, log }: { home: string; payer: LocalAccount; log: Logger },
): Promise<number> {
  const committers = await Promise.all(
    participants.committers.map(async (name) => ({
      account: loadKey(home, name, connection.deployment),
      server: await listen({ port: 0 }),
      keep: (share: unknown) => writePrivateJson(paths.share(home, name), share),
    })),
  );
  try {
    const registration = await generateCommitteeKey(connection, {
      participants: committers,
      threshold: THRESHOLD,
      log,
    });
    const { logs } = await sendTransaction(
      connection,
      payer,
      registerCommitteeTransaction(connection, registration),
    );
    const [event] = parseEventLogs({ abi: committeesAbi, eventName: "CommitteeRegistered", logs });
    return Number(event?.args.committeeId);
  } finally {
    await Promise.all(committers.map(({ server }) => server.close()));
  }
}
