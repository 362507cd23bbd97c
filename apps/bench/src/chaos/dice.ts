import { createHash } from "node:crypto";

/** Draws that depend on a seed alone. */
export type Dice = {
  /** A whole number, with both ends included. */
  between(least: number, most: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  shuffle<Item>(items: readonly Item[]): Item[];
};

export function createDice(seed: string): Dice {
  let drawn = 0;
  return diceOf(() => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32);
}

/** @param draw Gives a number from 0 up to 1. */
export function diceOf(draw: () => number): Dice {
  const between: Dice["between"] = (least, most) => least + Math.floor(draw() * (most - least + 1));
  return {
    between,
    chance: (probability) => draw() < probability,
    pick: (items) => items[between(0, items.length - 1)] as (typeof items)[number],
    shuffle: (items) =>
      items
        .map((item) => ({ item, order: draw() }))
        .sort((a, b) => a.order - b.order)
        .map(({ item }) => item),
  };
}
