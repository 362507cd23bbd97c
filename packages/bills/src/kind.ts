import {
  CREDIT_NOTE,
  DO_NOT_PAY,
  fold,
  INVOICE,
  matcher,
  OFFER,
  RECORD,
  REMINDER,
  STAMP,
} from "./vocabulary.ts";

export type Unpayable = { kind: "reminder" | "credit-note" | "not-a-bill" | "unclear"; why: string };

const AS_TITLE = String.raw`(?:^|\t)(?:subject: (?:(?:re|fwd?): )*)?(?:(?:your|our|tax|ihre?|votre|su) )?`;

const isCreditNote = matcher(CREDIT_NOTE);
const isReminder = matcher(REMINDER);
const forbidsPayment = matcher(DO_NOT_PAY);
const isRecord = matcher(`${AS_TITLE}(?:${INVOICE} \\(?)?${RECORD}(?! of (?:goods|invoice))`);
const isStamped = matcher(
  String.raw`(?:(?:^|\t)[^\p{L}\p{N}\n]{0,5}|(?:status|statut|estado|stato|статус|状态) ?[:\t]\s{0,3}|\d [-–(] ?)${STAMP}[^\p{L}\p{N}\n:]{0,5}$`,
);
const firstTitle = new RegExp(`${AS_TITLE}(?:${INVOICE}|(${OFFER}))`, "mu");

/** What a document says that it is, if that is no bill to pay. */
export function otherKindOf(text: string): Unpayable | undefined {
  const folded = fold(text);
  // An invoice may set an earlier credit note against its total.
  if (isCreditNote(folded.replace(/^less\b.*/gm, "")))
    return { kind: "credit-note", why: "it is a credit note" };
  if (isReminder(folded)) return { kind: "reminder", why: "it is a reminder, and not the bill itself" };
  // "Already paid: 60 USDC" is a line of the sum, and "until it is paid in full" is a term of sale.
  if (
    forbidsPayment(
      folded.replace(
        /^[^\n.]{0,30}[:\t] ?-?\d[\d., ]*[a-z]{0,5}$|\b(?:until|once|when) [^\n.,]{0,60} paid\b/gm,
        "",
      ),
    ) ||
    isStamped(folded)
  )
    return { kind: "not-a-bill", why: "it says that it is paid, or is not to be paid" };
  if (isRecord(folded) || firstTitle.exec(folded)?.[1])
    return { kind: "not-a-bill", why: "it is a receipt, a quote, a statement or a draft" };
  return undefined;
}
