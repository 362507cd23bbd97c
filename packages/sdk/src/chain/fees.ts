import type { Broadcast } from "./broadcast.ts";

export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint };

/** What gas costs now, in wei. */
export type Market = { baseFee: bigint; tip: bigint };

/** Where doubling starts, since a tip may be nothing. */
const SMALLEST_TIP = 1_000_000n;

/** The first offer, with room for the base fee to double. There is none while gas costs over the ceiling. */
export function openingFees({ baseFee, tip }: Market, ceiling: bigint): Fees | undefined {
  if (baseFee + tip > ceiling) return undefined;
  return { maxFeePerGas: min(2n * baseFee + tip, ceiling), maxPriorityFeePerGas: tip };
}

/**
 * The offer that replaces `last`: an eighth more, or the market's price if that is higher. Nodes take a
 * replacement only if both fees rise by a tenth, so there is none once that would pass the ceiling.
 */
export function bumpedFees(last: Fees, { baseFee, tip }: Market, ceiling: bigint): Fees | undefined {
  const maxFeePerGas = min(max(raise(last.maxFeePerGas, 8n), 2n * baseFee + tip), ceiling);
  if (maxFeePerGas < raise(last.maxFeePerGas, 10n)) return undefined;
  const maxPriorityFeePerGas = min(max(raise(last.maxPriorityFeePerGas, 8n), tip), maxFeePerGas);
  return { maxFeePerGas, maxPriorityFeePerGas };
}

/**
 * The market as a refusal shows it. A pool may want more than its RPC suggests, so whichever fee was refused is
 * taken to have doubled, unless the refusal names the tip that it needs, as geth's does.
 */
export function marketAfter({ status, words }: Broadcast, refused: Fees, { baseFee, tip }: Market): Market {
  if (status === "below-base-fee") return { baseFee: max(baseFee, refused.maxFeePerGas), tip };
  if (status !== "underpriced") return { baseFee, tip };
  const needed = /minimum needed:? (\d+)/.exec(words)?.[1];
  const doubled = max(2n * refused.maxPriorityFeePerGas, SMALLEST_TIP);
  return { baseFee, tip: max(tip, needed ? BigInt(needed) : doubled) };
}

/** Adds one `part`, rounded up, so that a fee of zero rises too. */
function raise(fee: bigint, part: bigint): bigint {
  return fee + fee / part + 1n;
}

export const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
