import {
  agentShare,
  askerShares,
  type Caps,
  type Database,
  type Hold,
  type Logger,
  openMeter,
  openUsageLog,
} from "@quorate/host";
import { createCache, type Deployment, isQuorateError, keepOnErasure, requestIdOf } from "@quorate/protocol";
import { partyOf } from "@quorate/validation";
import { FinalError, type Lobe, type Lobes, type Turn } from "./lobes/lobe.ts";

const REMEMBERED_REQUESTS = 16_384;

/** Has each run counted for its agent, and its calls to a model held to the shares of its agent and its asker. */
export async function meterLobes(
  lobes: Lobes,
  options: { deployment: Deployment; database: Database; caps: Caps; log: Logger; now?: () => number },
): Promise<Lobes> {
  const { deployment, database, caps, log, now } = options;
  const meter = await openMeter(database, { name: "tokens", now });
  const usage = await openUsageLog(database, now);
  const counted = keepOnErasure(createCache<true>(REMEMBERED_REQUESTS));

  async function run(lobe: Lobe, turn: Turn): ReturnType<Lobe> {
    const { agent, definition, request } = turn;
    const { agentId } = agent;
    const shares = [agentShare(caps, agentId), ...askerShares(caps, partyOf(agent, definition, request))];
    const requestId = requestIdOf(deployment, request);
    const isNew = !counted.get(requestId);
    counted.set(requestId, true);

    let underWay: (Hold & { inputTokens: number }) | undefined;
    let hasReported = false;

    async function reserve(inputTokens: number, replyTokens: number): Promise<void> {
      underWay?.release();
      underWay = undefined;
      const hold = await meter.hold(shares, { least: inputTokens, most: inputTokens + replyTokens });
      if ("reason" in hold) {
        if (!hold.isBusy) log.warn({ agentId, reason: hold.reason }, "daily cap reached");
        throw hold.isBusy ? new Error(hold.reason) : new FinalError(hold.reason);
      }
      underWay = { ...hold, inputTokens };
    }

    async function report(tokens: number): Promise<void> {
      hasReported = true;
      await Promise.all([meter.add(shares, tokens), usage.add(agentId, { tokens })]);
      underWay?.release();
      underWay = undefined;
    }

    try {
      const [reply] = await Promise.all([
        lobe({ ...turn, tokens: { reserve, report } }),
        isNew && usage.add(agentId, { requests: 1 }),
      ]);
      if (reply.usage && !hasReported) await report(reply.usage.inputTokens + reply.usage.outputTokens);
      return reply;
    } catch (error) {
      // A provider bills for a call that was cut off, and the request will be tried again.
      if (underWay && (isQuorateError(error, "timeout") || turn.signal.aborted))
        await report(underWay.inputTokens);
      throw error;
    } finally {
      underWay?.release();
    }
  }

  return (uri) => {
    const lobe = lobes(uri);
    return lobe && ((turn) => run(lobe, turn));
  };
}
