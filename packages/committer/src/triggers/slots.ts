import { latestSlot, type Schedule, slotAfter, slotNameOf, type Watching } from "@quorate/protocol";
import { rerunIfCutShort } from "./rerun.ts";
import type { Find, Watch } from "./watch.ts";

const MAX_MISSED = 100;

/** Of the slots in `(after, until]`, the latest is due and the rest were missed. Past a hundred, they are not listed. */
export function slotsIn(
  schedule: Schedule,
  after: number,
  until: number,
): { due: number; missed: number[]; isCut: boolean } | undefined {
  const due = latestSlot(schedule, after, until);
  if (due === undefined) return undefined;
  const missed: number[] = [];
  let slot = slotAfter(schedule, after) ?? due;
  for (; slot < due && missed.length < MAX_MISSED; slot = slotAfter(schedule, slot) ?? due) missed.push(slot);
  return { due, missed, isCut: slot < due };
}

export async function watchSlots(watch: Watch, on: Watching<"schedule">): Promise<Find> {
  const { firings, runtime } = watch;
  let cursor = (await firings.getCursor()) ?? on.after;
  let next = slotAfter(on, cursor) ?? Number.POSITIVE_INFINITY;
  let isNewEpoch = watch.trigger.pay !== undefined;

  return async ({ landed, latest }) => {
    const current = isNewEpoch && latestSlot(on, on.after, landed.timestamp);
    if (current) await rerunIfCutShort(watch, current, landed);
    isNewEpoch = false;
    const slots = landed.timestamp >= next && slotsIn(on, cursor, landed.timestamp);
    if (!slots) return void (runtime.clock.timeAfter(latest) >= next && (await watch.mine?.()));
    const { due, missed, isCut } = slots;
    for (const time of missed) {
      const which = isCut && time === missed.at(-1) ? "Neither it nor any slot after it" : "It never";
      const reason = `${which} ran: the nodes or the chain were down until slot ${slotNameOf(on, due)} was due.`;
      await watch.miss({ kind: "slot", time }, time, reason);
    }
    await firings.add({ kind: "slot", time: due }, due);
    // The edit may have moved the slot to later in its month.
    await rerunIfCutShort(watch, due, landed);
    await firings.setCursor(due);
    [cursor, next] = [due, slotAfter(on, due) ?? Number.POSITIVE_INFINITY];
  };
}
