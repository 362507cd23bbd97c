import { readFileSync } from "node:fs";
import { agentRegistryAbi, committeesAbi } from "@quorate/contracts";
import { Deployment, invalidInput, parse, QuorateError, randomHash, sameJson } from "@quorate/protocol";
import { type Connection, createChainClient, getCommittee } from "@quorate/sdk";
import { checkDeployment } from "@quorate/sdk/internal";
import type { Hex } from "viem";
import { NetworkConfig, readConfig, writeConfig } from "./config.ts";
import { addKey, DEFAULT_KEY } from "./keys/index.ts";
import { withLock } from "./lock.ts";
import { resolveAddress } from "./parse/address.ts";

/** What one home may take from another's config. Its RPC URL and its secret stay behind. */
const Shared = NetworkConfig.pick({
  deployment: true,
  settings: true,
  committeeId: true,
  executors: true,
  tokens: true,
});
export type Shared = Pick<NetworkConfig, "deployment"> &
  Partial<Pick<NetworkConfig, keyof typeof Shared.shape>>;

/** Reads a deployment's record, or the `network.json` of a home that is connected to it. */
export function readDeploymentFile(path: string): Shared {
  let file: Record<string, unknown>;
  try {
    file = Object(JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, "")));
  } catch (error) {
    // The parser's message quotes the file, which may be a key given by mistake.
    const { code = "it is not JSON" } = error as NodeJS.ErrnoException;
    throw invalidInput(
      `${path} cannot be read (${code}). Give a deployment's record, or a home's network.json.`,
    );
  }
  if (Number(file.version) > 1) {
    throw new QuorateError(
      "unsupported_version",
      `${path} is from a later version of Quorate. Upgrade Quorate.`,
    );
  }
  if ("progress" in file && !("contracts" in file)) {
    throw invalidInput(`The deployment in ${path} is not finished. Deploy again to resume it.`);
  }
  return "deployment" in file ? parse(Shared, file, path) : { deployment: parse(Deployment, file, path) };
}

export type ConnectOptions = {
  shared: Shared;
  rpcUrl: string;
  committeeId?: number | undefined;
  /** Addresses or ENS names. */
  executors?: string[] | undefined;
  /** The default key. A random one if left out. */
  privateKey?: Hex | undefined;
};

/** Ties a home to a deployment, once it has been checked against the chain. Run again, it changes only what it is given. */
export async function connectHome(folder: string, options: ConnectOptions): Promise<NetworkConfig> {
  const { shared, rpcUrl } = options;
  const { deployment } = shared;
  const connection = { client: createChainClient({ rpcUrl, chainId: deployment.chainId }), deployment };
  await checkDeployment(connection);
  await checkParentName(connection);
  const given = await Promise.all((options.executors ?? []).map((it) => resolveAddress(connection, it)));

  return withLock(folder, "init", async () => {
    const before = readConfig(folder);
    // A record may have gained the periphery since, and an older copy does not take it away.
    const { Runs, Mandates, Purchases } = { ...deployment.contracts, ...before?.deployment.contracts };
    const periphery = { ...(Runs && Mandates && { Runs, Mandates }), ...(Purchases && { Purchases }) };
    const complete = (it: Deployment): Deployment => ({
      ...it,
      contracts: { ...periphery, ...it.contracts },
    });
    if (before && (before.local || !sameJson(complete(before.deployment), complete(deployment)))) {
      const other = before.local ? "runs a local network" : "belongs to another deployment";
      throw new QuorateError("conflict", `${folder} ${other}. Choose another with --home.`);
    }
    const committeeId =
      options.committeeId ?? before?.committeeId ?? shared.committeeId ?? (await onlyCommittee(connection));
    if (committeeId !== undefined) await getCommittee(connection, committeeId);
    const executors = [given, before?.executors, shared.executors].find((it) => it?.length);
    const kept = { version: 1, saltSeed: randomHash(), ...shared, ...before };
    const config = parse(
      NetworkConfig,
      { ...kept, deployment: complete(deployment), rpcUrl, committeeId, executors },
      "network",
    );

    // The key goes first, so that a home with a config always has one.
    addKey(folder, DEFAULT_KEY, options.privateKey, deployment);
    writeConfig(folder, config);
    return config;
  });
}

async function checkParentName({ client, deployment }: Connection): Promise<void> {
  const address = deployment.contracts.AgentRegistry;
  const parentName =
    (await client.getCode({ address })) &&
    (await client.readContract({ address, abi: agentRegistryAbi, functionName: "parentName" }));
  if (parentName === deployment.parentName) return;
  throw new QuorateError(
    "wrong_chain",
    `The chain has no registry for ${deployment.parentName} at ${address}. Get the record from its deployer again.`,
  );
}

/** Anyone may register a committee, so among several there is no telling which is meant. */
async function onlyCommittee({ client, deployment }: Connection): Promise<number | undefined> {
  const address = deployment.contracts.Committees;
  const total = await client.readContract({ address, abi: committeesAbi, functionName: "totalCommittees" });
  return total === 1 ? 1 : undefined;
}
