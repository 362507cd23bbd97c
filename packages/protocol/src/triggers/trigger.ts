// A trigger, as a definition holds it, and what sets one off.
import { type AbiEvent, parseAbiItem } from "viem";
import { z } from "zod";
import { address, count, hash, hex, json, positive, text, timestamp } from "../base/primitives.ts";
import { isCron, isTimezone } from "./schedule.ts";

export const MAX_TRIGGERS = 32;

/** One for each minute, which is the most that a schedule can ask. */
export const MAX_FIRINGS_PER_DAY = 1_440;

/** The event that a signature names, or `undefined` if it cannot be read. */
export function eventOf(signature: string): AbiEvent | undefined {
  // Solidity has no empty type, and any number of them decode from no bytes at all.
  if (/\[0+\]|[(,] ?\( ?\)/.test(signature)) return undefined;
  try {
    return parseAbiItem(`event ${signature}` as string) as AbiEvent;
  } catch {
    return undefined;
  }
}

/** What a trigger watches. Each kind says where it begins, so that it never fires for the past. */
const Watched = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("schedule"),
    cron: text(200).refine(isCron, "expected five cron fields"),
    timezone: text(64).refine(isTimezone, "expected an IANA time zone"),
    after: timestamp,
  }),
  z.strictObject({
    kind: z.literal("event"),
    contract: address,
    signature: text(2_000).refine(eventOf, "expected an event's signature"),
    /** What each indexed argument must be: a value, the agent's account, or `null` for anything. */
    topics: z.array(hash.or(z.literal("self")).nullable()).max(3),
    afterBlock: count,
  }),
  z.strictObject({
    kind: z.literal("source"),
    sourceId: text(63).min(1),
    /** By the clock of the source's files, which is not the chain's. */
    afterMs: count,
  }),
]);

export const Trigger = z
  .strictObject({
    name: z.string().regex(/^[a-z\d](?:[a-z\d-]{0,30}[a-z\d])?$/, "expected a label of up to 32 characters"),
    /** The agent's count of transfers when its owner wrote this. After a sale it never matches again. */
    transfers: count,
    on: Watched,
    /** The owner's words. */
    ask: text(16_000).min(1),
    /** Makes it a standing order for the table with this message's ID, from the agent's account or a funder's. */
    pay: z.strictObject({ table: text(400).min(1), funder: address.optional() }).optional(),
    perDay: positive.max(MAX_FIRINGS_PER_DAY),
  })
  .refine(({ on, pay }) => !pay || on.kind === "schedule", "a standing order needs a schedule");
export type Trigger = z.output<typeof Trigger>;
export type Watching<Kind extends Trigger["on"]["kind"]> = Extract<Trigger["on"], { kind: Kind }>;

export const Triggers = z
  .array(Trigger)
  .min(1)
  .max(MAX_TRIGGERS)
  .refine(
    // The rule on repeats takes keys that differ only in punctuation for one.
    (list) => new Set(list.map(({ name }) => name.replaceAll("-", ""))).size === list.length,
    "two triggers have the same name, hyphens aside",
  );

/** What a source's server signs: that a message came after `afterMs`, and was there on the day that begins at `time`. */
export const Arrival = z.strictObject({
  kind: z.literal("message"),
  grantId: positive,
  messageId: text(400),
  /** A digest of its name and its bytes. */
  tag: hash,
  time: timestamp,
  signature: hex,
});
export type Arrival = z.output<typeof Arrival>;

/** A log, by its place among those of its transaction that the trigger matches. A reorg leaves that as it is. */
export const LogPlace = z.strictObject({ kind: z.literal("log"), txHash: hash, index: count });
export type LogPlace = z.output<typeof LogPlace>;

export const Slot = z.strictObject({
  kind: z.literal("slot"),
  time: timestamp,
  /** The epoch in which a standing order is drafted again, since an edit cut its run short. Its lines keep their keys. */
  rerun: count.optional(),
});

/** What sets a trigger off. */
export const Occasion = z.discriminatedUnion("kind", [
  Slot,
  LogPlace.extend({ blockNumber: count, time: timestamp, args: json }),
  Arrival,
]);
export type Occasion = z.output<typeof Occasion>;

/** One time that a trigger was due, as a member knows it. */
export const Firing = z.object({
  requestId: hash,
  /** The slot's name, the log's transaction or the message's tag. It holds nothing of a source's text. */
  occasion: z.string(),
  time: timestamp,
  status: z.enum(["waiting", "sent", "answered", "failed", "missed"]),
  reason: z.string().optional(),
  seq: positive.optional(),
});
export type Firing = z.output<typeof Firing>;

/** A firing that failed or was missed, with its trigger. */
export type FailedFiring = Firing & { agentId: number; name: string };

export const TriggerReport = z.object({
  name: z.string(),
  /** A schedule's next slot. */
  next: timestamp.optional(),
  last: Firing.optional(),
  /** The latest that failed or were missed, newest first. */
  failures: z.array(Firing),
  /** Why it cannot fire for now. */
  problem: z.string().optional(),
});
export type TriggerReport = z.output<typeof TriggerReport>;
