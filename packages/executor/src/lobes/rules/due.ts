// "Pay what is due": reads a source's open messages, and pays in one run the bills whose day has come.
import { type Payable, readBill } from "@quorate/bills";
import { type AddressBook, foldId, includes, MAX_RUN_LINES, type Rules, spellingIn } from "@quorate/protocol";
import { MAX_INPUT_LENGTH } from "@quorate/tools";
import { type Address, parseUnits } from "viem";
import type { Holding } from "../../situation/read.ts";
import type { Turn } from "../lobe.ts";
import { symbolsOf } from "./balances.ts";
import { rulesAtPin } from "./decide.ts";
import { type OpenMessage, readOpen, sourceOfBills } from "./open-messages.ts";
import { has, lacking, POLITELY, readerOf } from "./sources.ts";

const BILLS = "(?:all )?(?:the |our |my )?(?:open |new )?(?:bills|invoices)";
const IN_SOURCE = String.raw`(?: (?:in|from) (?:the )?([a-z\d][a-z\d-]{0,62})(?:/| folder)?)?`;
/** The whole request must be the order, so that no "unless" is passed over. */
const ORDER = new RegExp(
  String.raw`${POLITELY}pay (?:(?:what|whatever|everything(?: that)?|all that)(?: is|['’]s) due|${BILLS} (?:that are )?due|(?:all )?(?:the )?due (?:bills|invoices))(?: today| now)?${IN_SOURCE}(?: (?:within|in the next) (\d{1,3}) days?)?(?:,? please)?[.!?]?$`,
  "i",
);
const ATTEMPT = new RegExp(String.raw`${POLITELY}pay\b[^/\d]{0,40}\bdue\b`, "i");

const DAY_SECONDS = 86_400;
const MAX_NAMED = 40;

export type Line = { to: Address; amount: string; asset: string; cites: string; reference?: string };

/** All that decides whether a message is paid. `until` is the last day that counts as due. */
export type Terms = {
  until: string;
  symbols: readonly string[];
  holdings: readonly Holding[];
  rules: Rules | undefined;
  book: AddressBook | undefined;
  /** The tables of standing orders, which have their own triggers. */
  tables: readonly string[];
};

/** `why` completes "It is left, because …". */
type Left = { id: string; why: string };

/** Carries out "pay what is due [in SOURCE] [within N days]", or gives `undefined` for a request of another kind. */
export async function obeyDueOrder(turn: Turn): Promise<string | undefined> {
  const { text, origin } = turn.request;
  if (origin.kind === "reply" || !ATTEMPT.test(text)) return undefined;
  const order = ORDER.exec(text.replace(/\s+/g, " ").trim());
  if (!order)
    return 'I weigh no conditions. Write "pay what is due", or add "in SOURCE" and "within N days".';
  if (!has(turn, "propose")) return lacking("decision");
  if (!has(turn, "read_source") && !(has(turn, "list_messages") && readerOf(turn)))
    return lacking("read_source");

  const [, named, days = "0"] = order;
  const source = named ?? (await sourceOfBills(turn));
  if (typeof source !== "string") return source.why;
  const open = await readOpen(turn, source);
  if ("why" in open) return open.why;

  const { lines, left } = sortOut(open.messages, await termsOf(turn, Number(days)));
  const { held = 0, paid = 0 } = open.counts ?? {};
  return [
    ...(lines.length > 0 ? await propose(turn, lines) : [`Nothing in ${source} is to be paid now.`]),
    ...listOf(
      "I leave:",
      left.map(({ id, why }) => `${JSON.stringify(id)}, because ${why}.`),
    ),
    ...open.notes,
    ...(held + paid > 0 ? [`Of its other messages, ${paid} paid and ${held} held.`] : []),
  ].join("\n");
}

async function termsOf(turn: Turn, days: number): Promise<Terms> {
  const { request, definition } = turn;
  const situation = await turn.readSituation?.();
  if (!situation) throw new Error("A turn with no situation has no date.");
  const on = request.origin.kind === "trigger" ? request.origin.trigger.on : undefined;
  const timeZone = on?.kind === "schedule" ? on.timezone : "UTC";
  return {
    // Sweden writes its dates as ISO 8601 does.
    until: new Date((situation.time + days * DAY_SECONDS) * 1_000).toLocaleDateString("sv", { timeZone }),
    symbols: await symbolsOf(turn),
    holdings: situation.holdings,
    rules: await rulesAtPin(turn),
    book: await turn.readAddressBook?.(),
    tables: (definition.triggers ?? []).flatMap(({ pay }) => (pay ? foldId(pay.table) : [])),
  };
}

/** The lines to propose, the longest due first, and why each other message is left. */
export function sortOut(messages: readonly OpenMessage[], terms: Terms): { lines: Line[]; left: Left[] } {
  const left: Left[] = [];
  const due: { line: Line; day: string }[] = [];
  for (const [index, message] of messages.entries()) {
    const original = messages.slice(0, index).find(({ text }) => text === message.text);
    const found = lineOf(message, terms);
    if ("why" in found) left.push({ id: message.id, ...found });
    else if (original) left.push({ id: message.id, why: `it is a copy of ${JSON.stringify(original.id)}` });
    else due.push(found);
  }

  const payments: Line[] = [];
  for (const { line } of due.sort((a, b) => a.day.localeCompare(b.day))) {
    const fits = JSON.stringify({ payments: [...payments, line] }).length <= MAX_INPUT_LENGTH;
    if (fits && payments.length < MAX_RUN_LINES) payments.push(line);
    else left.push({ id: line.cites, why: "this run is full, and the next will take it" });
  }
  return { lines: payments, left };
}

function lineOf(
  { id, text, status }: OpenMessage,
  terms: Terms,
): { line: Line; day: string } | { why: string } {
  if (text === undefined) return { why: "it is too long, damaged, locked or has no text" };
  if (terms.tables.includes(foldId(id))) return { why: "it is a standing order's table" };
  if (status === "cancelled")
    return { why: "its payment was cancelled, and only `quorate decision retry` proposes it again" };
  const bill = readBill(text, terms.symbols);
  if (bill.kind !== "payable") return { why: bill.why };
  const { amount, asset, reference, due = "", dueUnclear } = bill;
  if (dueUnclear) return { why: `${dueUnclear}. To pay it now, write "pay" and its ID` };
  if (due > terms.until) return { why: `it may not be due until ${due}` };
  // One line that breaks the rules would have the whole run rejected.
  const to = payeeOf(bill, text, terms);
  if (!to) return { why: `${bill.payee} is not one of the rules' payees` };
  const why = whyNotAllowed(bill, terms);
  return why
    ? { why }
    : { line: { to, amount, asset, cites: id, ...(reference && { reference }) }, day: due };
}

/**
 * A known payee's bill that gives a new address waits for the approver, who is shown both. It is drafted to the
 * new one if the rules allow that, and otherwise to the known one.
 */
function payeeOf({ payee }: Payable, text: string, { rules, book }: Terms): Address | undefined {
  const named =
    book?.entries.filter(({ name }) => spellingIn(text, name)).map(({ address }) => address) ?? [];
  return [payee, ...(named.length === 1 ? named : [])].find((it) => includes(rules?.payees ?? "anyone", it));
}

function whyNotAllowed({ amount, asset: symbol }: Payable, { rules, holdings }: Terms): string | undefined {
  const { asset, decimals = 0 } = holdings.find((it) => it.symbol === symbol) ?? {};
  const limits = rules?.limits.filter((it) => it.asset === asset) ?? [];
  if (limits.length === 0) return `the rules set no limit for ${symbol}`;
  if ((amount.split(".")[1] ?? "").length > decimals) return `${symbol} has only ${decimals} decimals`;
  const isAbove = limits.some((limit) => parseUnits(amount, decimals) > limit.amount);
  return isAbove ? `${amount} ${symbol} is above the rules' limit` : undefined;
}

async function propose({ call }: Turn, payments: readonly Line[]): Promise<string[]> {
  const proposed = await call("propose", { payments });
  const due = payments.map(
    ({ cites, amount, asset, to }) => `${JSON.stringify(cites)}: ${amount} ${asset} to ${to}`,
  );
  return [
    ...listOf("Due:", due),
    proposed.ok ? String(Object(proposed.output).note) : `I propose nothing: ${proposed.message}`,
  ];
}

function listOf(title: string, items: readonly string[]): string[] {
  const rest = items.length > MAX_NAMED ? [`(And ${items.length - MAX_NAMED} more.)`] : [];
  return items.length > 0 ? [title, ...items.slice(0, MAX_NAMED).map((it) => `- ${it}`), ...rest] : [];
}
