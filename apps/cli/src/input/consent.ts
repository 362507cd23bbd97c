// Makes sure that what is signed is what its signer saw.
import type { OpenAgent } from "@quorate/home/open";
import { quote } from "@quorate/home/parse/typed";
import { decisionIdOf, hashDecisionKey, invalidInput, QuorateError } from "@quorate/protocol";
import { type Decision, hasChanged } from "@quorate/sdk";
import { commandFor, describeDiscrepancy, getDecisionState, whyPaidTwice } from "@quorate/sdk/internal";
import type { Context } from "../commands/command.ts";
import { describeCase, type Shown } from "../output/decision.ts";
import type { Output } from "../output/terminal.ts";
import type { DecisionOptions } from "./decision.ts";

export type ConsentOptions = DecisionOptions & { attempt?: string; yes?: boolean };

const DID_NOT = { outcome: "did-not" } as const;

export function parseAttempt(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^[1-9]\d{0,8}$/.test(typed.trim())) return Number(typed);
  throw invalidInput(
    `${quote(typed)} is not an attempt. Give the number that quorate decision show prints, such as 1.`,
  );
}

/** Refuses any attempt but the one that was named. */
export function requireAttempt(shown: Shown & { key: string }, named: number | undefined): void {
  const { key, attempt, status, terms } = shown;
  if (named === undefined || named === attempt) return;
  throw new QuorateError(
    "conflict",
    `Decision ${JSON.stringify(key)} is at attempt ${attempt}, not ${named}, so nothing was signed. That attempt is ${status}: ${terms.summary}. Look at it with quorate decision show.`,
    DID_NOT,
  );
}

/** Asks, if a person is there. Anything but yes ends the command. */
export async function requireYes(output: Output, question: string): Promise<void> {
  if (!output.ask || (await output.ask(question))) return;
  throw new QuorateError("refused", "You did not answer yes, so nothing was signed or sent.", DID_NOT);
}

/**
 * Shows the terms before a signature, and asks on a terminal. With nobody to ask, it refuses whatever the caller
 * may have seen otherwise.
 */
export async function requireConsent(
  { output, unsigned }: Context,
  opened: OpenAgent,
  shown: Shown & { key: string },
  { verb, options }: { verb: "confirm" | "retry" | "approve"; options: ConsentOptions },
): Promise<void> {
  const { key, attempt, terms, discrepancy } = shown;
  const twice = verb !== "retry" && (await whyPaidTwice(opened.connection, shown));
  if (twice) throw new QuorateError("already_decided", `Nothing was signed. ${twice}`, DID_NOT);
  const isChanged = await hasChanged(opened.connection, shown);
  const change = `Decision ${JSON.stringify(key)} is at attempt ${attempt}, whose terms may not be those of an earlier one.`;
  if (output.ask && !options.yes) {
    const lines = [...(unsigned ? [] : describeCase(shown)), ...(isChanged ? [`Caution: ${change}`] : [])];
    for (const line of lines) output.progress(line);
    // The other wallet does the asking.
    if (unsigned) return;
    const despite = discrepancy ? ", though its record disagrees" : "";
    return requireYes(
      output,
      `${terms.summary}. ${verb === "retry" ? "Propose it again" : "Sign it"}${despite}?`,
    );
  }

  const refuse = (cause: string, fix: string): QuorateError =>
    new QuorateError(
      "conflict",
      `${cause} Nothing was signed. Its terms are: ${terms.summary}. ${fix}`,
      DID_NOT,
    );
  const command = commandFor(verb, shown);
  if (isChanged && options.attempt === undefined) throw refuse(change, `If that is right: ${command}`);
  if (options.yes) return;
  const regardless = `To go on regardless: ${command} --yes`;
  if (discrepancy) throw refuse(describeDiscrepancy(discrepancy), regardless);
  const isNamed = options.proposer !== undefined || options.key === shown.decisionId;
  if (!isNamed && (await hasTwin(opened, shown))) {
    const cause = `The key ${JSON.stringify(key)} names both a shared decision and your own, which --proposer picks. This is the shared one.`;
    throw refuse(cause, regardless);
  }
}

/** A shared key hides the caller's own, so a decision that landed later could stand in for the one that they saw. */
async function hasTwin(
  { connection, nodes }: OpenAgent,
  decision: Decision & { key: string },
): Promise<boolean> {
  const own = decisionIdOf(decision.agentId, hashDecisionKey(decision.key, nodes.signer.address));
  return own !== decision.decisionId && (await getDecisionState(connection, own)) !== undefined;
}
