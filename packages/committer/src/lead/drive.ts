import { type Notifier, repeat } from "@quorate/host";
import type { ReadyView, View } from "@quorate/jobs";
import { type Candidate, describeError, fitsPublication, placeInLine, sleep } from "@quorate/protocol";
import { timeAfter } from "@quorate/sdk/internal";
import { fillBatch, fillRefusals } from "../batch.ts";
import type { Node } from "../node.ts";
import type { Pending } from "../pool/pending.ts";
import { type Chosen, certify } from "./certify.ts";
import { issueJob, nextInLine, nextRound } from "./dispatch.ts";
import { refuse, settle } from "./settle.ts";
import { createSurvey, type Standing } from "./survey.ts";
import { createTurns } from "./turns.ts";

/** How often waits are looked at, when no news comes. */
const TICK_MS = 100;

/** Moves an agent's pending requests along until it has none. Every member does, and takes its turn to lead. */
export async function drive(node: Node, agentId: number, notifier: Notifier): Promise<void> {
  const { settings, log, pool, members } = node;
  const survey = createSurvey(node);
  const turns = createTurns();
  const settledIn = new WeakMap<Pending, View>();
  const chosenIn = new WeakMap<Pending, ReadyView>();
  const stalledIn = new WeakMap<Pending, { view: View; until: number }>();
  const pendings = (): Pending[] => pool.all().filter(({ request }) => request.agentId === agentId);
  let isSigning = false;
  let failures = 0;

  async function dispatch(view: ReadyView, pending: Pending): Promise<void> {
    if (!turns.isMine(`job ${pending.id} ${nextRound(pending)}`)) return;
    const stalled = stalledIn.get(pending);
    if (stalled?.view === view && performance.now() < stalled.until) return;
    if (await issueJob(node, view, pending)) return;
    stalledIn.set(pending, { view, until: performance.now() + settings.retryMs });
  }

  function sign(view: ReadyView, standings: Standing[]): void {
    const chosen = standings.flatMap((it): Chosen[] =>
      it.status === "chosen" && it.round ? [{ ...it.round.assignment, selection: it.selection }] : [],
    );
    const now = timeAfter(view.latest);
    const refused = pendings().filter(({ refusal, request }) => refusal && request.deadline > now);
    const work = chosen.length + refused.length;
    if (work === 0 || node.outbox.awaitsRelay(view, settings.relayMs)) return;
    if (!turns.isMine(`commit ${view.history.length}`) || isSigning) return;

    // After a failure the requests go one at a time, so that one which others refuse holds up no more.
    const isTaken = (index: number): boolean => failures === 0 || index === failures % work;
    const batch = fillBatch(chosen.filter((_, index) => isTaken(index)));
    const refusing = fillRefusals(
      refused.filter((_, index) => isTaken(chosen.length + index)),
      { answers: batch, longest: now + settings.certificateSeconds },
    );
    const winners = (): Candidate[] => batch.map(({ selection }) => selection.winner);
    while (view.definition.public && batch.length > 1 && !fitsPublication(winners())) batch.pop();
    isSigning = true;
    node.background.start("signing", async () => {
      try {
        await certify(node, view, batch, refusing);
        failures = 0;
      } catch (error) {
        if (!node.signal.aborted) log.warn({ agentId, reason: describeError(error) }, "no certificate yet");
        await sleep(Math.min(TICK_MS * 2 ** failures++, settings.retryMs), node.signal);
      } finally {
        isSigning = false;
        notifier.notify();
      }
    });
  }

  async function step(): Promise<void> {
    const view = await node.views.at(agentId, await node.blocks.current());
    // Nothing is signed while a certificate is on its way, so what is ready to sign need not be read again yet.
    const isPaused = view.status === "ready" && node.outbox.awaitsRelay(view, settings.relayMs);
    const restingIn = (pending: Pending): ReadyView | undefined => {
      const then = isPaused ? chosenIn.get(pending) : undefined;
      return isPaused && then?.history.head === view.history.head ? then : undefined;
    };
    for (const pending of pendings().filter((it) => !restingIn(it))) {
      if (settledIn.get(pending) !== view) await settle(node, view, pending);
      settledIn.set(pending, view);
    }
    if (view.status !== "ready") return;

    const standings = await Promise.all(
      pendings().flatMap((pending) => (pending.refusal ? [] : survey(restingIn(pending) ?? view, pending))),
    );
    for (const standing of standings) {
      if (standing.status !== "chosen") chosenIn.delete(standing.pending);
      else chosenIn.set(standing.pending, restingIn(standing.pending) ?? view);
      if (standing.status !== "hopeless") continue;
      const reason = `Too few of the agent's executors can answer. One says: ${standing.reason}`;
      await refuse(node, standing.pending, { code: "agent_unavailable", reason });
    }

    const turn = { agentId, length: view.history.length, member: node.account.address, down: members.down };
    turns.begin(placeInLine(members.committee, turn) * settings.handoverMs, performance.now());
    if (!isPaused) sign(view, standings);
    await Promise.all(nextInLine(standings).map((pending) => dispatch(view, pending)));
  }

  const idle = new AbortController();
  const signal = AbortSignal.any([node.signal, idle.signal]);
  await repeat({ name: `serving agent ${agentId}`, log, signal }, async () => {
    const since = notifier.count;
    await step();
    if (pendings().length === 0) idle.abort();
    await notifier.wait(since, TICK_MS, signal);
  });
}
