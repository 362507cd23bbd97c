import { createCommitter } from "@quorate/committer";
import { createExecutor, createLobes, type Lobes } from "@quorate/executor";
import {
  type Check,
  type DailyCap,
  type Database,
  type Logger,
  type Metrics,
  openDailyCap,
  type Routes,
  withHandshake,
} from "@quorate/host";
import type { Agent } from "@quorate/protocol";
import { CAP_REACHED, createRelayer } from "@quorate/relayer";
import { getCommittee } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import { formatCoin } from "@quorate/sdk/internal";
import type { ToolHost } from "@quorate/tools";
import { formatEther, type LocalAccount } from "viem";
import { embedderOf } from "../home/embedding.ts";
import { keyAddress, listKeys } from "../home/keys.ts";
import { lobesOptionsOf } from "../home/models.ts";
import { loadShare } from "../home/shares.ts";
import { GWEI, gasCapsOf, strangerCallsOf, tokenCapsOf } from "./caps.ts";
import { capCheck, gasCheck, sharesCheck } from "./checks.ts";
import { correctEndpoint, endpointCheck } from "./endpoint.ts";
import { release } from "./release.ts";
import { isServed } from "./serve.ts";
import { committeesOf, type Site } from "./site.ts";
import { capTokens, TOKENS_USED_UP } from "./tokens.ts";

/** What every role of a node is given. */
export type Parts = {
  account: LocalAccount;
  database: Database;
  blocks: BlockWatcher;
  log: Logger;
  metrics: Metrics;
  toolHost: ToolHost;
};

export type Role = { routes?: Routes; checks: Check[]; run(signal: AbortSignal): Promise<void> };

function common({ connection, settings, config }: Site, { account, database, blocks, log }: Parts) {
  const serves = (agent: Agent): boolean => isServed(config.serve, agent);
  return { connection, settings, account, database, blocks, log, serves };
}

export async function committerRole(site: Site, parts: Parts, endpoint: string): Promise<Role> {
  const { home, connection, config } = site;
  const { account, log, metrics, toolHost } = parts;
  const [committeeId] = committeesOf(site, "committer");
  const share = loadShare(home, await getCommittee(connection, committeeId), account.address);
  await correctEndpoint({ connection, account, log }, { committeeId, endpoint });
  const countEnded = metrics.counter("requests_total", "Requests that have ended.", ["status"]);
  const { routes, run, countPending } = await createCommitter({
    ...common(site, parts),
    committeeId,
    share,
    toolHost,
    peerCommittees: config.committer?.peerCommittees,
    owners: config.serve.owners,
    gasCaps: gasCapsOf(config.caps),
    leastTip: config.caps.leastTipEth,
    strangerCallsPerDay: strangerCallsOf(config.caps),
    onEnded: (status) => countEnded(1, { status }),
  });
  metrics.sample("requests_pending", "Requests that wait for an answer.", countPending);
  return {
    routes: withHandshake(routes, { release, node: account.address, deployment: connection.deployment }),
    checks: [endpointCheck(connection, account.address, { committeeId, endpoint })],
    run,
  };
}

export async function executorRole(site: Site, parts: Parts, lobes?: Lobes): Promise<Role> {
  const { home, config, models } = site;
  const cap = await openDailyCap(parts.database, { name: "tokens", limit: config.caps.tokensPerDay });
  const { run } = await createExecutor({
    ...common(site, parts),
    committeeIds: committeesOf(site, "executor"),
    lobes:
      lobes ?? createLobes({ ...lobesOptionsOf(home, models, process.env), ...capTokens(cap, parts.log) }),
    tokenCaps: tokenCapsOf(config.caps),
    embedder: models.embedding === undefined ? undefined : embedderOf(home, models.embedding, process.env),
    toolHost: parts.toolHost,
  });
  const check = capCheck(cap, {
    name: "token cap",
    reached: TOKENS_USED_UP,
    show: (tokens) => `${tokens.toLocaleString("en-US")} tokens`,
    onUse: gaugeCap(parts.metrics, cap, { name: "tokens", scale: 1 }),
  });
  return { checks: [check, await sharesCheck(parts.database, "tokens")], run };
}

export async function relayerRole(site: Site, parts: Parts): Promise<Role> {
  const { relayer, caps } = site.config;
  const { feeCeilingGwei: feeCeiling, bumpAfterMs, maxGas, warnBelowEth = 0n } = relayer ?? {};
  const gasCaps = gasCapsOf(caps);
  const gasCap = await openDailyCap(parts.database, { name: "gas", limit: gasCaps.node });
  const { run } = await createRelayer({
    ...common(site, parts),
    committeeIds: committeesOf(site, "relayer"),
    limits: { feeCeiling, bumpAfterMs, maxGas },
    gasCap,
    gasCaps,
    standby: {
      members: listKeys(site.home).flatMap((name) => keyAddress(site.home, name) ?? []),
      ms: relayer?.standbyMs ?? 0,
    },
  });
  const setBalance = parts.metrics.gauge("relayer_balance_eth", "What the relayer has left for gas.");
  const checks = [
    gasCheck(site.connection, {
      address: parts.account.address,
      least: warnBelowEth,
      onBalance: (wei) => setBalance(Number(formatEther(wei))),
    }),
    capCheck(gasCap, {
      name: "gas cap",
      reached: CAP_REACHED,
      show: (gwei) => formatCoin(site.connection, BigInt(gwei) * GWEI),
      onUse: gaugeCap(parts.metrics, gasCap, { name: "eth", scale: 1e9 }),
    }),
    await sharesCheck(parts.database, "gas"),
  ];
  return { checks, run };
}

function gaugeCap(metrics: Metrics, cap: DailyCap, { name, scale }: { name: string; scale: number }) {
  metrics.gauge(`${name}_per_day`, "The daily cap.")(cap.limit / scale);
  const set = metrics.gauge(`${name}_today`, "What counts against the daily cap since midnight UTC.");
  return (used: number): void => set(used / scale);
}
