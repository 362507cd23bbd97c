import type { Market } from "@quorate/sdk/internal";
import { formatGwei } from "viem";
import type { Context } from "./context.ts";

export async function getMarket({ connection, blocks }: Context): Promise<Market> {
  const [{ baseFee }, tip] = await Promise.all([
    blocks.refresh(),
    connection.client.request({ method: "eth_maxPriorityFeePerGas" }),
  ]);
  return { baseFee, tip: BigInt(tip) };
}

export function describeCeiling(ceiling: bigint): string {
  return `Gas costs more than the fee ceiling of ${formatGwei(ceiling)} gwei. Raise it, or wait for fees to fall.`;
}
