// Finds what each column holds, from its heading. One that is not known is never read.
import { AMOUNT, CURRENCY, fold, INVOICE, TOTAL } from "../vocabulary.ts";
import { isCurrency } from "./asset.ts";
import { type Cell, quote, type Refusal, textOf } from "./cell.ts";

export type Columns = {
  headings: string[];
  /** The column that says who is paid, then any others that name them. */
  payees: [number, ...number[]];
  amount: number;
  /** What the amount's heading says that it is in. */
  unit: string | undefined;
  assets: number[];
  reference: number | undefined;
  /** Set for Safe's CSV Airdrop format, whose empty token is the native coin and whose mark is a point. */
  airdrop: { type: number | undefined } | undefined;
  unread: string[];
};

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, "u");

const WHO =
  "payee|receiver|recipient|beneficiary|vendor|supplier|employee|contractor|contributor|(?:zahlungs)?empfanger|beneficiaire|destinataire|beneficiario|destinatario";
const WHERE = "(?:wallet ?)?(?:address|addr|adresse|direccion)|wallet|ens(?: name)?";

/** In order of precedence: a column of addresses outranks one of names. */
const PAYEES = [
  whole(`(?:(?:${WHO}|to|eth|ethereum|evm|payment|payout|destination)(?: s)? ?)?(?:${WHERE})(?: or ens)?`),
  whole("payee|receiver|recipient|(?:pay |send )?to|destination"),
  whole(`(?:${WHO})(?: name)?|(?:full )?name|nom|nombre`),
  whole("account"),
];
const ASSET = whole(`(?:${CURRENCY}|coin)(?: ?(?:address|contract|symbol))?|symbol|ccy`);
const REFERENCE = whole(
  `(?:payment )?(?:${INVOICE}|ref|reference|referenz|referencia)(?: ?(?:no|nr|num|number|nummer|id|ref|reference))?`,
);
const AMOUNT_WORDS = new RegExp(
  String.raw`${AMOUNT}|${TOTAL}|\b(?:amt|value|payout|salary|net|netto|pay)\b`,
  "gu",
);
const FILLERS = /\b(?:in|en|to|due|payment|token)\b/g;

/** Lower-case words, with no punctuation. */
function wordsOf(heading: string): string {
  return fold(heading)
    .replace(/[^\p{L}\p{N}\p{Sc}.]+|\.(?!\p{L})/gu, " ")
    .trim();
}

/** Whether a heading is an amount's, and the unit that it names: `Amount`, `Net pay (USDC)` or `USDC`. */
async function amountIn(
  words: string,
  isAsset: (text: string) => Promise<boolean>,
): Promise<{ unit?: string } | undefined> {
  if (words.startsWith("balance")) return undefined;
  const rest = words.replace(AMOUNT_WORDS, " ");
  const unit = rest.replace(FILLERS, " ").trim();
  if (!unit) return rest === words ? undefined : {};
  return !unit.includes(" ") && (isCurrency(unit) || (await isAsset(unit))) ? { unit } : undefined;
}

/** The columns, if this row is the one with the headings. */
export async function columnsOf(
  cells: readonly Cell[],
  isAsset: (text: string) => Promise<boolean>,
): Promise<Columns | Refusal | undefined> {
  const headings = cells.map(textOf);
  const words = headings.map(wordsOf);
  const find = (pattern: RegExp): number[] => words.flatMap((it, index) => (pattern.test(it) ? [index] : []));
  const byRank = PAYEES.map(find).filter((found) => found.length > 0);
  const [payee, ...names] = new Set(byRank.flat());
  if (payee === undefined) return undefined;

  const [assets, references] = [find(ASSET), find(REFERENCE)];
  const known = [payee, ...names, ...assets, ...references];
  const amounts: { index: number; unit?: string }[] = [];
  for (const [index, it] of words.entries()) {
    const found = !known.includes(index) && (await amountIn(it, isAsset));
    if (found) amounts.push({ index, ...found });
  }
  const [amount] = amounts;
  if (!amount) return undefined;

  const rivals = { payee: byRank[0] ?? [], amount: amounts.map(({ index }) => index), reference: references };
  for (const [field, indexes] of Object.entries(rivals)) {
    if (indexes.length < 2) continue;
    const both = indexes.slice(0, 2).map((index) => quote(headings[index] ?? ""));
    return { fault: `The columns ${both.join(" and ")} could each be the ${field}. Rename or delete one.` };
  }
  const [type] = find(/^token type$/);
  const isAirdrop = words.includes("token address") && words.includes("receiver");
  const read = [...known, amount.index, isAirdrop && type];
  return {
    headings,
    payees: [payee, ...names],
    amount: amount.index,
    unit: amount.unit,
    assets,
    reference: references[0],
    airdrop: isAirdrop ? { type } : undefined,
    unread: headings.filter((heading, index) => heading && !read.includes(index)),
  };
}

const TOTAL_LABEL = new RegExp(
  `^(?:(?:grand|net|sub|batch) ?)?(?:${TOTAL}|subtotal|totals|sum|zwischensumme|sous total)(?: .*)?$`,
  "u",
);

export function isTotalLabel(text: string): boolean {
  return TOTAL_LABEL.test(wordsOf(text));
}
