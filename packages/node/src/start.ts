import { setMaxListeners } from "node:events";
import {
  createMetrics,
  type Health,
  type HealthCheck,
  type Logger,
  type Metrics,
  openDatabase,
  type Routes,
} from "@quorate/host";
import { type Agent, describeError, QuorateError } from "@quorate/protocol";
import { Hono } from "hono";
import type { Address } from "viem";
import { storeCheck } from "./health/checks.ts";
import { healthOf } from "./health/watch.ts";
import type { Role, RoleContext } from "./roles/role.ts";
import { startRunning } from "./running.ts";
import { isServed } from "./serve.ts";
import type { NodeSpec, Seat } from "./spec.ts";
import { webhooksRole } from "./webhooks.ts";

export type RoleName = "committer" | "executor" | "relayer" | "sources" | "slack";

export type RunningNode = {
  keys: Partial<Record<RoleName, Address>>;
  /** The committer's and the sources' routes, which the spec's `server` serves. */
  routes: Routes;
  /** Settles a payment to an agent, if the node has a relayer. */
  settle: Role["settle"];
  health: Health;
  metrics: Metrics;
  /** Resolves, with the cause, if a role ends without being told to. */
  crashed: Promise<QuorateError>;
  /** Resolves once nothing more will touch a store. Safe to call twice. */
  stop(): Promise<void>;
};

/** Runs the roles of a spec in this process. Operators' nodes, the local network's and the benchmarks' all start here. */
export function startNode(spec: NodeSpec): Promise<RunningNode> {
  return startRunning((cleanUp) => assemble(spec, cleanUp));
}

async function assemble(spec: NodeSpec, cleanUp: AsyncDisposableStack): Promise<Omit<RunningNode, "stop">> {
  const { connection, settings, blocks, log, server, committer, executor, relayer, sources, slack } = spec;
  cleanUp.defer(async () => server?.close());
  const metrics = createMetrics();
  const serves = (agent: Agent): boolean => isServed(spec.serve, agent);
  const keys: RunningNode["keys"] = {};
  const roles = new Map<RoleName | "webhooks", Role>();
  const checks: HealthCheck[] = [];

  async function add<Own extends Seat>(
    role: RoleName,
    own: Own,
    create: (context: RoleContext, own: Own) => Promise<Role>,
  ): Promise<void> {
    const { name, account, store } = own;
    const database = cleanUp.adopt(openDatabase(store), (it) => it.destroy());
    const parts = { connection, settings, blocks, serves, account, database, log: log.child({ node: name }) };
    const created = await create({ spec, parts, metrics }, own);
    roles.set(role, created);
    keys[role] = account.address;
    checks.push(storeCheck(role, database), ...created.checks);
  }

  // A role's code is loaded only by a node that runs it.
  let sourceRoutes: Routes | undefined;
  if (sources) {
    const { createSourceServer } = await import("@quorate/sources");
    const parts = { connection, blocks, log: log.child({ node: "source-server" }) };
    sourceRoutes = createSourceServer({ ...parts, ...sources }).routes;
    keys.sources = sources.account.address;
  }
  if (committer) await add("committer", committer, (await import("./roles/committer.ts")).committerRole);
  if (executor) await add("executor", executor, (await import("./roles/executor.ts")).executorRole);
  if (relayer) await add("relayer", relayer, (await import("./roles/relayer.ts")).relayerRole);
  if (slack) {
    const { runSlack } = await import("./teams/slack.ts");
    const parts = { log: log.child({ node: "slack" }), cleanUp, blocks };
    const { orchestrator, check } = await runSlack({ folder: slack.home, connection }, slack.options, parts);
    keys.slack = orchestrator;
    checks.push(check);
  }
  if (spec.webhooks)
    roles.set("webhooks", webhooksRole(spec, spec.webhooks, roles.get("committer")?.listFailedFirings));

  const routes = metrics.measure(publicRoutes(roles.get("committer")?.routes, sourceRoutes));
  server?.serve(routes);
  const { crashed, stop } = runRoles(roles, log);
  cleanUp.defer(async () => {
    await server?.close();
    await stop();
  });
  const settle = roles.get("relayer")?.settle;
  return { keys, routes, settle, health: healthOf(spec, { checks, metrics }), metrics, crashed };
}

function runRoles(roles: ReadonlyMap<string, Role>, log: Logger): Pick<RunningNode, "crashed" | "stop"> {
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
  return {
    crashed: crash.promise,
    async stop() {
      stopping.abort();
      await Promise.all(runs);
    },
  };
}

function publicRoutes(committer: Routes | undefined, sources: Routes | undefined): Routes {
  if (!committer || !sources) return (committer ?? sources) as Routes;
  return new Hono()
    .all("/v1/sources/*", ({ req }) => sources(req.raw))
    .notFound(({ req }) => committer(req.raw)).fetch;
}
