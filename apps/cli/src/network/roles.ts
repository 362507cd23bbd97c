import { createCommitter, KeyShare } from "@quorate/committer";
import { createExecutor, type ExecutorOptions } from "@quorate/executor";
import { type Logger, listen, withHandshake } from "@quorate/host";
import type { WebSettings } from "@quorate/proofs/web";
import type { Settings } from "@quorate/protocol";
import { createRelayer } from "@quorate/relayer";
import { type Connection, getCommittee, sendTransaction } from "@quorate/sdk";
import { type BlockWatcher, setEndpointTransaction } from "@quorate/sdk/internal";
import type { ToolHost, ToolServers } from "@quorate/tools";
import { browserOnDemand } from "../home/browser.ts";
import { damaged, paths, readHomeJson } from "../home/files.ts";
import { loadKey, requirePrivate } from "../home/keys.ts";
import { webOnDemand } from "../home/web.ts";
import { release } from "../node/release.ts";
import { sourceUrlOf } from "../sources/server.ts";
import { createLocalNode, type LocalNode } from "./node.ts";
import { openNear } from "./ports.ts";

/** It keeps its `port` across `stop` and `start`, so something else can answer there in between. */
export type LocalCommitter = LocalNode & { share: KeyShare; url: string; port: number };

/** What the nodes of one network have in common. */
export type Surroundings = {
  home: string;
  connection: Connection;
  committeeId: number;
  settings: Settings;
  blocks: BlockWatcher;
  log: Logger;
  toolServers: ToolServers;
  web: WebSettings;
  onCrash(name: string, error: unknown): void;
};

function prepare({ home, connection, settings, blocks, log, onCrash }: Surroundings, name: string) {
  const account = loadKey(home, name, connection.deployment);
  return {
    node: {
      name,
      account,
      store: paths.store(home, name),
      onCrash: (error: unknown) => onCrash(name, error),
    },
    role: { connection, account, settings, blocks, log: log.child({ node: name }) },
  };
}

function toolHostOf({ home, web, toolServers }: Surroundings): ToolHost {
  return {
    sourceUrl: (server) => sourceUrlOf(home, server),
    web: webOnDemand(web),
    browser: browserOnDemand(home, process.env),
    toolServers,
  };
}

export function localExecutor(
  surroundings: Surroundings,
  name: string,
  models: Pick<ExecutorOptions, "lobes" | "embedder">,
): LocalNode {
  const { node, role } = prepare(surroundings, name);
  const committeeIds = [surroundings.committeeId];
  const toolHost = toolHostOf(surroundings);
  return createLocalNode({
    ...node,
    create: (database) =>
      createExecutor({ ...role, ...models, database, committeeIds, toolHost, serves: () => true }),
  });
}

export function localRelayer(surroundings: Surroundings, name: string): LocalNode {
  const { node, role } = prepare(surroundings, name);
  const committeeIds = [surroundings.committeeId];
  return createLocalNode({
    ...node,
    create: (database) => createRelayer({ ...role, database, committeeIds }),
  });
}

/** Takes the committer's port at once, and corrects its endpoint on chain, so that peers start with the truth. */
export async function localCommitter(
  surroundings: Surroundings,
  {
    name,
    base,
    offset,
    cleanUp,
  }: { name: string; base: number; offset: number; cleanUp: AsyncDisposableStack },
): Promise<LocalCommitter> {
  const { home, connection, committeeId } = surroundings;
  const { node, role } = prepare(surroundings, name);
  requirePrivate(paths.share(home, name));
  const share = readHomeJson(paths.share(home, name), KeyShare);
  if (!share) throw damaged(paths.share(home, name));

  const first = cleanUp.adopt(await openNear(base, offset, (port) => listen({ port })), (it) => it.close());
  const { url } = first;
  const port = Number(new URL(url).port);
  const { members } = await getCommittee(connection, committeeId);
  if (members.find(({ account }) => account === node.account.address)?.endpoint !== url) {
    await sendTransaction(
      connection,
      node.account,
      setEndpointTransaction(connection, { committeeId, endpoint: url }),
    );
  }

  const unused = [first];
  const committer = createLocalNode({
    ...node,
    async create(database) {
      const { routes, run } = await createCommitter({
        ...role,
        database,
        committeeId,
        share,
        toolHost: toolHostOf(surroundings),
        serves: () => true,
      });
      const self = { release, node: node.account.address, deployment: connection.deployment };
      return { routes: withHandshake(routes, self), run };
    },
    listen: async () => unused.pop() ?? listen({ port }),
  });
  return { ...committer, share, url, port };
}
