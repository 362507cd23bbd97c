import type { Logger } from "@quorate/host";
import type { Connection } from "@quorate/sdk";
import type { BlockWatcher } from "@quorate/sdk/internal";
import type { Address } from "viem";
import type { Journal } from "./journal.ts";
import type { RelayLimits } from "./limits.ts";
import type { Outbox } from "./outbox.ts";
import type { Spending } from "./spending.ts";
import type { Strikes } from "./strikes.ts";
import type { Vet } from "./vet.ts";

/** What the steps that spend gas work with. */
export type Context = {
  connection: Connection;
  blocks: BlockWatcher;
  /** The account that pays. */
  address: Address;
  limits: RelayLimits;
  journal: Journal;
  outbox: Outbox;
  spending: Spending;
  strikes: Strikes;
  vet: Vet;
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
