import { type Logger, listen, type Server } from "@quorate/host";
import { invalidInput, isQuorateError, QuorateError } from "@quorate/protocol";
import { checkDeployment } from "@quorate/sdk/internal";
import { createFront, type FrontApps } from "../front.ts";
import { openNear } from "../ports.ts";
import { release } from "../release.ts";
import { startRunning } from "../running.ts";
import { type RoleName, type RunningNode, startNode } from "../start.ts";
import { DEFAULT_PORTS, type NodeConfig, rolesOf } from "./config.ts";
import { contextOf, type OperatorContext } from "./context.ts";
import { claimSeats } from "./seats.ts";
import { specOf } from "./spec.ts";

export type OperatorParts = Pick<RunningNode, "settle"> & { log: Logger; cleanUp: AsyncDisposableStack };

/** What the front serves beside health and metrics, and all that the public port serves. */
export type OperatorApps = Record<"front" | "public", FrontApps>;

export type OperatorOptions = {
  home: string;
  config: NodeConfig;
  log: Logger;
  apps(context: OperatorContext, parts: OperatorParts): OperatorApps;
};

/** What `quorate node --json` prints. */
export type AboutNode = {
  ready: true;
  release: string;
  chainId: number;
  roles: RoleName[];
  keys: RunningNode["keys"];
  /** Where other nodes call, if a role has routes. */
  endpoint: string | null;
  /** The front, if it is open. */
  url: string | null;
  /** Where strangers call, if that port is open. */
  publicUrl?: string;
};

export type OperatorNode = Pick<RunningNode, "crashed" | "stop"> & { about: AboutNode };

/** Runs the node that an operator's config describes, with its front, and logs what its health checks find. */
export function startOperatorNode({ home, config, log, apps }: OperatorOptions): Promise<OperatorNode> {
  return startRunning(async (cleanUp) => {
    const context = contextOf(home, config, log);
    requireRunnable(context);
    await checkDeployment(context.connection);
    const seats = claimSeats(context, cleanUp);

    const open = async (...args: Parameters<typeof listenOn>): Promise<Server> =>
      cleanUp.adopt(await listenOn(...args), (it) => it.close());
    const isAdvertised = config.committer?.endpoint !== undefined;
    const server =
      (config.committer || config.sources) && (await open("listen", config.listen, isAdvertised));
    const front = config.front && (await open("front", config.front, false));
    const outside = config.public && (await open("public", config.public, config.public.url !== undefined));

    const consoleUrl = config.slack?.console ?? (config.front?.console ? front?.url : undefined);
    const webhooks = { home, consoleUrl, tokens: context.network.tokens };
    const node = await startNode({ ...(await specOf(context, { seats, server, log, cleanUp })), webhooks });
    const { keys, health, metrics, crashed, settle } = node;
    const stopping = new AbortController();
    const watching = health.watch(stopping.signal);
    cleanUp.defer(async () => {
      stopping.abort();
      await Promise.all([watching, front?.close(), outside?.close()]);
      await node.stop();
    });

    const about: AboutNode = {
      ready: true,
      release,
      chainId: context.connection.deployment.chainId,
      roles: rolesOf(config),
      keys,
      endpoint: config.committer?.endpoint ?? server?.url ?? null,
      url: front?.url ?? null,
      ...(outside && { publicUrl: config.public?.url ?? outside.url }),
    };
    const served = apps(context, { log, settle, cleanUp });
    outside?.serve(createFront({ ready: true }, served.public).fetch);
    const own = createFront(about, served.front);
    /**
     * Runs the node's checks. It answers 503 only if one has `failed`.
     * @route GET /health
     * @caller Whoever can reach the front of `quorate node`.
     * @reply `status` (`ok`, `warning` or `failed`) and `checks`, each with a `name`, a `status` and a
     * `detail` that names the fix.
     */
    own.get("/health", () => health.respond());
    /**
     * Runs the same checks, which set the gauges, and gives the metrics.
     * @route GET /metrics
     * @caller Whoever can reach the front of `quorate node`.
     * @reply Prometheus's text format, with the process's own figures too.
     */
    own.get("/metrics", () => health.report().then(metrics.respond));
    front?.serve(own.fetch);
    return { about, crashed };
  });
}

function requireRunnable({ home, network, config }: OperatorContext): void {
  if (network.local) throw invalidInput(`${home} runs a local network. Start it with: quorate dev`);
  if (rolesOf(config).length === 0) {
    throw invalidInput(
      "The node has no role. Run quorate init --solo or quorate committee join, or give a config with --config.",
    );
  }
  if (config.committer && !config.committer.endpoint && ["0.0.0.0", "::"].includes(config.listen.host)) {
    throw invalidInput("This committer has no public URL. Set committer.endpoint in the node's config.");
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
