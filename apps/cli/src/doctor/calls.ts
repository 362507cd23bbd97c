// What a node will cost its RPC, and whether the RPC can serve that.

import { logCallsPerDay } from "@quorate/committer";
import type { HealthCheck } from "@quorate/host";
import { QuorateError, type Settings } from "@quorate/protocol";
import { type Connection, getPin } from "@quorate/sdk";
import { getNewestLogs, IDLE_MS, logSpanOf } from "@quorate/sdk/internal";
import { count } from "../output/terminal.ts";

/** About what `npm run bench -- rpc` measures on blocks of 2 s or more. */
const CALLS = { answer: 25, payment: 35 };

/** Infura's free plan: 3,000,000 credits a day, at 80 for a call. */
export const FREE_CALLS_PER_DAY = 37_500;

/** Health checks read the committee twice, and the relayer's balance once, every ten minutes. */
const HEALTH_CALLS_PER_DAY = 3 * 144;

const AT_ONCE = 5;
const SAMPLED_BLOCKS = 500;

const show = (count: number): string => Math.round(count).toLocaleString("en-US");

/** Each poll reads the head, the block that landed before it, the contracts, and the landed block if that differs. */
export function idleCallsPerDay({ confirmations, idleMs = IDLE_MS }: Settings): number {
  return (86_400_000 / idleMs) * (confirmations > 1 ? 4 : 3) + HEALTH_CALLS_PER_DAY;
}

/** How many of the last `blocks` blocks the RPC gives logs for in one call. A refusal also narrows `logSpanOf`. */
export async function probeLogSpan(connection: Connection, toBlock: number, blocks: number): Promise<number> {
  const fromBlock = Math.max(toBlock - blocks + 1, 0);
  await getNewestLogs(connection, {
    address: connection.deployment.contracts.Committees,
    fromBlock,
    toBlock,
  });
  return Math.min(toBlock - fromBlock + 1, logSpanOf(connection));
}

/** The calls that one event trigger adds to a day, at this chain's pace and this RPC's range of logs. */
async function measureTrigger(connection: Connection, { idleMs = IDLE_MS }: Settings): Promise<number> {
  const latest = await getPin(connection);
  // A genesis block's time can be anything.
  const earlier = await getPin(connection, Math.max(latest.number - SAMPLED_BLOCKS, 1));
  const blockMs = ((latest.timestamp - earlier.timestamp || 1) * 1_000) / (latest.number - earlier.number);
  await probeLogSpan(connection, latest.number, SAMPLED_BLOCKS);
  return logCallsPerDay({ blockMs, span: logSpanOf(connection), idleMs });
}

/** No RPC says what its daily quota is, so that is the operator's word. Its rate is tried with a payment's calls. */
export function callsCheck(
  connection: Connection,
  settings: Settings,
  { callsPerDay, eventTriggers }: { callsPerDay: number | undefined; eventTriggers: number },
): HealthCheck {
  const { client } = connection;
  return {
    name: "calls",
    severity: "warning",
    async run() {
      const logs = eventTriggers > 0 ? eventTriggers * (await measureTrigger(connection, settings)) : 0;
      const idle = idleCallsPerDay(settings) + logs;
      const share = logs > 0 ? ` (${show(logs)} of them for ${count(eventTriggers, "event trigger")})` : "";
      const cost = `The node makes up to ${show(idle)} calls a day when idle${share}, and about ${CALLS.answer} for an answer and ${CALLS.payment} for a payment.`;
      const quota = callsPerDay ?? FREE_CALLS_PER_DAY;
      const plan =
        callsPerDay === undefined
          ? `A free plan's ${show(quota)} a day`
          : `The ${show(quota)} of rpcCallsPerDay`;
      const payments = Math.floor((quota - idle) / CALLS.payment);
      if (payments < 1) {
        throw new QuorateError(
          "rate_limited",
          `${cost} ${plan} cannot serve that. Raise settings.idleMs, or use a larger plan and set rpcCallsPerDay.`,
        );
      }
      for (let sent = 0; sent < CALLS.payment; sent += AT_ONCE) {
        const calls = Array.from({ length: AT_ONCE }, () =>
          client.request({ method: "eth_blockNumber" }, { retryCount: 0 }),
        );
        const refused = (await Promise.allSettled(calls)).filter(
          ({ status }) => status === "rejected",
        ).length;
        if (refused === 0) continue;
        const served = `The RPC refused a call after ${sent + AT_ONCE - refused} in quick succession`;
        throw new QuorateError(
          "rate_limited",
          `${cost} ${served}, so payments will be slow or fail. Check its quota, or add a second RPC.`,
        );
      }
      return `${cost} ${plan} leave room for ${show(payments)} payments, and the RPC served one payment's calls in a burst.`;
    },
  };
}
