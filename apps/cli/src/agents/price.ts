import { resolveSum } from "@quorate/forms/asset";
import type { Home } from "@quorate/home/open";
import type { Definition, Price } from "@quorate/protocol";
import { getTokenDomain } from "../selling/token.ts";
import type { AgentFile } from "./file.ts";

export async function resolvePrice(home: Home, { fields, source }: AgentFile): Promise<Price | undefined> {
  const { price, role } = fields;
  if (price === undefined) return undefined;
  if (role === "clone")
    throw source.errorAt(["price"], "A clone sells nothing. Remove it, or change the role.");
  return source.at(["price"], async () => {
    const { asset, amount } = await resolveSum(home, price);
    await getTokenDomain(home.connection, asset.address);
    return { asset: asset.address, amount };
  });
}

export function warningsOfPrice({ price, askers }: Definition): string[] {
  if (!price || askers !== "anyone") return [];
  return ['Anyone with a key may ask this agent through its committee, and pay no price. List its "askers".'];
}
