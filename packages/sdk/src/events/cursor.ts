import { type Deployment, hashJson, QuorateError } from "@quorate/protocol";
import type { Hash } from "viem";

/** A block that a feed has passed. `tag` is the start of its hash. */
export type Mark = { number: number; tag: string };

/** How far a feed has come. A cursor is one of these as text. */
export type Place = {
  firstBlock: number;
  /** Newest first, and ever further apart, so that a few marks tell how deep any reorg went. */
  trail: readonly Mark[];
  /** The last event given, while the newest mark's block may hold more. */
  logIndex?: number | undefined;
};

/** What a feed follows. A cursor serves no other. */
export type Scope = { deployment: Deployment; agentId: number | undefined };

/** In blocks, since a cursor holds no times. It is over a quarter of an hour of 200 ms blocks. */
export const DEEPEST_REORG = 8_192;

const VERSION = "1";
const CURSOR = /^1\.([\da-f]{12})\.(\d{1,15})\.(\d{1,15})\.(\d{1,9}|end)((?:\.\d{1,15}-[\da-f]{12}){0,16})$/;

export function tagOf(hash: Hash): string {
  return hash.slice(2, 14);
}

/** The first block that may hold an event which has not been given. */
export function nextBlockOf({ firstBlock, trail: [tip], logIndex }: Place): number {
  if (!tip) return firstBlock;
  return logIndex === undefined ? tip.number + 1 : tip.number;
}

/** The place after a block, or after one of its events. */
export function moveTo(place: Place, block: { number: number; hash: Hash }, logIndex?: number): Place {
  // Of marks whose ages round to one power of two the oldest stays, so each gets to grow old. Beyond any
  // reorg, the newest is enough.
  const byAge = new Map<number, Mark>();
  for (const mark of place.trail) {
    const age = block.number - mark.number;
    if (age > 0) byAge.set(Math.ceil(Math.log2(age)), mark);
    if (age > DEEPEST_REORG) break;
  }
  const tip = { number: block.number, tag: tagOf(block.hash) };
  return { firstBlock: place.firstBlock, trail: [tip, ...byAge.values()], logIndex };
}

function tagOfDeployment({ chainId, startBlockHash, contracts }: Deployment): string {
  const ledger = contracts.InteractionLedger.toLowerCase();
  return tagOf(hashJson("feed", { chainId, startBlockHash, ledger }));
}

/** Gives the function that writes a scope's cursors. */
export function cursorsOf({ deployment, agentId = 0 }: Scope): (place: Place) => string {
  const prefix = [VERSION, tagOfDeployment(deployment), agentId];
  return ({ firstBlock, trail, logIndex = "end" }) =>
    [...prefix, firstBlock, logIndex, ...trail.map(({ number, tag }) => `${number}-${tag}`)].join(".");
}

export function readCursor(cursor: string, { deployment, agentId = 0 }: Scope): Place {
  const [, origin, agent, firstBlock, logIndex, marks = ""] = CURSOR.exec(cursor.trim()) ?? [];
  if (origin === undefined) {
    throw /^[2-9]\.[\da-f]{12}\./.test(cursor)
      ? new QuorateError("unsupported_version", "The cursor is from a newer release. Upgrade Quorate.")
      : new QuorateError("invalid_input", "That is not a cursor. Copy the whole `cursor` of a feed's item.");
  }
  if (origin !== tagOfDeployment(deployment)) {
    throw new QuorateError(
      "wrong_chain",
      "The cursor is of another deployment, or of this chain before a reset. Delete the events that you stored with it, and start without a cursor.",
    );
  }
  if (Number(agent) !== agentId) {
    const followed = agent === "0" ? "every agent" : `agent ${agent}`;
    throw new QuorateError(
      "invalid_input",
      `The cursor follows ${followed}. Give the same agentId as before, or start without a cursor.`,
    );
  }
  const trail = [...marks.matchAll(/\.(\d+)-(\w+)/g)].map(([, number, tag = ""]) => ({
    number: Number(number),
    tag,
  }));
  return {
    firstBlock: Number(firstBlock),
    trail,
    logIndex: logIndex === "end" ? undefined : Number(logIndex),
  };
}
