// Fires the triggers of the agents that a member serves. Every member does, and all copies of a request have one ID,
// so each acts once. It only feeds the pool, as an asker would.
import { createLocks, createNotifier, repeat } from "@quorate/host";
import {
  type Agent,
  type Definition,
  describeError,
  firingIdOf,
  type Request,
  type Settings,
  slotAfter,
  type Trigger,
  type TriggerReport,
} from "@quorate/protocol";
import { getAgent } from "@quorate/sdk";
import { type Blocks, IDLE_MS, inBackground } from "@quorate/sdk/internal";
import type { ReadyView, View, Views } from "@quorate/validation";
import type { Hash } from "viem";
import { OverQuota } from "../quota.ts";
import type { Store } from "../store/tables.ts";
import { firingsOf, keepCursors } from "./firings.ts";
import { watchLogs } from "./logs.ts";
import { watchMessages } from "./messages.ts";
import { advance, overLimit, type Sender } from "./send.ts";
import { watchSlots } from "./slots.ts";
import type { Find } from "./watch.ts";

export type Triggers = {
  /** Starts or stops watching for an agent. */
  noteView(view: View): void;
  noteBlocks(seen: Blocks): void;
  /** Has `add` pool a trigger's request if its rate limit has room, whichever member made it. */
  limit(view: View, id: Hash, request: Request, add: () => Promise<void>): Promise<void>;
  report(view: ReadyView): Promise<TriggerReport[]>;
  run(): Promise<void>;
};

type Options = Pick<
  Sender,
  "connection" | "nodes" | "replica" | "runtime" | "pool" | "submit" | "sourceUrl" | "mine"
> & { store: Store; settings: Settings; views: Pick<Views, "at"> };

/** One trigger, in one epoch. */
type Runner = {
  name: string;
  problem?: string | undefined;
  /** It never throws. */
  find: Find;
  send(seen: Blocks, agent: Agent): Promise<void>;
};

const SOLD = "It ended when the agent changed hands. The new owner can set it with `quorate agent update`.";
const PAUSED = "The agent is paused. Its owner can run `quorate agent resume`.";

/** How many of an idle node's polls pass before a request that could not be pooled is tried again. */
const POLLS_PER_RETRY = 3;

export function createTriggers(options: Options): Triggers {
  const { connection, store, runtime, views, pool } = options;
  const { log, signal, background } = runtime;
  const { idleMs = IDLE_MS } = options.settings;
  const watched = new Map<number, { epoch: number; runners: Runner[] }>();
  const busy = new Set<number>();
  const woken = createNotifier();
  const inTurn = createLocks<number>();
  let latest: Blocks | undefined;

  async function step(agentId: number, seen: Blocks): Promise<void> {
    const { epoch, runners = [] } = watched.get(agentId) ?? {};
    // These begin together, so that their reads share the call that an idle node makes anyway.
    const finding = Promise.all(runners.map((runner) => runner.find(seen)));
    const agent = await getAgent(connection, agentId, inBackground(seen.landed)).finally(() => finding);
    if (agent.epoch !== epoch) return void (await views.at(agentId, seen));
    for (const runner of runners) await runner.send(seen, agent);
  }

  return {
    noteBlocks(seen) {
      latest = seen;
      woken.notify();
    },

    noteView(view) {
      const { agentId, epoch, transfers } = view.agent;
      // With a body missing, history cannot say what has run.
      if (view.status !== "ready" || view.missing !== undefined) return void watched.delete(agentId);
      if (watched.get(agentId)?.epoch === epoch) return;
      const live = view.definition.triggers?.filter((trigger) => trigger.transfers === transfers) ?? [];
      const runners = live.map((it) => createRunner({ ...options, idleMs }, view.agent, it, view.definition));
      watched.set(agentId, { epoch, runners });
      const names = live.map(({ name }) => name);
      background.start("dropping old triggers", () => keepCursors(store, agentId, names));
      woken.notify();
    },

    limit: ({ agent, landed }, id, { origin }, add) =>
      inTurn(agent.agentId, async () => {
        if (origin.kind !== "trigger") return add();
        const { trigger, occasion, epoch } = origin;
        const firings = firingsOf(store, agent.agentId, trigger);
        if (!(await firings.hasRoom(id, landed.timestamp)))
          throw new OverQuota("rate_limited", overLimit(trigger));
        await add();
        const { kind, time } = occasion;
        const found = kind === "log" ? { kind, txHash: occasion.txHash, index: occasion.index } : occasion;
        await options.replica.holding(kind === "message" ? [occasion.grantId] : [], () =>
          firings.add(found, kind === "message" ? landed.timestamp : time),
        );
        await firings.update(id, { status: "sent", epoch, reason: null, sent_at: landed.timestamp });
      }),

    report: ({ agent, definition, landed }) =>
      Promise.all(
        (definition.triggers ?? []).map(async (trigger) => {
          const { name, on, transfers } = trigger;
          if (transfers !== agent.transfers) return { name, failures: [], problem: SOLD };
          const runner = watched.get(agent.agentId)?.runners.find((it) => it.name === name);
          const next = on.kind === "schedule" ? await nextSlot(options, agent, trigger, landed) : undefined;
          const firings = await firingsOf(store, agent.agentId, trigger).report();
          return { name, next, ...firings, problem: agent.paused ? PAUSED : runner?.problem };
        }),
      ),

    run() {
      pool.subscribe((_agentId, event) => event.type === "ended" && woken.notify());
      return repeat({ name: "firing triggers", log, signal }, async () => {
        const [since, seen] = [woken.count, latest];
        for (const [agentId, { runners }] of watched) {
          if (!seen || runners.length === 0 || busy.has(agentId)) continue;
          busy.add(agentId);
          background.start("firing triggers", () => step(agentId, seen).finally(() => busy.delete(agentId)));
        }
        await woken.wait(since, idleMs, signal);
      });
    },
  };
}

/** The next slot that will run. After an edit, the very next may be in a month that has run already. */
async function nextSlot(
  { replica }: Options,
  { agentId }: Agent,
  trigger: Trigger,
  { timestamp }: Blocks["landed"],
): Promise<number | undefined> {
  const { on } = trigger;
  if (on.kind !== "schedule") return undefined;
  const time = slotAfter(on, Math.max(timestamp, on.after));
  if (time === undefined) return undefined;
  const hasRun = await replica.answerTo(agentId, firingIdOf(agentId, trigger, { kind: "slot", time }));
  return hasRun ? slotAfter(on, time) : time;
}

function createRunner(
  options: Options & { idleMs: number },
  atStart: Agent,
  trigger: Trigger,
  definition: Definition,
): Runner {
  const { store, replica, runtime, views, idleMs } = options;
  const { agentId, account } = atStart;
  const { name, on } = trigger;
  const firings = firingsOf(store, agentId, trigger);
  const warn = (requestId: Hash, status: string, reason: string): void =>
    runtime.log.warn({ agentId, trigger: name, requestId, status, reason }, "a trigger did not run");
  const sender: Sender = {
    ...options,
    agentId,
    account,
    agent: atStart,
    trigger,
    firings,
    async miss(seen, time, reason) {
      const id = firingIdOf(agentId, trigger, seen);
      if (await replica.answerTo(agentId, id)) return;
      if (await firings.miss(seen, time, reason)) warn(id, "missed", reason);
    },
    async fail({ id }, status, reason, epoch) {
      await firings.update(id, { status, reason, epoch });
      warn(id, status, reason);
    },
  };
  const start = async (): Promise<Find> => {
    if (on.kind === "source") return watchMessages(sender, on, definition);
    return on.kind === "event" ? watchLogs(sender, on) : watchSlots(sender, on);
  };
  let find: Find | undefined;
  let reorgs: number | undefined;
  let unfound: string | undefined;
  let unsent: { reason: string; retryAt: number } | undefined;

  async function send(seen: Blocks, agent: Agent): Promise<void> {
    const isAfterReorg = seen.reorgs !== reorgs;
    if (isAfterReorg) {
      await views.at(agentId, seen);
      for (const id of await firings.answeredAfter(seen.final)) {
        if (await replica.answerTo(agentId, id)) continue;
        await firings.update(id, { status: "sent", reason: null, seq: null, block_number: null });
      }
    } else if (unsent && runtime.clock.now() < unsent.retryAt) return;
    const open = await firings.open(agent.epoch);
    unsent = undefined;
    for (const firing of open) {
      // A failure of one must not hold up the rest.
      await advance(sender, firing, { agent, seen, isAfterReorg }).catch((error) => {
        unsent = { reason: describeError(error), retryAt: runtime.clock.now() + POLLS_PER_RETRY * idleMs };
      });
    }
    reorgs = seen.reorgs;
    if (open.length > 0) await firings.prune(seen.landed.timestamp);
  }

  const runner: Runner = {
    name,
    async find(seen) {
      try {
        find ??= await start();
        await find(seen);
        unfound = undefined;
      } catch (error) {
        unfound = describeError(error);
      }
    },
    async send(seen, agent) {
      await send(seen, agent);
      const problem = unfound ?? unsent?.reason;
      if (problem && problem !== runner.problem && !runtime.signal.aborted)
        runtime.log.warn({ agentId, trigger: name, reason: problem }, "a trigger cannot fire for now");
      runner.problem = problem;
    },
  };
  return runner;
}
