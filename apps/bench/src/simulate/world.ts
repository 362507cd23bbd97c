// What one seed decides before a run, and what all the parts of the run share.
import { hash } from "node:crypto";
import type { Ports, RequestStore } from "@quorate/committer";
import { type Committee, Definition, QuorateError, Settings } from "@quorate/protocol";
import type { outcomeOf } from "@quorate/sdk/internal";
import { type Address, zeroHash } from "viem";
import { type Dice, diceOf } from "../chaos/dice.ts";
import { createTime, type Time } from "./time.ts";

export const AGENT_ID = 1;
export const BLOCK_MS = 2_000;
/** Requests are sent and faults strike until then. Liars never stop. */
export const STORM_MS = 24_000;

const addressOf = (number: number): Address => `0x${String(number).padStart(40, "0")}`;
export const [OWNER, ASKER, STRANGER] = [addressOf(1), addressOf(2), addressOf(3)];
export const EXECUTORS = [11, 12, 13].map(addressOf);

const lists = { askers: [ASKER], proposers: [ASKER], readers: [] };
export const definition = Definition.parse({ version: 1, salt: zeroHash, executors: EXECUTORS, ...lists });

/** Faults that a test puts into the product, to show that they are found. */
export type Planted = {
  ports?(ports: Ports): Partial<Ports>;
  store?(store: RequestStore): Partial<RequestStore>;
  outcomeOf?: typeof outcomeOf;
};

export type World = {
  time: Time;
  dice: Dice;
  planted: Planted;
  settings: Settings;
  committee: Committee;
  liars: ReadonlySet<Address>;
  /** Whether a fault of this kind strikes now. */
  strikes(fault: Fault): boolean;
  /** Whether `who` tells this lie now. */
  lies(who: Address, lie: string, probability?: number): boolean;
  /** Adds a line to the run's trace. */
  note(what: string, detail?: unknown): void;
  /** One way of a call between two machines. It throws if the message is lost. */
  travel(): Promise<void>;
};

/** The most that a seed makes each fault's probability: for a message, a read or a write, or else for a block. */
const WORST = {
  drop: 0.2,
  delay: 0.15,
  "slow disk": 0.15,
  "slow RPC": 0.15,
  "RPC error": 0.08,
  outage: 0.4,
  crash: 0.5,
  reorg: 0.3,
  pause: 0.08,
  "new epoch": 0.1,
  "no relayer": 0.3,
};
export type Fault = keyof typeof WORST;

/** A run makes thousands of draws, so each hash of the seed gives sixteen. */
function drawsOf(seed: number): () => number {
  let [bytes, drawn] = [Buffer.alloc(0), 0];
  return () => {
    if (drawn % 16 === 0) bytes = hash("sha512", `${seed} ${drawn}`, "buffer");
    return bytes.readUInt32BE((drawn++ % 16) * 4) / 2 ** 32;
  };
}

export function createWorld(
  seed: number,
  planted: Planted,
  onNote: (time: number, what: string, detail?: unknown) => void,
): World {
  const [time, dice] = [createTime(), diceOf(drawsOf(seed))];
  const [size, threshold] = dice.chance(0.25) ? [5, 3] : [3, 2];
  const accounts = Array.from({ length: size }, (_, index) => addressOf(21 + index));
  const members = accounts.map((account) => ({ account, endpoint: "" }));
  const liars = new Set([
    ...dice.shuffle(accounts).slice(0, dice.between(0, threshold - 1)),
    ...dice.shuffle(EXECUTORS).slice(0, dice.between(0, 1)),
  ]);
  // Each seed leaves some kinds out, so that the others run deep.
  const rates = new Map(Object.entries(WORST).map(([fault, most]) => [fault, most * dice.pick([0, 0.3, 1])]));
  const note: World["note"] = (what, detail) => onNote(time.now(), what, detail);
  const happens = (what: string, probability: number): boolean => {
    const does = probability > 0 && dice.chance(probability);
    if (does) note(what);
    return does;
  };
  const strikes: World["strikes"] = (fault) => time.now() < STORM_MS && happens(fault, rates.get(fault) ?? 0);

  return {
    time,
    dice,
    planted,
    liars,
    note,
    strikes,
    settings: Settings.parse({
      confirmations: dice.between(1, 3),
      jobTimeoutMs: 20_000,
      maxPinAgeSeconds: 40,
      certificateSeconds: 20,
      relayMs: 10_000,
    }),
    committee: { committeeId: 1, threshold, members, key: { x: 0n, yParity: 0 }, transcript: zeroHash },
    lies: (who, lie, probability = 0.3) => liars.has(who) && happens(lie, probability),
    async travel() {
      await time.sleep(dice.between(1, strikes("delay") ? 6_000 : 40));
      if (strikes("drop")) throw unavailable;
    },
  };
}

export const unavailable = new QuorateError("unavailable", "It did not answer.");
