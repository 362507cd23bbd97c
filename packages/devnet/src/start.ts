import { startAnvil } from "@quorate/deploy";
import { builtinLobes } from "@quorate/executor";
import { readConfig, writeConfig } from "@quorate/home/config";
import { damaged, paths } from "@quorate/home/files";
import { loadKey } from "@quorate/home/keys";
import { SYNC_PATH } from "@quorate/home/local-sync";
import { tryLock } from "@quorate/home/lock";
import { browserOnDemand } from "@quorate/home/settings/browser";
import { readToolServers } from "@quorate/home/settings/tool-servers";
import { readWebSettings, webOnDemand } from "@quorate/home/settings/web";
import { openSources, sourceUrlOf } from "@quorate/home/sources/server";
import { createLogger, type Logger, listen } from "@quorate/host";
import { EVERYONE, type ExecutorSpec, type NodeSpec, startNode } from "@quorate/node";
import { createFront, type FrontApps } from "@quorate/node/front";
import { openNear } from "@quorate/node/ports";
import { startRunning } from "@quorate/node/running";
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
import { createToolServers, type ToolHost } from "@quorate/tools";
import type { Address, PrivateKeyAccount } from "viem";
import type { LocalNode } from "./node.ts";
import { canDoWithout, participants } from "./participants.ts";
import { findOrClear, setUp, withPeriphery } from "./set-up.ts";
import { type LocalCommitter, localCommitter, localExecutor, localRelayer } from "./specs.ts";

export type LocalNetworkOptions = {
  home: string;
  /** The network's own port. The chain and the committers take the next six if free. With 0, all are free ones. */
  port: number;
  /** Overrides the home's settings for this run. */
  settings?: Partial<Settings>;
  lobes?(executorIndex: number): ExecutorSpec["lobes"];
  /** Shared by the executors. Without one, they search memory by its words. */
  embedder?: ExecutorSpec["embedder"];
  /** Overrides the home's `web.json` for this run. */
  web?: WebSettings;
  /** What the network's own port serves beside the sources. It stops with `cleanUp`. */
  apps?(context: LocalContext, cleanUp: AsyncDisposableStack): FrontApps;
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

export type LocalContext = Pick<
  LocalNetwork,
  "home" | "url" | "connection" | "blocks" | "accounts" | "tokens" | "committeeId"
> & { log: Logger; settle: LocalNode["settle"] };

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
  const newToolHost = openTools(options, cleanUp);
  const front = cleanUp.adopt(await listen({ port }), (it) => it.close());
  const { url } = front;

  const found = findOrClear(home);
  const stateFile = paths.chain(home);
  const chain = await openNear(port, 1, (port) => startAnvil({ port, stateFile, heartbeatMs: HEARTBEAT_MS }));
  cleanUp.defer(() => chain.stop());
  const { rpcUrl } = chain;
  const setting = { home, chain, url, log, progress };
  const config = await (found ? withPeriphery(found, setting) : setUp(setting));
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
      .catch((error) =>
        log.warn({ node: name, reason: describeError(error) }, "a node did not stop cleanly"),
      );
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

  const settings = Settings.parse({ idleMs: LOCAL_IDLE_MS, ...config.settings, ...options.settings });
  // The nodes have a client of their own, since a cache would hide what a script does to the chain between blocks.
  const shared = cacheReads({
    client: createChainClient({ rpcUrl, chainId: deployment.chainId }),
    deployment,
  });
  const blocks = createBlockWatcher(shared, settings);
  const mine = (): Promise<unknown> => connection.client.request({ method: "evm_mine" } as never);
  const common: NodeSpec = { connection: shared, settings, blocks, log, serve: EVERYONE, mine };
  const surroundings = {
    home,
    committeeId,
    common,
    newToolHost,
    webhooks: { home, consoleUrl: url, tokens },
    onCrash,
  };
  const committers: LocalCommitter[] = [];
  for (const [index, name] of participants.committers.entries()) {
    committers.push(await localCommitter(surroundings, { name, base: port, offset: 2 + index, cleanUp }));
  }
  const executors = participants.executors.map((name, index) =>
    localExecutor(surroundings, name, { lobes: lobes(index), embedder: options.embedder }),
  );
  const relayer = localRelayer(surroundings, participants.relayer);
  nodes.push(...committers, ...executors, relayer);
  cleanUp.defer(async () => void (await Promise.all(nodes.map((node) => node.stop()))));
  for (const node of nodes) {
    await node.start().catch((error) => goesOnWithout(node.name, error) || Promise.reject(error));
  }

  const sources = await startNode({ ...common, sources: await openSources(home, deployment) });
  cleanUp.defer(sources.stop);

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
  const context = {
    home,
    url,
    connection,
    blocks,
    log,
    accounts,
    tokens,
    committeeId,
    settle: relayer.settle,
  };
  // The sources, the chat and A2A ask for a token or a payment, and the console answers only its own page. Nothing else has authority.
  front.serve(
    createFront(about, options.apps?.(context, cleanUp) ?? {})
      .post("/v1/sources/*", ({ req }) => sources.routes(req.raw))
      .post(SYNC_PATH, () => sync(blocks, connection)).fetch,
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

/** Each node gets a host of its own, since a member must not rely on what another has fetched. */
function openTools(options: LocalNetworkOptions, cleanUp: AsyncDisposableStack): () => ToolHost {
  const { home } = options;
  const web = { ...readWebSettings(home, process.env), ...options.web };
  const toolServers = cleanUp.adopt(createToolServers(readToolServers(home, process.env)), (it) =>
    it.close(),
  );
  return () => ({
    sourceUrl: (server) => sourceUrlOf(home, server),
    web: webOnDemand(web),
    browser: browserOnDemand(home, process.env),
    toolServers,
  });
}

function sync(blocks: BlockWatcher, { deployment: { startBlockHash } }: Connection): Promise<Response> {
  return blocks.refresh().then(
    () => Response.json({ startBlockHash }),
    (error) =>
      Response.json({ error: { code: "unavailable", message: describeError(error) } }, { status: 503 }),
  );
}

/** Makes this process the only one that runs the home's network, and returns a function that releases it. */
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
