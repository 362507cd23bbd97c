import type { Logger } from "@quorate/host";
import type { Connection } from "@quorate/sdk";
import type { BlockWatcher, Market } from "@quorate/sdk/internal";
import { type Address, formatGwei } from "viem";
import type { RelayLimits } from "./limits.ts";
import type { Broadcaster } from "./pending/broadcaster.ts";
import type { Journal } from "./pending/journal.ts";
import type { RevertCounts } from "./submit/reverts.ts";
import type { Spending } from "./submit/spending.ts";
import type { Validate } from "./submit/validate.ts";

/** What the steps that spend gas work with. */
export type Context = {
  connection: Connection;
  blocks: BlockWatcher;
  /** The account that pays. */
  address: Address;
  limits: RelayLimits;
  journal: Journal;
  broadcaster: Broadcaster;
  spending: Spending;
  reverts: RevertCounts;
  validate: Validate;
  log: Logger;
  /** Tells the operator why work is held up, without repeating itself. */
  sayWaiting(reason: string): void;
};

const REMIND_MS = 60_000;

export function createWaitingNotice(log: Logger): Context["sayWaiting"] {
  const said = new Map<string, number>();
  return (reason) => {
    const now = performance.now();
    for (const [old, at] of said) if (now - at > REMIND_MS) said.delete(old);
    if (said.has(reason)) return;
    said.set(reason, now);
    log.warn({ reason }, "relayer is waiting");
  };
}

export function describeUnfunded(address: Address): string {
  return `The relayer cannot pay for gas. Send funds to ${address}.`;
}

export async function getMarket({ connection, blocks }: Context): Promise<Market> {
  const [{ baseFee }, tip] = await Promise.all([
    blocks.refresh(),
    connection.client.request({ method: "eth_maxPriorityFeePerGas" }),
  ]);
  return { baseFee, tip: BigInt(tip) };
}

export function describeCeiling(ceiling: bigint): string {
  return `Gas costs more than the fee ceiling of ${formatGwei(ceiling)} gwei. Raise relayer.feeCeilingGwei, or wait for fees to fall.`;
}
