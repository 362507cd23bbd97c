import { existsSync } from "node:fs";
import type { Logger, Routes } from "@quorate/host";
import type { Deployment } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import { createSourceServer } from "@quorate/sources";
import type { Address, PrivateKeyAccount } from "viem";
import { generatePrivateKey } from "viem/accounts";
import { readConfig } from "../home/config.ts";
import { paths } from "../home/files.ts";
import { findKey, loadKey, saveKey } from "../home/keys.ts";
import { withLock } from "../home/lock.ts";
import { readSources } from "./catalog.ts";

const SERVER_KEY = "source-server";

/** The key that signs for the home's sources, made on first use. It is not an owner's key, so that one can stay cold. */
export function loadServerKey(home: string, deployment: Deployment): Promise<PrivateKeyAccount> {
  return withLock(home, SERVER_KEY, async () => {
    if (!existsSync(paths.key(home, SERVER_KEY))) saveKey(home, SERVER_KEY, generatePrivateKey(), deployment);
    return loadKey(home, SERVER_KEY, deployment);
  });
}

/** Serves whatever sources the home has at the time of each call. */
export async function serveSources(
  home: string,
  { connection, blocks, log }: { connection: Connection; blocks: BlockWatcher; log: Logger },
): Promise<{ address: Address; routes: Routes }> {
  const account = await loadServerKey(home, connection.deployment);
  const sources = () => readSources(home);
  const { routes } = createSourceServer({
    connection,
    account,
    blocks,
    sources,
    log: log.child({ node: SERVER_KEY }),
  });
  return { address: account.address, routes };
}

/** Where the home says that a source's server is: in `sourceServers`, or else on its own local network. */
export function sourceUrlOf(home: string, server: Address): string | undefined {
  const config = readConfig(home);
  const [, url] =
    Object.entries(config?.sourceServers ?? {}).find(([key]) => key.toLowerCase() === server.toLowerCase()) ??
    [];
  return url ?? (findKey(home, server) === SERVER_KEY ? config?.local?.url : undefined);
}
