import { type Cell, quote, splitSum, textOf } from "./cell.ts";
import { type Columns, columnsOf, isTotalLabel } from "./columns.ts";
import { isRefusal, type Layout, type Lookups, readRow, type TablePayment, type Total } from "./row.ts";
import { faultOfTotal } from "./totals.ts";

/** `row` is missing where the fault is the whole table's. */
export type TableFault = { row?: number; message: string };

/** A table with any fault has no payments. `notes` say what was ignored, for a person to check. */
export type TableReading = { payments: TablePayment[]; notes: string[] } | { faults: TableFault[] };

export type TableOptions = Lookups & {
  /** The most payments that the table may have. */
  maxLines: number;
  /** The asset of rows that name none. */
  defaultAsset?: string | undefined;
};

type Row = { row: number; cells: readonly Cell[] };

/** How many rows of titles and remarks a table may have, besides its payments. */
const MAX_OTHER_ROWS = 200;
const MAX_COLUMNS = 200;

/**
 * The payments in a table as people keep it. Nothing in doubt is guessed. It reads nothing but its
 * arguments, so everyone with the same table and lookups gets the same payments.
 *
 * @example
 * const table = [["January"], ["Wallet", "Amount (USDC)"], ["nimbus", "1.250,50"], ["Total", "1.250,50"]];
 * await readPayments(table, { payee, asset, maxLines: 200 }); // { payments: [{ row: 3, amount: 1250500000n, … }], … }
 */
export async function readPayments(
  table: readonly (readonly Cell[])[],
  options: TableOptions,
): Promise<TableReading> {
  const { maxLines, defaultAsset } = options;
  const refuse = (message: string, row?: number): TableReading => ({
    faults: [{ ...(row && { row }), message }],
  });
  const tooLong = `The table has over ${maxLines} payments, which is the most in a run. Split it, and give each part its own key.`;
  const rows = table.flatMap((cells, index) => (cells.some(textOf) ? [{ row: index + 1, cells }] : []));
  if (rows.length > maxLines + MAX_OTHER_ROWS) return refuse(tooLong);
  if (rows.some(({ cells }) => cells.findLastIndex(textOf) >= MAX_COLUMNS))
    return refuse(`The table has over ${MAX_COLUMNS} columns. Delete those that are not needed.`);

  const lookups = { payee: once(options.payee), asset: once(options.asset) };
  const header = await findHeader(rows, lookups);
  if (!header)
    return refuse(
      'No row has headings for both the payee and the amount. Put "payee,amount,asset" above the payments.',
    );
  const { columns } = header;
  if (isRefusal(columns)) return refuse(columns.fault, header.row);

  const isHeader = (cells: readonly Cell[]): boolean =>
    columns.headings.every((it, index) => it === textOf(cells[index]));
  const body = rows.filter(({ row, cells }) => row > header.row && !isHeader(cells));
  const sums = body.flatMap(({ cells }) => {
    const [payee, sum] = [textOf(cells[columns.payees[0]]), splitSum(cells[columns.amount])];
    return payee && !isTotalLabel(payee) && !isRefusal(sum) ? [sum] : [];
  });
  if (sums.length > maxLines) return refuse(tooLong);

  const layout = { columns, sums, lookups, asset: defaultAsset };
  for (const { row, cells } of rows.filter((it) => it.row < header.row)) {
    if ("payment" in (await readRow(cells, row, layout)))
      return refuse(`It is a payment above the headings in row ${header.row}. Move it below them.`, row);
  }
  return readBody(body, layout);
}

function once<Value>(lookUp: (text: string) => Promise<Value>): (text: string) => Promise<Value> {
  const known = new Map<string, Promise<Value>>();
  return (text) => known.get(text) ?? (known.set(text, lookUp(text)).get(text) as Promise<Value>);
}

async function findHeader(
  rows: readonly Row[],
  lookups: Lookups,
): Promise<{ row: number; columns: Columns | { fault: string } } | undefined> {
  for (const { row, cells } of rows) {
    const columns = await columnsOf(cells, async (text) => !isRefusal(await lookups.asset(text)));
    if (columns) return { row, columns };
  }
  return undefined;
}

async function readBody(body: readonly Row[], layout: Layout): Promise<TableReading> {
  const payments: TablePayment[] = [];
  const totals: Total[] = [];
  const faults: TableFault[] = [];
  const { unread } = layout.columns;
  const notes = unread.length > 0 ? [`These columns were not read: ${unread.map(quote).join(", ")}.`] : [];
  for (const { row, cells } of body) {
    const reading = await readRow(cells, row, layout);
    const message = "payment" in reading && findTwin(reading.payment, payments);
    if (message) faults.push({ row, message });
    else if ("payment" in reading) payments.push(reading.payment);
    else if ("total" in reading) totals.push(reading.total);
    else if ("note" in reading)
      notes.push(`Row ${row} has no amount, and was not read: ${quote(reading.note)}.`);
    else faults.push({ row, message: reading.fault });
  }
  // With a row unread, no total would add up.
  if (faults.length > 0) return { faults };

  for (const [index, total] of totals.entries()) {
    const message = faultOfTotal(total, payments, totals[index - 1]?.row ?? 0);
    if (message) faults.push({ row: total.row, message });
    else notes.push(`Row ${total.row} is a total, and agrees with the rows.`);
  }
  if (faults.length > 0) return { faults };
  if (payments.length > 0) return { payments, notes };
  return { faults: [{ message: "The table has no payments. Put one in each row below the headings." }] };
}

/** References are the same if they differ only in case, spacing and punctuation. */
const plain = (reference = ""): string =>
  reference
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function findTwin({ payee, reference }: TablePayment, earlier: readonly TablePayment[]): string | undefined {
  const twin = earlier.find((it) => it.payee === payee && plain(it.reference) === plain(reference));
  if (!twin) return undefined;
  const shared = reference ? "the same payee and reference" : "the same payee, and neither has a reference";
  return `It and row ${twin.row} have ${shared}, so they share a key, which pays once. Make them one row, or give each its own reference.`;
}
