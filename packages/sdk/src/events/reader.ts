import { QuorateError } from "@quorate/protocol";
import type { Blocks } from "../blocks.ts";
import { checkDeployment } from "../chain/client.ts";
import type { Connection } from "../connection.ts";
import { cursorsOf, type Mark, moveTo, nextBlockOf, type Place, tagOf } from "./cursor.ts";
import { filterOf, type QuorateEvent } from "./event.ts";
import { createHistoryCheck, type HistoryCheck } from "./histories.ts";
import { chainMoved, getHeaderIfKept, getStretch, type Stretch } from "./stretch.ts";

/**
 * An event, a rollback or a checkpoint. Store an item's `cursor` together with its effect, and a feed that resumes
 * from it gives what came next.
 */
export type FeedItem = { cursor: string } & (
  | ({ type: "event" } & QuorateEvent)
  /** Undo every event of a block after `blockNumber`. Those that are still on chain will be given again. */
  | { type: "rollback"; blockNumber: number }
  /** Every event up to and with `blockNumber` has been given. */
  | { type: "checkpoint"; blockNumber: number }
);

/** Gives the next items up to `toBlock`, or none if there are no more. One that throws has moved nowhere. */
export type Reader = (blocks: Blocks, toBlock: number) => Promise<FeedItem[]>;

/** A gap that is still there after this many readings may lie in an earlier stretch, which was not proved. */
const READINGS = 3;

export function createReader(connection: Connection, agentId: number | undefined, start: Place): Reader {
  const { deployment } = connection;
  const filter = filterOf(connection, agentId);
  const cursorOf = cursorsOf({ deployment, agentId });
  const checkFrom = (from: Place): HistoryCheck =>
    createHistoryCheck(connection, { agentId, fromStart: nextBlockOf(from) <= deployment.startBlock });
  let place = start;
  let proved = start;
  let check = checkFrom(start);
  let gaps = 0;
  let readings = READINGS;

  function rollBackTo(trail: readonly Mark[]): FeedItem[] {
    place = { firstBlock: start.firstBlock, trail };
    if (nextBlockOf(place) <= nextBlockOf(proved)) proved = place;
    [check, gaps] = [checkFrom(place), 0];
    return [{ type: "rollback", blockNumber: nextBlockOf(place) - 1, cursor: cursorOf(place) }];
  }

  function passThrough({ events, last }: Stretch): FeedItem[] {
    const { logIndex: given = -1 } = place;
    const firstBlock = nextBlockOf(place);
    const items = events
      .filter(({ blockNumber, logIndex }) => blockNumber > firstBlock || logIndex > given)
      .map((event): FeedItem => {
        place = moveTo(place, { number: event.blockNumber, hash: event.blockHash }, event.logIndex);
        return { type: "event", ...event, cursor: cursorOf(place) };
      });
    place = moveTo(place, last);
    return [...items, { type: "checkpoint", blockNumber: last.number, cursor: cursorOf(place) }];
  }

  return async ({ latest }, toBlock) => {
    // Only a block that differs shows a reorg. One that is absent may be a node that has yet to get there.
    const reached = place.trail.filter(({ number }) => number <= latest.number);
    const standing = await standingOf(connection, reached, latest.number);
    if (standing.length < reached.length) {
      await checkDeployment(connection);
      return rollBackTo(standing);
    }
    const [tip] = place.trail;
    if (tip && tip.number > latest.number) {
      throw new QuorateError(
        "unavailable",
        `The RPC is at block ${latest.number}, and the feed is at ${tip.number}. Let it finish syncing, or use another.`,
      );
    }

    const fromBlock = nextBlockOf(place);
    if (fromBlock > toBlock) return [];
    const stretch = await getStretch(connection, filter, { fromBlock, toBlock, head: latest.number });
    const { first } = stretch;
    if (tip && first && tip.tag !== tagOf(tip.number === fromBlock ? first.hash : first.parentHash))
      throw chainMoved();

    const finding = await check(stretch);
    if (finding.status === "gap") {
      if (++gaps >= readings && proved !== place) {
        readings *= READINGS;
        return rollBackTo(proved.trail.slice(proved.logIndex === undefined ? 0 : 1));
      }
      throw new QuorateError(
        "unavailable",
        `The RPC's logs for blocks ${fromBlock} to ${stretch.last.number} do not add up to the history of agent ${finding.agentId}. Let it catch up, or use another.`,
      );
    }
    gaps = 0;
    const items = passThrough(stretch);
    if (finding.status === "proved") proved = place;
    return items;
  };
}

/** A trail from its newest mark that is still on the RPC's chain. */
async function standingOf(
  connection: Connection,
  trail: readonly Mark[],
  head: number,
): Promise<readonly Mark[]> {
  for (const [index, { number, tag }] of trail.entries()) {
    const header = await getHeaderIfKept(connection, number, head);
    if (!header || tagOf(header.hash) === tag) return trail.slice(index);
  }
  return [];
}
