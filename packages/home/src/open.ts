import { type Agent, isQuorateError, QuorateError } from "@quorate/protocol";
import {
  type Connection,
  createChainClient,
  createNodeClient,
  type NodeClient,
  resolveAgent,
  withHints,
} from "@quorate/sdk";
import {
  type BlockWatcher,
  cacheReads,
  checkDeployment,
  createBlockWatcher,
  LOCAL_IDLE_MS,
} from "@quorate/sdk/internal";
import type { Address, PrivateKeyAccount } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { type NetworkConfig, readConfig } from "./config.ts";
import { shellPath } from "./files.ts";
import { DEFAULT_KEY, findKey, loadKey } from "./keys/index.ts";
import { shareLastBlock } from "./last-block.ts";
import { syncLocalNetwork } from "./local-sync.ts";

/** A home whose network is up, and is the one that its keys were made for. */
export type Home = {
  folder: string;
  config: NetworkConfig;
  connection: Connection;
  /** The key that `--as` names; else the home's key for `preferred`, if it has one; else the default key. */
  signer(preferred?: Address): PrivateKeyAccount;
  /** Resolves once the local network's nodes have seen the latest block. */
  settle(): Promise<void>;
};

export async function openHome(where: {
  folder: string;
  as?: string | undefined;
  /** In place of the home's own RPC. */
  connection?: Connection;
}): Promise<Home> {
  const { folder, as } = where;
  const config = readConfig(folder);
  const down = (): QuorateError =>
    new QuorateError(
      "network_down",
      `No network is running for ${folder}. Start one: quorate dev --home ${shellPath(folder)}`,
    );
  if (!config) throw down();

  const { deployment, rpcUrl, local } = config;
  const isSynced = async (): Promise<boolean> => !local || syncLocalNetwork(local.url, deployment);
  if (!(await isSynced())) throw down();
  const plain = where.connection ?? {
    client: createChainClient({ rpcUrl, chainId: deployment.chainId }),
    deployment,
  };
  if (!local && !where.connection) shareLastBlock(folder, cacheReads(plain));
  // Where events are is no secret, so no key of the home's is opened to ask.
  const connection = withHints(
    plain,
    createNodeClient(deployment, privateKeyToAccount(generatePrivateKey())),
  );
  await checkDeployment(connection).catch((error) => {
    throw local && isQuorateError(error, "network_down") ? down() : error;
  });

  const chosen = as === undefined ? undefined : loadKey(folder, as, deployment);
  return {
    folder,
    config,
    connection,
    signer: (preferred) =>
      chosen ?? loadKey(folder, (preferred && findKey(folder, preferred)) ?? DEFAULT_KEY, deployment),
    // The effect is on chain by now, so a network that has just stopped is no reason to report a failure.
    settle: async () => void (await isSynced()),
  };
}

/** An agent, and a client that calls its committee as the key that suits it. */
export type OpenAgent = { home: Home; connection: Connection; agent: Agent; nodes: NodeClient };

export async function openAgent(where: Parameters<typeof openHome>[0], name: string): Promise<OpenAgent> {
  const home = await openHome(where);
  return reach(home, await resolveAgent(home.connection, name.trim()));
}

export function reach(home: Home, agent: Agent, signer = home.signer(agent.owner)): OpenAgent {
  const { connection } = home;
  return { home, connection, agent, nodes: createNodeClient(connection.deployment, signer) };
}

/** Follows the chain at the pace that the home's network can afford. */
export function watchBlocks({ connection, config }: Pick<Home, "connection" | "config">): BlockWatcher {
  return createBlockWatcher(connection, {
    ...(config.local && { idleMs: LOCAL_IDLE_MS }),
    ...config.settings,
  });
}
