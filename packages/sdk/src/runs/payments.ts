// A run, as the payments that it is made of.
import {
  type Action,
  type BilledPayment,
  billOfLine,
  type Header,
  hashDecisionKey,
  type LineName,
  type Proposal,
  type Request,
  transferOf,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import type { Deployed } from "../chain/contracts.ts";
import { runOf } from "../chain/runs.ts";

/** A record's names for its lines. They outlast any grant. */
export function lineNamesOf({
  header,
  request,
}: {
  header: Header;
  request?: Request | undefined;
}): LineName[] {
  return request?.proposal?.lines ?? header.bill?.lines ?? [];
}

/**
 * What the rule on repeats compares: each line of a run, in order, or else the action whole. A line gets a name only
 * if its key is that name's hash, and one with no name is distinct from nothing.
 */
export function paymentsOf(
  connection: Deployed,
  action: Action,
  whole: Omit<BilledPayment, "transfer">,
  names: readonly LineName[],
): BilledPayment[] {
  const run = runOf(connection, action);
  if (!run) return [{ ...whole, transfer: transferOf(action) }];
  const byHashIn = (scope?: Address): Map<Hash, LineName> =>
    new Map(names.map((name) => [hashDecisionKey(name.key, scope), name]));
  // Hashing is most of the cost of reading a long past, and few agents give each proposer keys of their own.
  const shared = byHashIn();
  const own = run.lines.every(({ key }) => shared.has(key)) ? undefined : byHashIn(whole.proposer);
  return run.lines.map(({ key, ...transfer }) => {
    const name = shared.get(key) ?? own?.get(key);
    return { ...whole, transfer, keyHash: key, bill: name ? billOfLine(name, transfer.payee) : {} };
  });
}

/** Why a proposal's names are not those of its lines. `scope` is its proposer, where each has keys of their own. */
export function whyMisnamed(
  connection: Deployed,
  { action, lines: names }: Proposal,
  scope: Address | undefined,
): string | undefined {
  const lines = runOf(connection, action)?.lines;
  if (!lines)
    return names && "The proposal names lines, and its action is no run. Propose it with `proposeRun`.";
  const fits =
    lines.length === names?.length &&
    names.every(({ key }, index) => hashDecisionKey(key, scope) === lines[index]?.key);
  // With no names, a stranger could use up someone else's keys.
  if (fits || !(names || scope)) return undefined;
  return scope
    ? "Anyone may propose to this agent, so each line's key must be its proposer's own. Use `proposeRun` with `ownKeys`."
    : "The keys of the run's lines are not those that its proposal names. Propose it with `proposeRun`.";
}
