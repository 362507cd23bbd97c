import { setMaxListeners } from "node:events";
import type { Lobes } from "@quorate/executor";
import {
  type Check,
  createLogger,
  createMetrics,
  type Health,
  type Logger,
  listen,
  type Routes,
  type Server,
} from "@quorate/host";
import { describeError, isQuorateError, QuorateError } from "@quorate/protocol";
import { checkDeployment, createBlockWatcher } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { loadKey } from "../home/keys.ts";
import { invalid } from "../input/invalid.ts";
import { openNear } from "../network/ports.ts";
import { startRunning } from "../running.ts";
import { serveSources } from "../sources/server.ts";
import { type NodeConfig, type RoleName, rolesOf, storedRolesOf } from "./config.ts";
import { DEFAULT_PORTS } from "./file.ts";
import { createNodeFront } from "./front.ts";
import { release } from "./release.ts";
import { committerRole, executorRole, type Role, relayerRole } from "./roles.ts";
import { type Site, siteOf } from "./site.ts";
import { claimStore, storeCheck } from "./store.ts";
import { openToolHost } from "./tool-host.ts";
import { watchNode } from "./watch.ts";

export type NodeOptions = {
  home: string;
  config: NodeConfig;
  /** In place of those that the config gives the executor. */
  lobes?: Lobes;
  log?: Logger;
};

/** What `quorate node --json` prints. */
export type AboutNode = {
  ready: true;
  release: string;
  chainId: number;
  roles: RoleName[];
  keys: Partial<Record<RoleName, Address>>;
  /** Where other nodes call, if a role has routes. */
  endpoint: string | null;
  /** The front, if it is open. */
  url: string | null;
};

export type RunningNode = {
  about: AboutNode;
  /** Resolves, with the cause, if a role ends without being told to. */
  crashed: Promise<QuorateError>;
  /** Resolves once nothing more will touch a store. Safe to call twice. */
  stop(): Promise<void>;
};

/** Runs the roles that a config names, in this process. */
export function startNode(options: NodeOptions): Promise<RunningNode> {
  return startRunning((cleanUp) => assemble(options, cleanUp));
}

async function assemble(
  options: NodeOptions,
  cleanUp: AsyncDisposableStack,
): Promise<Omit<RunningNode, "stop">> {
  const { home, config, log = createLogger("silent") } = options;
  const site = siteOf(home, config, log);
  const { connection } = site;
  requireRunnable(site);
  await checkDeployment(connection);

  const blocks = createBlockWatcher(connection, site.settings);
  const metrics = createMetrics();
  const stored = storedRolesOf(config);
  const claimed = [];
  for (const name of stored) {
    const account = loadKey(home, config[name]?.key ?? name, connection.deployment);
    claimed.push({ name, account, database: await claimStore(site, name, cleanUp) });
  }

  const open = async (...args: Parameters<typeof listenOn>): Promise<Server> =>
    cleanUp.adopt(await listenOn(...args), (it) => it.close());
  const isAdvertised = config.committer?.endpoint !== undefined;
  const server = (config.committer || config.sources) && (await open("listen", config.listen, isAdvertised));
  const front = config.front && (await open("front", config.front, false));
  const endpoint = config.committer?.endpoint ?? server?.url ?? null;

  const keys: AboutNode["keys"] = {};
  const sources = config.sources && (await serveSources(home, { connection, blocks, log }));
  if (sources) keys.sources = sources.address;
  const toolHost = openToolHost(site, sources && server && { ...sources, url: server.url }, cleanUp);
  const roles = new Map<string, Role>();
  const checks: Check[] = [];
  for (const { name, account, database } of claimed) {
    const parts = { account, database, blocks, metrics, toolHost, log: log.child({ node: name }) };
    const role = await {
      committer: () => committerRole(site, parts, endpoint ?? ""),
      executor: () => executorRole(site, parts, options.lobes),
      relayer: () => relayerRole(site, parts),
    }[name]();
    roles.set(name, role);
    keys[name] = account.address;
    checks.push(storeCheck(name, database), ...role.checks);
  }
  if (config.slack) {
    const { runSlack } = await import("../teams/slack.ts");
    const parts = { log: log.child({ node: "slack" }), cleanUp, blocks };
    const slack = await runSlack({ folder: home, connection }, config.slack, parts);
    keys.slack = slack.orchestrator;
    checks.push(slack.check);
  }
  const health = watchNode(site, { roles: stored, checks, committer: keys.committer, blocks, metrics, log });

  const { chainId } = connection.deployment;
  const url = front?.url ?? null;
  const about: AboutNode = { ready: true, release, chainId, roles: rolesOf(config), keys, endpoint, url };
  front?.serve(createNodeFront(site, { about, health, metrics, log }));
  server?.serve(metrics.measure(publicRoutes(roles.get("committer")?.routes, sources?.routes)));

  const { crashed, stop } = runRoles(roles, health, log);
  cleanUp.defer(async () => {
    await Promise.all([server?.close(), front?.close()]);
    await stop();
  });
  return { about, crashed };
}

function runRoles(roles: ReadonlyMap<string, Role>, health: Health, log: Logger): Omit<RunningNode, "about"> {
  const crash = Promise.withResolvers<QuorateError>();
  const stopping = new AbortController();
  const { signal } = stopping;
  setMaxListeners(0, signal);
  const runs = [...roles].map(async ([name, role]) => {
    const cause = await role.run(signal).catch((error) => error);
    if (signal.aborted) return;
    const message = `The ${name} stopped (${describeError(cause)}). Start the node again.`;
    log.error(message);
    crash.resolve(new QuorateError("internal", message, { cause }));
  });
  const watching = health.watch(signal);
  return {
    crashed: crash.promise,
    async stop() {
      stopping.abort();
      await Promise.all([...runs, watching]);
    },
  };
}

function requireRunnable({ home, network, config }: Site): void {
  if (network.local) throw invalid(`${home} runs a local network. Start it with: quorate dev`);
  if (rolesOf(config).length === 0) {
    throw invalid(
      "The node has no role. Run quorate init --solo or quorate committee join, or give a config with --config.",
    );
  }
  if (config.committer && !config.committer.endpoint && ["0.0.0.0", "::"].includes(config.listen.host)) {
    throw invalid("Others cannot tell where this committer is. Set committer.endpoint in the node's config.");
  }
}

/** A port that nobody chose, and that no endpoint relies on, gives way to a free one. */
async function listenOn(
  setting: keyof typeof DEFAULT_PORTS,
  { host, port }: NodeConfig["listen"],
  isAdvertised: boolean,
): Promise<Server> {
  const wanted = port ?? DEFAULT_PORTS[setting];
  const open = (port: number): Promise<Server> => listen({ host, port });
  try {
    return await (port === undefined && !isAdvertised ? openNear(wanted, 0, open) : open(wanted));
  } catch (cause) {
    const reason = isQuorateError(cause, "port_in_use") ? "it is in use" : Object(cause).code;
    throw new QuorateError(
      isQuorateError(cause) ? cause.code : "invalid_input",
      `The node cannot listen on ${host} port ${wanted} (${reason}). Change ${setting} in its config.`,
    );
  }
}

function publicRoutes(committer: Routes | undefined, sources: Routes | undefined): Routes {
  return (request) => {
    const isForSources = new URL(request.url).pathname.startsWith("/v1/sources/");
    return (((isForSources && sources) || committer || sources) as Routes)(request);
  };
}
