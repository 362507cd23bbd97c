import { existsSync } from "node:fs";
import type { Deployment } from "@quorate/protocol";
import type { Address, PrivateKeyAccount } from "viem";
import { generatePrivateKey } from "viem/accounts";
import { readConfig } from "../config.ts";
import { paths } from "../files.ts";
import { findKey, loadKey, saveKey } from "../keys/index.ts";
import { withLock } from "../lock.ts";
import { type HomeSource, readSources } from "./catalog.ts";

const SERVER_KEY = "source-server";

/** The key that signs for the home's sources, made on first use. It is not an owner's key, so that one can stay cold. */
export function loadServerKey(home: string, deployment: Deployment): Promise<PrivateKeyAccount> {
  return withLock(home, SERVER_KEY, async () => {
    if (!existsSync(paths.key(home, SERVER_KEY))) saveKey(home, SERVER_KEY, generatePrivateKey(), deployment);
    return loadKey(home, SERVER_KEY, deployment);
  });
}

/** What a node needs to serve whatever sources the home has at the time of each call. */
export async function openSources(
  home: string,
  deployment: Deployment,
): Promise<{ account: PrivateKeyAccount; sources(): HomeSource[] }> {
  return { account: await loadServerKey(home, deployment), sources: () => readSources(home) };
}

/** Where the home says that a source's server is: in `sourceServers`, or else on its own local network. */
export function sourceUrlOf(home: string, server: Address): string | undefined {
  const config = readConfig(home);
  const [, url] =
    Object.entries(config?.sourceServers ?? {}).find(([key]) => key.toLowerCase() === server.toLowerCase()) ??
    [];
  return url ?? (findKey(home, server) === SERVER_KEY ? config?.local?.url : undefined);
}
