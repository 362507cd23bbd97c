// What an approver should look at twice. It is advice: the policy and the committee decide what waits.
import { type Action, type Payment, paymentOf } from "@quorate/protocol";
import { type Connection, type Decision, runOf } from "@quorate/sdk";
import type { Outline } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";

export type Unusual = {
  /** Those that no decision of the agent has paid. */
  newPayees: Address[];
  /** The payees whose bill gives another address than the address book. */
  changedWallets: { known: Address; named: Address }[];
  /** The decisions that it may repeat. */
  repeats: Outline[];
};

const MOST_REPEATS = 3;

// A flag is a sentence, and is all that an approver who is no reader gets. Names in it are in quotation marks.
const REPEAT = /^[^"]* may repeat decision (0x[\da-f]{64})/;
const CHANGED =
  /^[^"]* gives the address (0x[\da-fA-F]{40}), where the address book has that payee at (0x[\da-fA-F]{40})/;

export function findUnusual(
  connection: Pick<Connection, "deployment">,
  decision: Pick<Decision, "decisionId" | "action" | "hold">,
  known: { outlines: readonly Outline[]; open: readonly Decision[]; flags: readonly string[] | undefined },
): Unusual {
  const { outlines, open, flags } = known;
  const paymentsIn = (action: Action | undefined): Payment[] =>
    (action ? (runOf(connection, action)?.lines ?? [paymentOf(action)]) : []).flatMap((it) =>
      it ? { payee: it.payee, asset: it.asset, amount: it.amount } : [],
    );
  const termsOf = ({ payee, asset, amount }: Payment): string => `${payee} ${asset} ${amount}`;
  const own = paymentsIn(decision.action);
  const ownTerms = new Set(own.map(termsOf));
  const isAlike = (action: Action | undefined): boolean =>
    paymentsIn(action).some((it) => ownTerms.has(termsOf(it)));

  const others = outlines.filter(({ decisionId }) => decisionId !== decision.decisionId);
  const paid = new Set(others.flatMap(({ executed }) => paymentsIn(executed).map(({ payee }) => payee)));
  const named = new Set(flags?.map((flag) => REPEAT.exec(flag)?.[1] as Hash | undefined));
  // A monthly bill is like last month's, so without the flags only one that the committee held is compared.
  const isBlind = decision.hold === "flagged" && !flags;
  const repeats = others.filter(
    ({ decisionId, executed }) =>
      named.has(decisionId) ||
      isAlike(open.find((it) => it.decisionId === decisionId)?.action) ||
      (isBlind && isAlike(executed)),
  );
  return {
    newPayees: [...new Set(own.map(({ payee }) => payee))].filter((payee) => !paid.has(payee)),
    changedWallets: (flags ?? []).flatMap((flag) => {
      const [, named, known] = CHANGED.exec(flag) ?? [];
      return named && known ? { known: known as Address, named: named as Address } : [];
    }),
    repeats: repeats.slice(0, MOST_REPEATS),
  };
}
