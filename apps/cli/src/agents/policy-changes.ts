// A file sets the policy whole, and does not learn of what was changed in the console or from another copy.
import { assetAt, formatSum } from "@quorate/forms/asset";
import { paths, readHomeJson, writePrivateJson } from "@quorate/home/files";
import type { Home } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import { type AddressBook, type Agent, payeeNameOf, sameJson, schema, stringify } from "@quorate/protocol";
import type { Policy } from "@quorate/sdk";
import { describePeriod } from "@quorate/sdk/internal";
import { type Hash, keccak256, stringToBytes } from "viem";
import { z } from "zod";
import type { Context } from "../commands/command.ts";
import { requireYes } from "../input/consent.ts";
import { findAddressBook } from "../input/payee.ts";
import { noPolicy } from "./policy.ts";
import type { AgentSpec } from "./spec.ts";

export type PolicyChange = { agent: Agent; current: Policy; spec: AgentSpec };

const Applied = z.object({ version: z.literal(1), policy: schema.hash });

const hashOf = (policy: Policy): Hash => {
  const { budgets, anyPayee, payees, calls, approver, addressBook } = policy;
  const limits = budgets.map((it) => [it.asset, it.perDecision, it.perPeriod, it.period]);
  const listed = calls.map((it) => [it.target, it.selector]);
  return keccak256(
    stringToBytes(stringify([limits, anyPayee, payees, listed, approver, addressBook ?? null])),
  );
};

/** Notes the policy that a file has set, so that a later change from elsewhere can be told from an edit of the file. */
export function noteApplied({ folder }: Home, agentId: number, policy: Policy): void {
  try {
    writePrivateJson(paths.policy(folder, `${agentId}`), { version: 1, policy: hashOf(policy) });
  } catch {
    // The policy is on chain, and the definition is still to be published.
  }
}

/** A policy as one sentence for each thing that it sets. `names` are for its payees. */
async function termsOf(
  home: Home,
  policy: Policy,
  { book, names }: { book: AddressBook | undefined; names: (AddressBook | undefined)[] },
): Promise<string[]> {
  const budgets = policy.budgets.map(async ({ asset, perDecision, perPeriod, period }) => {
    const unit = await assetAt(home, asset);
    return `Budget: ${formatSum(perPeriod, unit)} ${describePeriod(period)}, and ${formatSum(perDecision, unit)} at a time`;
  });
  const payees = policy.payees.map((payee) => {
    const name = names.map((it) => payeeNameOf(it, payee)).find(Boolean);
    return `Payee: ${name ? `${quote(name)}, ` : ""}${payee}`;
  });
  const unread = policy.addressBook ? [`Address book: ${policy.addressBook}, which could not be read`] : [];
  return [
    ...(await Promise.all(budgets)),
    ...(policy.anyPayee ? ["Payee: anyone"] : []),
    ...payees,
    ...policy.calls.map(({ target, selector }) => `Listed call: ${selector} of ${target}`),
    `Approver: ${policy.approver ? `agent ${policy.approver}` : "the owner"}`,
    ...(book?.entries.map(({ name, address }) => `Name: ${quote(name)} means ${address}`) ?? unread),
  ];
}

/** Lists what a file takes out of the policy and puts in. On a terminal it asks, if that undoes a change from elsewhere. */
export async function reviewPolicy(
  { output, unsigned }: Context,
  home: Home,
  { agent, current, spec }: PolicyChange,
  { yes = false }: { yes?: boolean | undefined },
): Promise<void> {
  if (sameJson(current, noPolicy)) return;
  const book = await findAddressBook(home, agent.agentId);
  const names = [book, spec.addressBook];
  const before = new Set(await termsOf(home, current, { book, names }));
  const after = new Set(await termsOf(home, spec.policy, { book: spec.addressBook, names }));
  const lines = [
    ...[...before.difference(after)].map((it) => `  Ends: ${it}`),
    ...[...after.difference(before)].map((it) => `  Sets: ${it}`),
  ];
  if (lines.length === 0) return;

  const applied = readHomeJson(paths.policy(home.folder, `${agent.agentId}`), Applied);
  const hasDrifted = applied !== undefined && applied.policy !== hashOf(current);
  output.progress(
    hasDrifted
      ? `The policy of ${agent.name} was changed elsewhere, such as in the console. This undoes each change that the file lacks:`
      : `This changes the policy of ${agent.name}:`,
  );
  for (const line of lines) output.progress(line);
  if (hasDrifted && !yes && !unsigned) await requireYes(output, "Replace it with the file's?");
}
