import { type DailyCap, type Database, type HealthCheck, openMeter, shakeHands } from "@quorate/host";
import { type Committee, describeError, QuorateError } from "@quorate/protocol";
import { type Connection, getCommittee } from "@quorate/sdk";
import { coinOf, formatCoin } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { type Serve, servesNobody } from "../serve.ts";

// What a running node checks of itself. `doctor` and `committee status` use them too.

/** A running node reads these no more often, however often its health is asked for, unless something is wrong. */
const REREAD_MS = { passing: 600_000, failing: 30_000 };

/** Saves RPC calls: gives the last value of `read` for as long as that is recent enough. */
export function seldom<Value>(
  read: () => Promise<Value>,
  isWell: (value: Value) => boolean,
): () => Promise<Value> {
  let kept: { value: Value; at: number } | undefined;
  return async () => {
    const isRecent =
      kept && performance.now() - kept.at < REREAD_MS[isWell(kept.value) ? "passing" : "failing"];
    if (!kept || !isRecent) kept = { value: await read(), at: performance.now() };
    return kept.value;
  };
}

export type MemberStatus = Committee["members"][number] & { up: boolean; release?: string; problem?: string };

export function greetMembers({ deployment }: Connection, { members }: Committee): Promise<MemberStatus[]> {
  return Promise.all(
    members.map((member) =>
      shakeHands(member, deployment).then(
        ({ release }) => ({ ...member, up: true, release }),
        (error) => ({ ...member, up: false, problem: describeError(error) }),
      ),
    ),
  );
}

/** Only a warning, even with no quorum: restarting this node would not bring another back. */
export function committeeCheck(
  connection: Connection,
  committeeId: number,
  { except, onCount }: { except?: Address | undefined; onCount?(up: number, threshold: number): void } = {},
): HealthCheck {
  let areAllUp = true;
  // A member that does not answer may have moved.
  const read = seldom(
    () => getCommittee(connection, committeeId),
    () => areAllUp,
  );
  return {
    name: `committee ${committeeId}`,
    severity: "warning",
    async run() {
      const committee = await read();
      const { members, threshold } = committee;
      const others = { ...committee, members: members.filter(({ account }) => account !== except) };
      const problems = (await greetMembers(connection, others)).flatMap(({ problem }) => problem ?? []);
      const up = members.length - problems.length;
      areAllUp = problems.length === 0;
      onCount?.(up, threshold);
      const count = `${up} of ${members.length} members are up, and it takes ${threshold} to sign.`;
      if (problems.length > 0) throw new QuorateError("unavailable", [count, ...problems].join(" "));
      return count;
    },
  };
}

export function gasCheck(
  connection: Connection,
  { address, least, onBalance }: { address: Address; least: bigint; onBalance?(wei: bigint): void },
): HealthCheck {
  const read = seldom(
    () => connection.client.getBalance({ address }),
    (balance) => balance >= least && balance > 0n,
  );
  return {
    name: "gas",
    severity: "warning",
    async run() {
      const balance = await read();
      onBalance?.(balance);
      const holds = `The relayer holds ${formatCoin(connection, balance)}`;
      if (balance >= least && balance > 0n) return `${holds}.`;
      throw new QuorateError(
        "insufficient_funds",
        `${holds}, which is low. Send ${coinOf(connection).symbol} to ${address}.`,
      );
    },
  };
}

export function capCheck(
  cap: DailyCap,
  options: { name: string; reached: string; show(amount: number): string; onUse?(used: number): void },
): HealthCheck {
  const { name, reached, show, onUse } = options;
  return {
    name,
    severity: "warning",
    async run() {
      const { used, isReached } = await cap.today();
      onUse?.(used);
      if (isReached) throw new QuorateError("rate_limited", reached);
      return `${show(used)} used today, ${Number.isFinite(cap.limit) ? `of ${show(cap.limit)}` : "with no cap"}.`;
    },
  };
}

export async function sharesCheck(database: Database, name: "tokens" | "gas"): Promise<HealthCheck> {
  const meter = await openMeter(database, { name });
  return {
    name: `agents' ${name}`,
    severity: "warning",
    async run() {
      const stopped = await meter.stoppedAgents();
      if (stopped.length === 0) return "No agent has reached its cap.";
      const message = `These agents have reached their daily cap on ${name}: ${stopped.join(", ")}. Raise caps.agent, or wait for midnight UTC.`;
      throw new QuorateError("rate_limited", message);
    },
  };
}

export function serveCheck(serve: Serve): HealthCheck {
  return {
    name: "serve",
    severity: "warning",
    async run() {
      if (servesNobody(serve)) {
        const message = "The node serves nobody. List owners or agents under serve in its config.";
        throw new QuorateError("forbidden", message);
      }
      return serve.everyone ? "Everyone." : `Owners: ${serve.owners.length}. Agents: ${serve.agents.length}.`;
    },
  };
}

export function storeCheck(role: string, database: Database): HealthCheck {
  return {
    name: `${role} store`,
    async run() {
      try {
        await database.selectNoFrom((it) => it.lit(1).as("one")).execute();
        return "It answers.";
      } catch (error) {
        if (error instanceof QuorateError) throw error;
        // A driver's message may name the host and the user.
        const { code = "no reason given" } = Object(error);
        const message = `The ${role} store does not answer (${code}). Check that it is up, and the database URL.`;
        throw new QuorateError("unavailable", message);
      }
    },
  };
}
