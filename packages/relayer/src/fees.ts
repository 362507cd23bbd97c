import type { Connection } from "@quorate/sdk";
import { formatGwei } from "viem";

export type Fees = { maxFeePerGas: bigint; maxPriorityFeePerGas: bigint };

/** What gas costs now, in wei. */
export type Market = { baseFee: bigint; tip: bigint };

export async function getMarket({ client }: Connection): Promise<Market> {
  const [block, tip] = await Promise.all([
    client.getBlock(),
    client.request({ method: "eth_maxPriorityFeePerGas" }),
  ]);
  return { baseFee: block.baseFeePerGas ?? 0n, tip: BigInt(tip) };
}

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

export function describeCeiling(ceiling: bigint): string {
  return `Gas costs more than the fee ceiling of ${formatGwei(ceiling)} gwei. Raise it, or wait for fees to fall.`;
}

/** Adds one `part`, rounded up, so that a fee of zero rises too. */
function raise(fee: bigint, part: bigint): bigint {
  return fee + fee / part + 1n;
}

const min = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const max = (a: bigint, b: bigint): bigint => (a > b ? a : b);
