// What has become of a source's messages. Nodes work it out at the pin, and the source's server sifts by it.
import type { Hash } from "viem";
import { z } from "zod";
import { hashJson } from "../base/encoding.ts";

/** How a payment that cites a file stands. Of several, the first here counts. A file with none is new. */
export const messageStatuses = ["paid", "held", "cancelled", "rejected", "expired"] as const;
export const MessageStatus = z.enum(messageStatuses);
export type MessageStatus = z.output<typeof MessageStatus>;

/** `open` messages are those that are neither paid nor held. */
export const Show = z.enum(["open", "held", "paid", "all"]);
export type Show = z.output<typeof Show>;

const MARK_DIGITS = 32;

/** What a file goes by. Its name plays no part, so a paid file that is moved is still paid. */
export function markOf(file: Hash): string {
  return file.slice(2, 2 + MARK_DIGITS);
}

/** For each status, the marks of its files, sorted and joined. */
export const Standings = z.strictObject({
  version: z.literal(1),
  marks: z.partialRecord(MessageStatus, z.string().regex(/^[\da-f]+$/)),
});
export type Standings = z.output<typeof Standings>;

export function standingsOf(files: Iterable<{ mark: string; status: MessageStatus }>): Standings {
  const all = [...files];
  const marks = messageStatuses.flatMap((status) => {
    const own = new Set(all.filter((it) => it.status === status).map(({ mark }) => mark));
    return own.size > 0 ? [[status, [...own].sort().join("")]] : [];
  });
  return { version: 1, marks: Object.fromEntries(marks) };
}

/** A query has only this, so a record does not grow with what has been paid. */
export function hashStandings(standings: Standings): Hash {
  return hashJson("standings", standings);
}

export function statusesByMark({ marks }: Standings): Map<string, MessageStatus> {
  const statuses = new Map<string, MessageStatus>();
  for (const status of messageStatuses.toReversed()) {
    const joined = marks[status] ?? "";
    for (let at = 0; at < joined.length; at += MARK_DIGITS)
      statuses.set(joined.slice(at, at + MARK_DIGITS), status);
  }
  return statuses;
}

export function showOf(status: MessageStatus | undefined): Exclude<Show, "all"> {
  return status === "paid" || status === "held" ? status : "open";
}
