import { resolveAddress } from "@quorate/home/parse/address";
import { parseAmount, splitAmount } from "@quorate/home/parse/amount";
import { parseDuration } from "@quorate/home/parse/duration";
import { quote } from "@quorate/home/parse/typed";
import { ETH, invalidInput } from "@quorate/protocol";
import type { Mandate } from "@quorate/sdk";
import { type Address, isHash, maxUint128, stringToHex } from "viem";
import { type Asset, formatSum, resolveSum } from "./asset.ts";
import { parsePeriod } from "./budget.ts";
import { resolvePayeeOf } from "./payee.ts";
import type { AgentScope } from "./scope.ts";

export type MandateOptions = Partial<
  Record<"budget" | "per" | "payees" | "perDecision" | "for" | "allowance" | "roles" | "role", string>
>;

/** Each is stored on chain, at about 45,000 gas, and a transaction may use 2^24. */
const MAX_PAYEES = 300;

/** Further payees, from a file whose rows are in `asset` unless they name another. */
type ReadPayees = (asset: Asset) => Promise<Address[]>;

/** The mandate that `options` describe, if it began `now`. */
export async function resolveMandate(
  opened: AgentScope,
  options: MandateOptions,
  now: number,
  readPayees?: ReadPayees,
): Promise<{ asset: Asset; mandate: Mandate; allowance: bigint | undefined }> {
  const { home, agent } = opened;
  if (options.budget === undefined || options.per === undefined)
    throw invalidInput(
      'A mandate needs a budget and its period. Give them like --budget "5000 USDC" --per 30d.',
    );
  const { asset, amount: perPeriod } = await resolveSum(home, options.budget);
  if (asset.address === ETH)
    throw invalidInput(
      `A mandate pays only tokens, and ${asset.symbol} is the native coin. Name a token, or fund the agent's account with quorate agent fund.`,
    );
  if (perPeriod > maxUint128)
    throw invalidInput(`The budget ${quote(options.budget)} is above what the contract can hold. Lower it.`);

  async function amountOf(typed: string | undefined): Promise<bigint | undefined> {
    if (typed === undefined) return undefined;
    if (!splitAmount(typed).asset) return parseAmount(typed, asset);
    const sum = await resolveSum(home, typed);
    if (sum.asset.address === asset.address) return sum.amount;
    throw invalidInput(
      `${quote(typed)} is not in ${asset.symbol}, as the budget is. Grant a mandate for each token.`,
    );
  }
  const perDecision = (await amountOf(options.perDecision)) ?? perPeriod;
  if (perDecision > perPeriod)
    throw invalidInput(
      `The limit for one decision is above the budget. Give at most ${formatSum(perPeriod, asset)}.`,
    );
  const mandate = {
    perDecision,
    perPeriod,
    period: parsePeriod(options.per),
    end: now + parseDuration(options.for ?? "365d"),
    transfers: agent.transfers,
    payees: await resolvePayees(opened, options, (await readPayees?.(asset)) ?? []),
    role: await resolveRole(opened, options),
  };
  return { asset, mandate, allowance: await amountOf(options.allowance) };
}

async function resolvePayees(
  opened: AgentScope,
  options: MandateOptions,
  more: readonly Address[],
): Promise<Address[]> {
  const words = (options.payees ?? "").split(/[,;\n]/).flatMap((word) => word.trim() || []);
  if (words.some((word) => /^anyone$/i.test(word)))
    throw invalidInput("A mandate lists each of its payees. Name them, or give a file with --payees-from.");
  const tooMany = invalidInput(
    `A mandate can have at most ${MAX_PAYEES} payees. Split them between several agents.`,
  );
  if (words.length > MAX_PAYEES) throw tooMany;

  const payees = new Set<Address>();
  for (const word of words) payees.add(await resolvePayeeOf(opened, word));
  for (const payee of more) payees.add(payee);
  if (payees.size > MAX_PAYEES) throw tooMany;
  if (payees.size > 0) return [...payees];
  throw invalidInput(
    "The mandate has no payees. Give --payees A,B, or a file of payments with --payees-from.",
  );
}

/** A role's key is 32 bytes, which Zodiac's app makes from its name. */
async function resolveRole(
  { connection }: AgentScope,
  { roles, role, allowance }: MandateOptions,
): Promise<Mandate["role"]> {
  if (roles === undefined && role === undefined) return undefined;
  if (roles === undefined || role === undefined)
    throw invalidInput("--roles and --role go together. Give the modifier's address, and the role's key.");
  if (allowance !== undefined)
    throw invalidInput("A mandate on a role has no allowance. Leave out --allowance.");
  if (!isHash(role) && !/^[ -~]{1,31}$/.test(role))
    throw invalidInput(
      `${quote(role)} is not a role's key. Give up to 31 characters of ASCII, or 32 bytes in hex.`,
    );
  const key = isHash(role) ? role : stringToHex(role, { size: 32 });
  return { modifier: await resolveAddress(connection, roles), key };
}
