// One key's payments may take several decisions, which are its parts.
import type { Hash } from "viem";
import type { Decision } from "../chain/decisions.ts";

/** The run's key, if `key` could be that of a later part. */
export const wholeKeyOf = (key: string): string | undefined => /^(.+)#(?:[2-9]|[1-9]\d+)$/s.exec(key)?.[1];

export const partKeyOf = (key: string, number: number): string => (number === 1 ? key : `${key}#${number}`);

/** The decisions under a run's key, and under that and `#2`, `#3` and so on. */
export function partsOf(
  key: string,
  idOf: (key: string) => Hash,
  decisions: readonly Decision[],
): Decision[] {
  const byId = new Map(decisions.map((decision) => [decision.decisionId, decision]));
  const parts: Decision[] = [];
  for (let number = 1; ; number++) {
    const part = byId.get(idOf(partKeyOf(key, number)));
    if (!part) return parts;
    parts.push(part);
  }
}
