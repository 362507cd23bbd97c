// One node of a run, as a process. It starts as an operator's does, from a spec with one role.
import { readFileSync } from "node:fs";
import { flushCompileCache } from "node:module";
import type { Lobe } from "@quorate/executor";
import { createLogger, listen } from "@quorate/host";
import { EVERYONE, type NodeSpec, startNode } from "@quorate/node";
import type { Deployment, Settings } from "@quorate/protocol";
import { createChainClient } from "@quorate/sdk";
import { cacheReads, createBlockWatcher } from "@quorate/sdk/internal";
import type { Hex } from "viem";
import { privateKeyToAccount } from "viem/accounts";

export type ProcessSpec = {
  key: Hex;
  store: string;
  rpcUrl: string;
  deployment: Deployment;
  committeeId: number;
  settings: Settings;
} & (
  | { role: "committer"; share: unknown; endpoint: string }
  | { role: "executor"; isReckless: boolean }
  | { role: "relayer" }
);

const approveAll: Lobe = async ({ request, call }) => {
  if (request.proposal) {
    await call("introduce_decision", {});
    await call("reply_decision", { approval: true });
  }
  return { text: "Whatever you say." };
};

process.once("disconnect", () => process.exit());

const spec: ProcessSpec = JSON.parse(readFileSync(process.argv[2] as string, "utf8"));
const { rpcUrl, deployment, committeeId, settings } = spec;
const connection = cacheReads({
  client: createChainClient({ rpcUrl, chainId: deployment.chainId }),
  deployment,
});
const seat = { name: spec.role, account: privateKeyToAccount(spec.key), store: spec.store };
const committeeIds = [committeeId];

async function roleOf(): Promise<Partial<NodeSpec>> {
  switch (spec.role) {
    case "committer": {
      const { KeyShare } = await import("@quorate/committer");
      const committer = { ...seat, committeeId, share: KeyShare.parse(spec.share), endpoint: spec.endpoint };
      return { committer, server: await listen({ port: 0 }) };
    }
    case "executor":
      return { executor: { ...seat, committeeIds, lobes: spec.isReckless ? () => approveAll : {} } };
    case "relayer":
      return { relayer: { ...seat, committeeIds, limits: { bumpAfterMs: 2_000 } } };
  }
}

const role = await roleOf();
const blocks = createBlockWatcher(connection, { ...settings, idleMs: 400 });
const node = await startNode({
  connection,
  settings,
  blocks,
  log: createLogger("info"),
  serve: EVERYONE,
  ...role,
});
// A process that is killed writes no cache.
flushCompileCache();
process.send?.({ url: role.server?.url });
await node.crashed;
process.exit(1);
