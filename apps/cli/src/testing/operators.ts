import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { connectHome } from "@quorate/home/connect";
import { DEFAULT_KEY } from "@quorate/home/keys";
import { listen } from "@quorate/host";
import type { AboutNode } from "@quorate/node/operator/start";
import type { Deployment } from "@quorate/protocol";
import { createChainClient } from "@quorate/sdk";
import type { Address } from "viem";
import { createInvitation, formatInvitation } from "../committee/invitation.ts";
import { addRoleKey } from "../committee/settle-in.ts";
import { type Running, spawnQuorate } from "./process.ts";

export type NodeProcess = Running<AboutNode> & { about: AboutNode };

/** One member's machine: a home that shares no file with the others. */
export type Operator = {
  home: string;
  keys: { committer: Address; executor: Address; relayer: Address };
  fingerprint: string;
  /** The committer's own port, and the URL of it that the committee registered with. */
  port: number;
  endpoint: string;
  /** A config with all three roles, serving everyone. */
  config: Record<string, unknown>;
  /**
   * Starts `quorate node`, and resolves once it is ready. `config` replaces whole sections, so
   * `{ rpc: [proxy.url], committer: { endpoint: proxy.url } }` puts proxies on both sides of it.
   */
  start(options?: { roles?: string[]; config?: object; env?: NodeJS.ProcessEnv }): Promise<NodeProcess>;
};

export type Operators = {
  committeeId: number;
  operators: Operator[];
  /** Kills every process that was started for them. */
  stop(): Promise<void>;
};

type Joined = { committeeId: number; fingerprint: string; executor: Address; relayer: Address };

/**
 * Forms a committee on loopback as its operators would, each with a home under `folder` and its own
 * `quorate committee join`. No node is started. The chain must be a local one, which funds the keys.
 *
 * @example
 * const { operators, committeeId, stop } = await formOperators({ folder, rpcUrl, deployment, size: 5 });
 * const nodes = await Promise.all(operators.map((it) => it.start({ roles: ["committer"] })));
 * await nodes[0].stop("SIGKILL");
 */
export async function formOperators(options: {
  folder: string;
  rpcUrl: string;
  deployment: Deployment;
  size: number;
  /** A bare majority unless given. */
  threshold?: number;
}): Promise<Operators> {
  const { folder, rpcUrl, deployment, size, threshold } = options;
  const connection = { client: createChainClient({ rpcUrl, chainId: deployment.chainId }), deployment };
  const started = new Set<Running<unknown>>();
  const stop = async (): Promise<void> =>
    void (await Promise.all([...started].map((it) => it.stop("SIGKILL"))));
  function run<Result>(...args: Parameters<typeof spawnQuorate>): Running<Result> {
    const running = spawnQuorate<Result>(...args);
    started.add(running);
    running.exited.then(() => started.delete(running));
    return running;
  }

  const seats = await Promise.all(
    Array.from({ length: size }, async (_, index) => {
      const home = join(folder, `operator-${index + 1}`);
      await connectHome(home, { shared: { deployment }, rpcUrl });
      await addRoleKey(home, connection, DEFAULT_KEY);
      return {
        home,
        account: await addRoleKey(home, connection, "committer"),
        server: await listen({ port: 0 }),
      };
    }),
  );
  await Promise.all(seats.map(({ server }) => server.close()));
  const members = seats.map(({ account, server }) => ({ account, endpoint: server.url }));
  const code = formatInvitation(createInvitation(deployment, members, threshold));

  let committeeId = 0;
  let configs = 0;
  const joining = seats.map(async ({ home, account, server: { url: endpoint } }): Promise<Operator> => {
    const joined = await run<Joined>(home, ["committee", "join", code, "--wait", "5m"]).result;
    committeeId = joined.committeeId;
    const port = Number(new URL(endpoint).port);
    const roles = { committer: {}, executor: {}, relayer: {} };
    const config = { version: 1, ...roles, serve: { everyone: true }, listen: { port }, front: { port: 0 } };
    return {
      home,
      keys: { committer: account, executor: joined.executor, relayer: joined.relayer },
      fingerprint: joined.fingerprint,
      port,
      endpoint,
      config,
      async start({ roles, config: changes, env } = {}) {
        const file = join(home, `run-${++configs}.json`);
        writeFileSync(file, JSON.stringify({ ...config, ...changes }, null, 2), { mode: 0o600 });
        const node = run<AboutNode>(
          home,
          ["node", "--config", file, ...(roles ? ["--roles", roles.join()] : [])],
          env,
        );
        return { ...node, about: await node.result };
      },
    };
  });
  const operators = await Promise.all(joining).catch((error) => stop().then(() => Promise.reject(error)));
  return { committeeId, operators, stop };
}
