// The local network's nodes. Each has one role, and works for everyone with no cap.
import { damaged, paths } from "@quorate/home/files";
import { loadKey } from "@quorate/home/keys";
import { readShare } from "@quorate/home/keys/shares";
import { listen } from "@quorate/host";
import type { CommitterSpec, ExecutorSpec, NodeSpec, Seat } from "@quorate/node";
import { correctEndpoint } from "@quorate/node/health/endpoint";
import { openNear } from "@quorate/node/ports";
import type { PrivateKeyAccount } from "viem";
import { createLocalNode, type LocalNode } from "./node.ts";

/** It keeps its `port` across `stop` and `start`, so something else can answer there in between. */
export type LocalCommitter = LocalNode & Pick<CommitterSpec, "share"> & { url: string; port: number };

/** What the nodes of one network have in common. `common` is a spec with no role. */
export type Surroundings = {
  home: string;
  committeeId: number;
  common: NodeSpec;
  newToolHost?(): NodeSpec["toolHost"];
  /** Every committer has them, and whichever is up sends them. */
  webhooks: NodeSpec["webhooks"];
  onCrash(name: string, cause: unknown): void;
};

function seatOf({ home, common }: Surroundings, name: string): Seat & { account: PrivateKeyAccount } {
  return { name, account: loadKey(home, name, common.connection.deployment), store: paths.store(home, name) };
}

export function localExecutor(
  surroundings: Surroundings,
  name: string,
  models: Pick<ExecutorSpec, "lobes" | "embedder">,
): LocalNode {
  const { common, committeeId, onCrash } = surroundings;
  const seat = seatOf(surroundings, name);
  const executor = { ...seat, ...models, committeeIds: [committeeId] };
  return createLocalNode({
    seat,
    spec: { ...common, toolHost: surroundings.newToolHost?.(), executor },
    onCrash,
  });
}

export function localRelayer(surroundings: Surroundings, name: string): LocalNode {
  const { common, committeeId, onCrash } = surroundings;
  const seat = seatOf(surroundings, name);
  const relayer = { ...seat, committeeIds: [committeeId] };
  return createLocalNode({ seat, spec: { ...common, relayer }, onCrash });
}

/** Takes the committer's port at once, and corrects its endpoint on chain, so that peers start with the truth. */
export async function localCommitter(
  surroundings: Surroundings,
  where: { name: string; base: number; offset: number; cleanUp: AsyncDisposableStack },
): Promise<LocalCommitter> {
  const { home, common, webhooks, committeeId, onCrash } = surroundings;
  const { name, base, offset, cleanUp } = where;
  const seat = seatOf(surroundings, name);
  const share = readShare(paths.share(home, name));
  if (!share) throw damaged(paths.share(home, name));

  const first = cleanUp.adopt(await openNear(base, offset, (port) => listen({ port })), (it) => it.close());
  const { url } = first;
  const port = Number(new URL(url).port);
  await correctEndpoint({ ...common, ...seat }, { committeeId, endpoint: url });

  const unused = [first];
  const node = createLocalNode({
    seat,
    spec: {
      ...common,
      webhooks,
      toolHost: surroundings.newToolHost?.(),
      committer: { ...seat, committeeId, share, endpoint: url },
    },
    listen: async () => unused.pop() ?? listen({ port }),
    onCrash,
  });
  return { ...node, share, url, port };
}
