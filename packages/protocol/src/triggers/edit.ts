import { sameJson } from "../base/encoding.ts";
import { cadenceOf, slotAfter, slotNameOf } from "./schedule.ts";
import type { Trigger } from "./trigger.ts";

/**
 * Where an edited trigger begins. One that watches what it watched before carries on, so that nothing which came
 * during an outage is lost. Any other begins now, as `next` does.
 */
export function carryOver(earlier: Trigger | undefined, next: Trigger): Trigger {
  if (earlier?.name !== next.name || earlier.transfers !== next.transfers) return next;
  const [was, on] = [earlier.on, next.on];
  if (was.kind === "source" && on.kind === "source" && was.sourceId === on.sourceId)
    return { ...next, on: was };
  if (was.kind === "event" && sameJson({ ...on, afterBlock: was.afterBlock }, was))
    return { ...next, on: was };
  if (was.kind !== "schedule" || on.kind !== "schedule") return next;
  if (was.cron === on.cron && was.timezone === on.timezone) return { ...next, on: was };

  const cadence = cadenceOf(on);
  if (cadence.period === "minute" || !sameJson(cadence, cadenceOf(was))) return next;
  // A later day or hour could bring in the period in which the trigger was made, which was past for it then.
  const first = slotAfter(on, was.after) ?? on.after;
  const isPast = slotNameOf(on, first) < slotNameOf(was, slotAfter(was, was.after) ?? on.after);
  return { ...next, on: { ...on, after: isPast ? Math.min(first, on.after) : was.after } };
}
