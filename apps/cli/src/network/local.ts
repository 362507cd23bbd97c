import { startAnvil } from "@quorate/deploy";
import { builtinLobes, type Lobes } from "@quorate/executor";
import { createLogger, type Logger, listen } from "@quorate/host";
import type { Embedder } from "@quorate/memory";
import type { WebSettings } from "@quorate/proofs/web";
import { describeError, isQuorateError, QuorateError, Settings } from "@quorate/protocol";
import { type Connection, createChainClient } from "@quorate/sdk";
import {
  type BlockWatcher,
  cacheReads,
  checkDeployment,
  createBlockWatcher,
  LOCAL_IDLE_MS,
} from "@quorate/sdk/internal";
import { createToolServers } from "@quorate/tools";
import type { Address, PrivateKeyAccount } from "viem";
import { createChatRoutes } from "../chat/routes.ts";
import { createLocalConsole } from "../console/local.ts";
import { ensureChatToken, readChatToken } from "../home/chat-token.ts";
import { readConfig, writeConfig } from "../home/config.ts";
import { damaged, paths } from "../home/files.ts";
import { loadKey } from "../home/keys.ts";
import { tryLock } from "../home/lock.ts";
import { openHome } from "../home/open.ts";
import { readToolServers } from "../home/tool-servers.ts";
import { readWebSettings } from "../home/web.ts";
import { startRunning } from "../running.ts";
import { serveSources } from "../sources/server.ts";
import { canDoWithout, cast } from "./cast.ts";
import { createFront } from "./front.ts";
import type { LocalNode } from "./node.ts";
import { openNear } from "./ports.ts";
import { type LocalCommitter, localCommitter, localExecutor, localRelayer } from "./roles.ts";
import { findOrClear, setUp } from "./set-up.ts";

export type LocalNetworkOptions = {
  home: string;
  /** The network's own port. The chain and the committers take the next six if free. With 0, all are free ones. */
  port: number;
  /** Overrides the home's settings for this run. */
  settings?: Partial<Settings>;
  lobes?(executorIndex: number): Lobes;
  /** Shared by the executors. Without one, they search memory by its words. */
  embedder?: Embedder;
  /** Overrides the home's `web.json` for this run. */
  web?: WebSettings;
  log?: Logger;
  progress?(message: string): void;
};

/** What `quorate dev --json` prints. */
export type About = {
  ready: true;
  url: string;
  rpcUrl: string;
  chainId: number;
  parentName: string;
  owner: Address;
  contracts: Record<string, Address>;
  tokens: Record<string, Address>;
  keys: Record<string, Address>;
};

export type LocalNetwork = {
  home: string;
  url: string;
  rpcUrl: string;
  about: About;
  chainPid: number;
  connection: Connection;
  /** The one that its nodes share, which caches. */
  nodesConnection: Connection;
  blocks: BlockWatcher;
  settings: Settings;
  committeeId: number;
  /** Test tokens by symbol. Both people hold some, and anyone can mint more. */
  tokens: Record<string, Address>;
  accounts: { owner: PrivateKeyAccount; alice: PrivateKeyAccount };
  committers: LocalCommitter[];
  executors: LocalNode[];
  relayer: LocalNode;
  /** Resolves, with the cause, if the chain or a node ends without being told to. */
  crashed: Promise<QuorateError>;
  /** Safe to call twice. */
  stop(): Promise<void>;
};

/** Keeps the chain's time moving while nothing happens. */
const HEARTBEAT_MS = 5_000;

/** Starts the home's local network, or resumes it with its chain and history. */
export function startLocalNetwork(options: LocalNetworkOptions): Promise<LocalNetwork> {
  return startRunning((cleanUp) => assemble(options, cleanUp));
}

async function assemble(
  options: LocalNetworkOptions,
  cleanUp: AsyncDisposableStack,
): Promise<Omit<LocalNetwork, "stop">> {
  const {
    home,
    port,
    lobes = () => builtinLobes,
    log = createLogger("silent"),
    progress = () => {},
  } = options;
  cleanUp.defer(claim(home));
  const toolServers = cleanUp.adopt(createToolServers(readToolServers(home, process.env)), (it) =>
    it.close(),
  );
  const web = { ...readWebSettings(home, process.env), ...options.web };
  const front = cleanUp.adopt(await listen({ port }), (it) => it.close());
  const { url } = front;

  const found = findOrClear(home);
  const stateFile = paths.chain(home);
  const chain = await openNear(port, 1, (port) => startAnvil({ port, stateFile, heartbeatMs: HEARTBEAT_MS }));
  cleanUp.defer(() => chain.stop());
  const { rpcUrl } = chain;
  const config = found ?? (await setUp({ home, chain, url, log, progress }));
  const { deployment, committeeId, tokens } = config;
  if (!committeeId) throw damaged(paths.network(home));
  const connection = { client: createChainClient({ rpcUrl, chainId: deployment.chainId }), deployment };
  await checkDeployment(connection);

  const crash = Promise.withResolvers<QuorateError>();
  const nodes: LocalNode[] = [];
  const lost = new Set<string>();
  /** Leaves out a node whose store is damaged, if the others can do without it. */
  function goesOnWithout(name: string, cause: unknown): boolean {
    const node = nodes.find((it) => it.name === name);
    if (!node || !isQuorateError(cause, "corrupt") || !canDoWithout(lost.add(name))) return false;
    const message = `The network goes on without ${name}, whose store is ${node.store}. ${cause.message}`;
    log.error(message);
    progress(message);
    node
      .stop()
      .catch((error) => log.warn({ node: name, reason: describeError(error) }, "it did not stop cleanly"));
    return true;
  }
  function onCrash(name: string, cause?: unknown): void {
    if (cleanUp.disposed || goesOnWithout(name, cause)) return;
    const reason = cause === undefined ? "" : ` (${describeError(cause)})`;
    const message = `The local network's ${name} stopped${reason}. Run quorate dev again to resume.`;
    log.error(message);
    crash.resolve(new QuorateError("network_down", message, { cause }));
  }
  chain.exited.then(
    () => onCrash("chain"),
    (error) => onCrash("chain", error),
  );

  const settings = Settings.parse({ ...config.settings, ...options.settings });
  // The nodes have a client of their own, since a cache would hide what a script does to the chain between blocks.
  const shared = cacheReads({
    client: createChainClient({ rpcUrl, chainId: deployment.chainId }),
    deployment,
  });
  const blocks = createBlockWatcher(shared, { idleMs: LOCAL_IDLE_MS, ...settings });
  const surroundings = {
    home,
    connection: shared,
    committeeId,
    settings,
    blocks,
    log,
    toolServers,
    web,
    onCrash,
  };
  const committers: LocalCommitter[] = [];
  for (const [index, name] of cast.committers.entries()) {
    committers.push(await localCommitter(surroundings, { name, base: port, offset: 2 + index, cleanUp }));
  }
  const executors = cast.executors.map((name, index) =>
    localExecutor(surroundings, name, { lobes: lobes(index), embedder: options.embedder }),
  );
  const relayer = localRelayer(surroundings, cast.relayer);
  nodes.push(...committers, ...executors, relayer);
  cleanUp.defer(async () => void (await Promise.all(nodes.map((node) => node.stop()))));
  for (const node of nodes) {
    await node.start().catch((error) => goesOnWithout(node.name, error) || Promise.reject(error));
  }

  const sources = await serveSources(home, { connection: shared, blocks, log });
  ensureChatToken(home);
  const chat = createChatRoutes({
    open: () => openHome({ folder: home }),
    token: () => readChatToken(home),
    log,
  });

  const accounts = { owner: loadKey(home, "owner", deployment), alice: loadKey(home, "alice", deployment) };
  const { chainId, parentName, contracts } = deployment;
  const keys = { owner: accounts.owner.address, alice: accounts.alice.address };
  const about: About = {
    ready: true,
    url,
    rpcUrl,
    chainId,
    parentName,
    owner: keys.owner,
    contracts,
    tokens,
    keys,
  };
  writeConfig(home, { ...config, rpcUrl, local: { url } });
  const page = createLocalConsole(
    { home, url, connection, blocks, log, accounts, tokens, committeeId },
    cleanUp,
  );
  front.serve(
    createFront({ deployment, about, sync: blocks.refresh, sources: sources.routes, chat, console: page }),
  );
  return {
    home,
    url,
    rpcUrl,
    about,
    chainPid: chain.pid,
    connection,
    nodesConnection: shared,
    blocks,
    settings,
    committeeId,
    tokens,
    accounts,
    committers,
    executors,
    relayer,
    crashed: crash.promise,
  };
}

/** Makes this process the only one that runs the home's network, and gives the way to let go. */
function claim(home: string): () => void {
  const config = readConfig(home);
  if (config && !config.local) {
    throw new QuorateError(
      "wrong_chain",
      `${home} belongs to chain ${config.deployment.chainId}, not to a local network. Choose another with --home.`,
    );
  }
  const lock = tryLock(home, "dev");
  if (lock) return lock.release;
  throw new QuorateError(
    "conflict",
    `The local network of ${home} is already running. Use it as it is, stop it, or choose another --home.`,
  );
}
