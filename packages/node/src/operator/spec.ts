// From an operator's home and config to the spec of a node.
import { keyAddress, listKeys, loadKey } from "@quorate/home/keys";
import { loadShare } from "@quorate/home/keys/shares";
import { embedderOf } from "@quorate/home/settings/embedding";
import { lobesOptionsOf } from "@quorate/home/settings/models";
import { openSources } from "@quorate/home/sources/server";
import type { Logger, Server } from "@quorate/host";
import { getCommittee } from "@quorate/sdk";
import { createBlockWatcher } from "@quorate/sdk/internal";
import { capsOf } from "../caps.ts";
import type { CommitterSpec, ExecutorSpec, NodeSpec, RelayerSpec, Seat } from "../spec.ts";
import type { NodeConfig, StoredRole } from "./config.ts";
import { committeesOf, type Site, storeOf } from "./site.ts";
import { openToolHost } from "./tool-host.ts";

type Section<Role extends StoredRole> = NonNullable<NodeConfig[Role]>;

export async function specOf(
  site: Site,
  { server, log, cleanUp }: { server: Server | undefined; log: Logger; cleanUp: AsyncDisposableStack },
): Promise<NodeSpec> {
  const { home, config, connection, settings } = site;
  const { committer, executor, relayer, slack } = config;
  const sources = config.sources && (await openSources(home, connection.deployment));
  const ownSources = sources && server && { address: sources.account.address, url: server.url };
  return {
    connection,
    settings,
    blocks: createBlockWatcher(connection, settings),
    log,
    serve: config.serve,
    caps: capsOf(config.caps),
    toolHost: openToolHost(site, ownSources, cleanUp),
    server,
    committer: committer && server && (await committerOf(site, committer, server)),
    executor: executor && executorOf(site),
    relayer: relayer && relayerOf(site, relayer),
    sources,
    slack: slack && { home, options: slack },
  };
}

function seatOf(site: Site, role: StoredRole): Seat {
  const { home, config, connection } = site;
  const { path, url } = storeOf(site, role);
  const account = loadKey(home, config[role]?.key ?? role, connection.deployment);
  return { name: role, account, store: url ?? path };
}

async function committerOf(
  site: Site,
  section: Section<"committer">,
  server: Server,
): Promise<CommitterSpec> {
  const seat = seatOf(site, "committer");
  const [committeeId] = committeesOf(site, "committer");
  const share = loadShare(site.home, await getCommittee(site.connection, committeeId), seat.account.address);
  const { endpoint = server.url, peerCommittees } = section;
  return { ...seat, committeeId, share, endpoint, peerCommittees };
}

function executorOf(site: Site): ExecutorSpec {
  const { home, models } = site;
  return {
    ...seatOf(site, "executor"),
    committeeIds: committeesOf(site, "executor"),
    lobes: lobesOptionsOf(home, models, process.env),
    embedder: models.embedding === undefined ? undefined : embedderOf(home, models.embedding, process.env),
  };
}

function relayerOf(site: Site, section: Section<"relayer">): RelayerSpec {
  const { feeCeilingGwei: feeCeiling, bumpAfterMs, maxGas, standbyMs, warnBelowEth } = section;
  const members = listKeys(site.home).flatMap((name) => keyAddress(site.home, name) ?? []);
  return {
    ...seatOf(site, "relayer"),
    committeeIds: committeesOf(site, "relayer"),
    limits: { feeCeiling, bumpAfterMs, maxGas },
    standby: { members, ms: standbyMs },
    warnBelow: warnBelowEth,
  };
}
