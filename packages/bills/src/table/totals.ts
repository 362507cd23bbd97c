import { formatUnits } from "viem";
import { readNumber } from "../number.ts";
import { quote } from "./cell.ts";
import { NO_PAYEE, type TablePayment, type Total } from "./row.ts";

/** More decimals than any amount is read with. */
const SCALE = 30;

/** What a spreadsheet would make of the column, whatever its assets. */
function add(payments: readonly TablePayment[]): string {
  const scaled = payments.map(
    ({ amount, asset }) => (amount * 10n ** BigInt(SCALE)) / 10n ** BigInt(asset.decimals),
  );
  return formatUnits(
    scaled.reduce((sum, amount) => sum + amount, 0n),
    SCALE,
  );
}

/** A spreadsheet adds in binary fractions, which are good to 15 digits. */
const isSame = (a: string, b: string): boolean => Number(a).toPrecision(15) === Number(b).toPrecision(15);

/** Why a total is wrong, if it is. It may cover the whole table, the rows above it, or those since the total at `after`. */
export function faultOfTotal(
  { row, sum, asset, isLabelled }: Total,
  all: readonly TablePayment[],
  after: number,
): string | undefined {
  const payments = all.filter((it) => !asset || it.asset.address === asset.address);
  const above = payments.filter((it) => it.row < row);
  const readings = ([".", ","] as const).flatMap((mark) => readNumber(sum.digits, sum.mark ?? mark) ?? []);
  const isRight = [payments, above, above.filter((it) => it.row > after)].some(
    (covered) => (isLabelled || covered.length > 1) && readings.some((it) => isSame(it, add(covered))),
  );
  if (isRight) return undefined;
  if (!isLabelled) return NO_PAYEE;
  return `The total is ${quote(sum.digits)}, and the rows add up to ${add(above.length > 0 ? above : payments)}. Find the row that is missing or wrong.`;
}
