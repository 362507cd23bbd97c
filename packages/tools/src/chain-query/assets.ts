import { ETH, schema } from "@quorate/protocol";
import { getPolicy, getToken } from "@quorate/sdk";
import { coinOf, quote } from "@quorate/sdk/internal";
import type { Address } from "viem";
import type { ToolContext } from "../tool.ts";
import { Mistake } from "./query.ts";

export function isSymbol(name: string, symbol: string | undefined): boolean {
  return symbol?.toLowerCase() === name.trim().replace(/^\$/, "").toLowerCase();
}

/**
 * The address that a lobe means by an address or a symbol. Anyone can give a token any symbol, so one counts only
 * among the tokens that the owner of `agentId` has named.
 */
export async function addressNamed(
  context: ToolContext,
  name: string,
  agentId = context.agent.agentId,
): Promise<Address> {
  const { connection, pin, agent, definition } = context;
  if (/^0x/i.test(name.trim())) {
    const { data, error } = schema.address.safeParse(name.trim());
    if (data) return data;
    throw new Mistake("invalid_input", `${quote(name)} is no address: ${error.issues[0]?.message}.`);
  }
  const coin = coinOf(connection).symbol;
  if (isSymbol(name, coin)) return ETH;

  const at = { blockHash: pin.hash };
  const { budgets } = await getPolicy(connection, agentId, at);
  const limits = agentId === agent.agentId ? (definition.rules?.limits ?? []) : [];
  const named = new Set([...budgets, ...limits].map(({ asset }) => asset).filter((it) => it !== ETH));
  const tokens = await Promise.all([...named].map((asset) => getToken(connection, asset, at)));
  const [token, rival] = tokens.filter(({ symbol }) => isSymbol(name, symbol));
  if (token && !rival) return token.asset;
  const aside = isSymbol(name, "ETH") ? `, and this chain's native coin is ${coin}` : "";
  throw new Mistake(
    "invalid_input",
    `${quote(name)} is not the symbol of exactly one budgeted token${aside}. Give the token's address.`,
  );
}
