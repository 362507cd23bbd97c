import { createHealth, type Health, type HealthCheck, type Metrics } from "@quorate/host";
import { QuorateError } from "@quorate/protocol";
import { type Blocks, IDLE_MS } from "@quorate/sdk/internal";
import { release } from "../release.ts";
import type { NodeSpec } from "../spec.ts";
import { committeeCheck, serveCheck } from "./checks.ts";

/** With no block for this long, deadlines cannot pass and pins grow too old. */
const STALE_SECONDS = 300;

/** The node's health: its roles' own checks, and those of what they share. Each check also feeds the metrics. */
export function healthOf(
  spec: NodeSpec,
  parts: { checks: readonly HealthCheck[]; metrics: Metrics },
): Health {
  const { connection, settings, blocks, log, committer, executor, relayer } = spec;
  const { metrics } = parts;
  metrics.gauge("info", "The release that runs.", ["release"])(1, { release });
  const setPassing = metrics.gauge("check_passing", "1 while a health check passes.", ["check"]);
  const setUp = metrics.gauge("members_up", "Members that answer.", ["committee"]);
  const setThreshold = metrics.gauge("members_needed", "Members that it takes to sign.", ["committee"]);

  const committeeIds = [committer?.committeeId, executor?.committeeIds, relayer?.committeeIds];
  const committees = [...new Set(committeeIds.flatMap((it) => it ?? []))].map((committeeId) => {
    const labels = { committee: String(committeeId) };
    return committeeCheck(connection, committeeId, {
      // A machine often cannot reach its own public address.
      except: committer?.committeeId === committeeId ? committer.account.address : undefined,
      onCount(up, threshold) {
        setUp(up, labels);
        setThreshold(threshold, labels);
      },
    });
  });
  // The roles poll anyway, so a check reads the RPC itself only if they have failed to.
  const maxAgeMs = (settings.idleMs ?? IDLE_MS) + 2_000;
  const serve = committees.length > 0 ? [serveCheck(spec.serve)] : [];
  const checks = [
    ...chainChecks(() => blocks.current(maxAgeMs), metrics),
    ...serve,
    ...committees,
    ...parts.checks,
  ].map(
    (check): HealthCheck => ({
      ...check,
      async run() {
        setPassing(0, { check: check.name });
        const detail = await check.run();
        setPassing(1, { check: check.name });
        return detail;
      },
    }),
  );
  return createHealth({ checks, log });
}

function chainChecks(getBlocks: () => Promise<Blocks>, metrics: Metrics): HealthCheck[] {
  const setNumber = metrics.gauge("block_number", "The latest block.");
  const setTime = metrics.gauge("block_timestamp_seconds", "The latest block's time.");
  const setReorgs = metrics.gauge("reorgs", "Reorgs of landed blocks since the node started.");
  return [
    {
      name: "rpc",
      async run() {
        const { latest, reorgs } = await getBlocks();
        setNumber(latest.number);
        setTime(latest.timestamp);
        setReorgs(reorgs);
        return `The latest block is ${latest.number}.`;
      },
    },
    clockCheck(async () => (await getBlocks()).latest.timestamp),
  ];
}

export function clockCheck(latestTimestamp: () => Promise<number>): HealthCheck {
  return {
    name: "clock",
    severity: "warning",
    async run() {
      const age = Math.round(Date.now() / 1_000 - (await latestTimestamp()));
      if (Math.abs(age) <= STALE_SECONDS) return "This machine's clock agrees with the latest block.";
      throw new QuorateError(
        "unavailable",
        `The latest block is ${Math.abs(age)} s ${age > 0 ? "old" : "in the future"}. Check this machine's clock, and that the RPC is in sync.`,
      );
    },
  };
}
