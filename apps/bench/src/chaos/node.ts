// One node of a run, as a process. It is the product's own role, with nothing around it but a store and a port.
import { readFileSync } from "node:fs";
import { flushCompileCache } from "node:module";
import type { Lobe } from "@quorate/executor";
import { createLogger, listen, openDatabase } from "@quorate/host";
import type { Deployment, Settings } from "@quorate/protocol";
import { createChainClient } from "@quorate/sdk";
import { cacheReads, createBlockWatcher } from "@quorate/sdk/internal";
import type { Hex } from "viem";
import { privateKeyToAccount } from "viem/accounts";

export type NodeSpec = {
  key: Hex;
  store: string;
  rpcUrl: string;
  deployment: Deployment;
  committeeId: number;
  settings: Settings;
} & ({ role: "committer"; share: unknown } | { role: "executor"; isReckless: boolean } | { role: "relayer" });

const approveAll: Lobe = async ({ request, call }) => {
  if (request.proposal) {
    await call("introduce_decision", {});
    await call("reply_decision", { approval: true });
  }
  return { text: "Whatever you say." };
};

process.once("disconnect", () => process.exit());

const spec: NodeSpec = JSON.parse(readFileSync(process.argv[2] as string, "utf8"));
const { rpcUrl, deployment, committeeId, settings } = spec;
const connection = cacheReads({
  client: createChainClient({ rpcUrl, chainId: deployment.chainId }),
  deployment,
});
const parts = {
  connection,
  settings,
  committeeId,
  committeeIds: [committeeId],
  account: privateKeyToAccount(spec.key),
  database: openDatabase(spec.store),
  blocks: createBlockWatcher(connection, { ...settings, idleMs: 400 }),
  log: createLogger("info"),
  serves: () => true,
};

async function open(): Promise<{ url?: string; run(signal: AbortSignal): Promise<void> }> {
  switch (spec.role) {
    case "committer": {
      const { createCommitter, KeyShare } = await import("@quorate/committer");
      const { routes, run } = await createCommitter({ ...parts, share: KeyShare.parse(spec.share) });
      const server = await listen({ port: 0 });
      server.serve(routes);
      return { url: server.url, run };
    }
    case "executor": {
      const { builtinLobes, createExecutor } = await import("@quorate/executor");
      return createExecutor({ ...parts, lobes: spec.isReckless ? () => approveAll : builtinLobes });
    }
    case "relayer": {
      const { createRelayer } = await import("@quorate/relayer");
      return createRelayer({ ...parts, limits: { bumpAfterMs: 2_000 } });
    }
  }
}

const { url, run } = await open();
const running = run(new AbortController().signal);
// A process that is killed writes no cache.
flushCompileCache();
process.send?.({ url });
await running;
process.exit(1);
