// What may share a commit. The leader fills one by these rules, and each signer holds it to them.
import { type Candidate, type Commit, hashRecord, MAX_ENTRIES, type Request } from "@quorate/protocol";

/**
 * What a request needs to itself. Requests that share a lane run one after another, since each would make
 * the other's candidates stale.
 */
export function lanesOf({ session, proposal }: Pick<Request, "session" | "proposal">): string[] {
  return proposal ? [session, "decision"] : [session];
}

/** As many of `items` as one commit can carry. Only the first interaction can have the head that it expects. */
export function fillBatch<Item extends { request: Pick<Request, "session" | "proposal" | "expectedHead"> }>(
  items: readonly Item[],
): Item[] {
  const taken = new Set<string>();
  const batch: Item[] = [];
  for (const item of items) {
    const expectsHead = item.request.expectedHead !== undefined;
    const lanes = [...lanesOf(item.request), ...(expectsHead ? ["head"] : [])];
    if (batch.length === MAX_ENTRIES || lanes.some((lane) => taken.has(lane))) continue;
    for (const lane of lanes) taken.add(lane);
    if (expectsHead) batch.unshift(item);
    else batch.push(item);
  }
  return batch;
}

export function commitOf(agentId: number, validUntil: number, winners: readonly Candidate[]): Commit {
  return {
    agentId,
    validUntil,
    entries: winners.map((winner) => ({ record: hashRecord(winner), executor: winner.header.executor })),
    verdicts: winners.flatMap(({ header }) => header.verdict ?? []),
    settlements: [],
    publication: "0x",
  };
}
