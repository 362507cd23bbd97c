import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type NetworkConfig, readConfig } from "@quorate/home/config";
import { paths } from "@quorate/home/files";
import { shareLastBlock } from "@quorate/home/last-block";
import { type ModelsConfig, readModelsConfig } from "@quorate/home/settings/models";
import type { Logger } from "@quorate/host";
import { invalidInput, QuorateError, Settings } from "@quorate/protocol";
import { type Connection, createChainClient } from "@quorate/sdk";
import { cacheReads } from "@quorate/sdk/internal";
import { NodeConfig, type StoredRole } from "./config.ts";
import { defaultConfigPath, readNodeConfig } from "./file.ts";

/** An operator's home with a node's config laid over it. Nothing has been asked of the chain yet. */
export type OperatorContext = {
  home: string;
  network: NetworkConfig;
  config: NodeConfig;
  connection: Connection;
  /** Secrets. Name one by its place in the list. */
  rpcUrls: readonly string[];
  settings: Settings;
  models: ModelsConfig;
};

export function requireNetwork(home: string): NetworkConfig {
  const network = readConfig(home);
  if (network) return network;
  throw new QuorateError(
    "not_found",
    `${home} is not connected to a deployment. Run: quorate init --deployment FILE --rpc URL`,
  );
}

/** The file that was named, or else the home's own. A home that has none has a config with no roles. */
export function configOf(home: string, file: string | undefined): NodeConfig {
  const path = file === undefined ? defaultConfigPath(home) : resolve(file);
  return file !== undefined || existsSync(path) ? readNodeConfig(path) : NodeConfig.parse({ version: 1 });
}

export function contextOf(home: string, config: NodeConfig, log?: Logger): OperatorContext {
  const network = requireNetwork(home);
  const { deployment } = network;
  const rpcUrls = config.rpc.length > 0 ? config.rpc : [network.rpcUrl];
  const client = createChainClient({
    rpcUrl: rpcUrls,
    chainId: deployment.chainId,
    deployment,
    onFailover: (event) => log?.warn(event, "failed over to another RPC"),
  });
  const connection = cacheReads({ client, deployment });
  shareLastBlock(home, connection);
  return {
    home,
    network,
    config,
    connection,
    rpcUrls,
    settings: Settings.parse({ ...network.settings, ...config.settings }),
    models: config.models ? { version: 1, ...config.models } : readModelsConfig(home),
  };
}

/** The committees that a role works with: those in its section, else the committer's, else the home's. */
export function committeesOf({ config, network }: OperatorContext, role: StoredRole): [number, ...number[]] {
  const listed = role === "committer" ? [] : (config[role]?.committees ?? []);
  const [first = config.committer?.committee ?? network.committeeId, ...rest] = new Set(listed);
  if (first !== undefined) return [first, ...rest];
  const setting = role === "committer" ? "committer.committee" : `${role}.committees`;
  throw invalidInput(`The ${role} has no committee. Set ${setting} in the node's config.`);
}

/** Where a role keeps its data. `url` is a secret, and without one the store is the SQLite file at `path`. */
export function storeOf(
  context: OperatorContext,
  role: StoredRole,
): { name: string; path: string; url: string | undefined } {
  // A committer and an executor keep different things in the same tables, so they never share a store.
  const shared = role === "committer" ? undefined : context.config.database;
  const { key = role, database = shared } = context.config[role] ?? {};
  const own = key.toLowerCase().startsWith(role) ? key.toLowerCase() : `${role}-${key.toLowerCase()}`;
  const name = role === "committer" ? `${own}.${committeesOf(context, role)[0]}` : own;
  return { name, path: paths.store(context.home, name), url: database };
}
