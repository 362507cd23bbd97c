// Queues a message for each thing that a webhook is to hear of, and sends each until it is taken.
import {
  createBackground,
  createNotifier,
  type Database,
  type Logger,
  onEachBlock,
  repeat,
  settleAll,
} from "@quorate/host";
import {
  type Agent,
  backoffMs,
  type FailedFiring,
  hashJson,
  memo,
  type Pin,
  readJson,
  stringify,
} from "@quorate/protocol";
import { getAgent } from "@quorate/sdk";
import {
  type BlockWatcher,
  getDecisionState,
  getStanding,
  inBackground,
  timeAfter,
} from "@quorate/sdk/internal";
import { linkTo, noticesOf, Seen, stillStands } from "../notice.ts";
import { AGAIN_MS, watchDecisions } from "../watch.ts";
import { type Message, openOutbox } from "./outbox.ts";
import { type Describer, describeDecision } from "./payload.ts";
import { post } from "./post.ts";
import type { DecisionData, TriggerData, webhookTypes } from "./shape.ts";

export type Webhook = {
  id: string;
  url: string;
  secret: string;
  /** With none, it hears of every agent that the node serves. */
  agentId?: number | undefined;
  consoleUrl?: string | undefined;
  /** The latest block when it was added. It hears of nothing older. */
  after: Pick<Pin, "number" | "timestamp">;
};

export type WebhookOptions = Describer & {
  blocks: BlockWatcher;
  database: Database;
  log: Logger;
  consoleUrl: string | undefined;
  /** The webhooks as they are now. */
  readWebhooks(): readonly Webhook[];
  /** The triggers' firings that failed or were missed, from a time on. Only a committer knows of them. */
  listFailedFirings?: ((since: number) => Promise<FailedFiring[]>) | undefined;
  serves(agent: Agent): boolean;
};

/** How often the queue is looked at for retries. */
const TICK_MS = 500;
const BACKOFF = { firstMs: 1_000, maxMs: 600_000 };

/** Runs until abort. */
export async function sendWebhooks(options: WebhookOptions): Promise<void> {
  const { connection, blocks, database, log, signal, readWebhooks, listFailedFirings, serves } = options;
  let webhooks = readWebhooks();
  const reread = (): readonly Webhook[] => (webhooks = readWebhooks());
  const outbox = await openOutbox(database);
  const queued = createNotifier();
  const toldFirings = new Set<string>();
  const served = new Map<string, Promise<boolean>>();

  async function webhooksOf(agentId: number, landed: Pin): Promise<Webhook[]> {
    // An agent changes hands only with its epoch.
    const standing = await getStanding(connection, agentId, inBackground(landed));
    const isServed = await memo(served, `${agentId} ${standing?.epoch}`, async () =>
      serves(await getAgent(connection, agentId, inBackground(landed))),
    );
    return webhooks.filter((it) => (it.agentId === undefined ? isServed : it.agentId === agentId));
  }

  /**
   * A node posts `{ type, timestamp, data }` to each of its home's webhooks, signed as Standard Webhooks says, in the
   * headers `webhook-id`, `webhook-timestamp` and `webhook-signature`. Besides the fields of its type, `data` has
   * `url`: its page in the console, or `null` if the node knows of no console.
   */
  function bodyOf(
    webhook: Webhook,
    type: keyof typeof webhookTypes,
    time: number,
    about: Parameters<typeof linkTo>[1],
    data: DecisionData | TriggerData,
  ): string {
    const consoleUrl = webhook.consoleUrl ?? options.consoleUrl;
    const url = consoleUrl ? linkTo(consoleUrl, about) : null;
    return stringify({ type, timestamp: new Date(time * 1_000).toISOString(), data: { ...data, url } });
  }

  async function tell(seen: Seen, landed: Pin): Promise<void> {
    const text = stringify(seen);
    let data: DecisionData | undefined;
    for (const webhook of await webhooksOf(seen.agentId, landed)) {
      for (const { id: noticeId, type } of noticesOf(seen, timeAfter(landed))) {
        if (type !== "expiring" && seen.changedIn <= webhook.after.number) continue;
        const id = messageIdOf(webhook, noticeId);
        const before = await outbox.get(id);
        // One that waits is written anew only if a reorg has moved what it tells of.
        const earlier = readJson(Seen, before?.seen);
        const isMoved =
          earlier && (!stillStands(earlier, seen) || (type === "executed" && earlier.txHash !== seen.txHash));
        if (before && !isMoved) continue;
        data ??= await describeDecision(options, seen);
        const body = bodyOf(webhook, `decision.${type}`, timeAfter(landed), seen, data);
        await outbox.put({ id, webhook: webhook.id, body, seen: text, block_number: landed.number });
        queued.notify();
      }
    }
  }

  /** A failure's reason may quote a source, so it is left for `trigger list`. */
  async function tellFailures(landed: Pin): Promise<void> {
    if (webhooks.length === 0) return;
    const since = Math.min(...webhooks.map(({ after }) => after.timestamp));
    for (const { agentId, name, requestId, occasion, time, status } of (await listFailedFirings?.(since)) ??
      []) {
      if (toldFirings.has(requestId)) continue;
      for (const webhook of await webhooksOf(agentId, landed)) {
        const id = messageIdOf(webhook, requestId);
        if (time < webhook.after.timestamp || (await outbox.get(id))) continue;
        const data = { agentId, decisionId: null, key: null, terms: null, trigger: name, occasion, status };
        const body = bodyOf(webhook, "trigger.failed", time, { agentId }, data);
        await outbox.put({ id, webhook: webhook.id, body, seen: null, block_number: landed.number });
        queued.notify();
      }
      toldFirings.add(requestId);
    }
  }

  /** An undone message is kept while the chain may yet do the same again. */
  async function standingOf(message: Message): Promise<"stands" | "doubtful" | "undone"> {
    const seen = readJson(Seen, message.seen);
    if (!seen) return "stands";
    const isFinal = message.block_number <= (await blocks.current()).final;
    const { landed } = await (isFinal ? blocks.current() : blocks.refresh());
    if (stillStands(seen, await getDecisionState(connection, seen.decisionId, inBackground(landed))))
      return "stands";
    return isFinal ? "undone" : "doubtful";
  }

  async function deliver(webhook: Webhook): Promise<void> {
    for (const message of await outbox.due(webhook.id)) {
      if (signal.aborted || !webhooks.some(({ id }) => id === webhook.id)) return;
      const standing = await standingOf(message);
      if (standing === "undone") {
        await outbox.remove(message);
        continue;
      }
      const reason =
        standing === "stands"
          ? await post(webhook, message, signal)
          : "the chain no longer shows the decision that it reports";
      if (!reason) {
        await outbox.delivered(message.id);
      } else if (!signal.aborted) {
        log.warn(
          { webhook: webhook.id, messageId: message.id, reason },
          "a webhook was not delivered; trying again",
        );
        await outbox.postpone(message, backoffMs(message.failures, BACKOFF));
      }
    }
  }

  // Each webhook has its own turn, so that one which hangs delays no other.
  const background = createBackground(log);
  const busy = new Set<string>();
  let kept: string | undefined;
  const delivering = repeat({ name: "sending webhooks", log, signal }, async () => {
    const [since, all] = [queued.count, reread()];
    const ids = all.map(({ id }) => id);
    if (kept !== ids.join()) await outbox.keepOnly(ids);
    kept = ids.join();
    for (const webhook of all.filter(({ id }) => !busy.has(id))) {
      busy.add(webhook.id);
      background.start("sending a webhook", () => deliver(webhook).finally(() => busy.delete(webhook.id)));
    }
    await queued.wait(since, TICK_MS, signal);
  });
  const watching = watchDecisions({
    ...options,
    isWanted: () => reread().length > 0,
    follows: async (agentId, landed) => (await webhooksOf(agentId, landed)).length > 0,
    tell,
  });
  const failing = onEachBlock(
    { ...options, name: "checking for failed triggers", maxWaitMs: AGAIN_MS },
    ({ landed }) => tellFailures(landed),
  );
  await settleAll([watching, failing, delivering.then(background.settled)]);
}

function messageIdOf(webhook: Webhook, noticeId: string): string {
  return `msg_${hashJson("webhook", [webhook.id, noticeId]).slice(2, 34)}`;
}
