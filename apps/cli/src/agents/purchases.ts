import { resolveAsset, resolveSum } from "@quorate/forms/asset";
import type { Home } from "@quorate/home/open";
import { ETH, invalidInput, type Seller } from "@quorate/protocol";
import type { AgentFile } from "./file.ts";

/** A file's `purchases`, as its definition takes them. */
export async function resolveSellers(
  home: Home,
  { fields, source }: AgentFile,
): Promise<Seller[] | undefined> {
  const { purchases = [], tools, policy } = fields;
  if (purchases.length === 0) return undefined;
  if (tools && !tools.includes("decision"))
    throw source.errorAt(["purchases"], 'A purchase is a decision. Add "decision" to "tools".');
  const budgeted = await Promise.all((policy?.budgets ?? []).map(({ asset }) => resolveAsset(home, asset)));

  const sellers: Seller[] = [];
  for (const [index, { host, maxPrice }] of purchases.entries()) {
    await source.at(["purchases", index, "maxPrice"], async () => {
      const { asset, amount } = await resolveSum(home, maxPrice);
      if (asset.address === ETH)
        throw invalidInput("x402 pays only tokens with EIP-3009. Name one, such as USDC.");
      if (!budgeted.some(({ address }) => address === asset.address))
        throw invalidInput(`A purchase is charged to a budget. Give ${asset.symbol} one under "policy".`);
      sellers.push({ host, asset: asset.address, maxPrice: amount });
    });
  }
  return sellers;
}
