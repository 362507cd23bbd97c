// All that `next` is told of the world, and what must be read to tell it.

import {
  type Certificate,
  type Check,
  grantsOf,
  type InteractionRecord,
  type Settings,
} from "@quorate/protocol";
import type { ChainRequest } from "@quorate/sdk";
import type { View as AgentView, Members, Refusal } from "@quorate/validation";
import type { Address, Hash } from "viem";
import { candidatesIn, type Pending, type Round, type State } from "./state.ts";

export type View = AgentView & {
  self: Address;
  settings: Settings;
  members: Pick<Members, "committee" | "down">;
  /** The time that the next block is likely to carry, in seconds. */
  time: number;
  /** The executors that are pulling jobs. */
  present: { has(executor: Address): boolean };
  /** The agent's certificates that this member offers to relayers, and since when. */
  certificates: readonly { certificate: Certificate; at: number }[];
  /** By request: the results of `readsFor`. */
  readings: ReadonlyMap<Hash, Reading>;
};

/** Where a request stands on chain: its interaction, the ledger's entry if it was made there, and what forbids it. */
export type Facts = {
  answer?: { record?: InteractionRecord | undefined } | undefined;
  made?: ChainRequest | undefined;
  refusal?: Refusal | undefined;
};

export type Read = { pending: Pending; needsFacts: boolean; rounds: Round[]; grantIds: number[] };
export type Reading = {
  facts?: Facts | undefined;
  jobs: ReadonlyMap<Hash, Check>;
  endedGrants: readonly number[];
};

/** How soon what could not be read is tried again. */
export const RETRY_READ_MS = 100;

/** Views with one key give the same readings. */
export function keyOf(view: AgentView): string {
  return `${view.latest.hash} ${view.status === "ready" ? view.missing : view.status}`;
}

/** Whether a certificate can still land. */
export function isLive(
  { epoch, parent, commit }: Certificate,
  view: AgentView,
  { requests }: State,
): boolean {
  if (epoch < view.agent.epoch || commit.validUntil < view.landed.timestamp) return false;
  const isReached = view.status === "ready" && parent.length <= view.history.length;
  if (isReached && parent.head !== view.history.head) return false;
  // A commit of refusals alone leaves the head where it was, so only its requests show that it has landed.
  const isPending = (id: bigint): boolean =>
    requests.values().some(({ request: { origin } }) => origin.kind === "chain" && BigInt(origin.id) === id);
  return commit.entries.length > 0 || commit.settlements.every(({ requestId }) => isPending(requestId));
}

/** Until when members wait for a certificate to land, and sign no rival. */
export function relayingUntil(state: State, view: View): number {
  const live = view.certificates.filter(({ certificate }) => isLive(certificate, view, state));
  return Math.max(...live.map(({ at }) => at)) + view.settings.relayMs;
}

/** What has to be read before `next`. Each request and job is read once in each view. */
export function readsFor(state: State, view: View, now: number): Read[] {
  const key = keyOf(view);
  const isRelaying = now < relayingUntil(state, view);
  const isOld = ({ checked }: Round): boolean =>
    checked?.view !== key || (checked.status === "unverifiable" && now >= checked.at + RETRY_READ_MS);

  return [...state.requests.values()].flatMap((pending) => {
    // Nothing is signed while a certificate is on its way, so what is ready to sign need not be read again yet.
    const canWait = isRelaying && view.status === "ready" && pending.chosenOn === view.history.head;
    const open = view.status === "ready" && !pending.refusal ? pending.rounds : [];
    const needsFacts = !canWait && pending.readIn !== key;
    const rounds = open.filter((round) => (canWait ? !round.checked : isOld(round)));
    const grantIds = canWait
      ? []
      : open.flatMap(candidatesIn).flatMap(({ candidate }) => grantsOf(candidate));
    return needsFacts || rounds.length + grantIds.length > 0 ? { pending, needsFacts, rounds, grantIds } : [];
  });
}
