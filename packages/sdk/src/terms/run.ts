// A run in words, from its bytes.
import { type AddressBook, ETH, groupBy, payeeNameOf } from "@quorate/protocol";
import type { Address } from "viem";
import { type Run, totalOf } from "../chain/runs.ts";
import { UNLISTED, type Wording } from "./action.ts";
import { type Asset, findAsset, formatAmount } from "./amounts.ts";

/** A run as its approver reads it. `text` is the amount in words, and `name` is from the agent's address book. */
export type RunTerms = {
  lines: { payee: Address; name?: string; asset: Address; amount: bigint; text: string }[];
  totals: { asset: Address; amount: bigint; text: string }[];
  /** Whose money it is, if it is not the wallet's. */
  funder?: Address;
};

export function describeRun(
  { lines, funder }: Run,
  assets: readonly Asset[],
  book: AddressBook | undefined,
): Wording & { run: RunTerms } {
  const sumOf = (asset: Address, amount: bigint): RunTerms["totals"][number] => ({
    asset,
    amount,
    text: formatAmount(amount, findAsset(assets, asset)),
  });
  const totals = [...groupBy(lines, ({ asset }) => asset)].map(([asset, own]) => sumOf(asset, totalOf(own)));
  const tokens = totals.filter(({ asset }) => asset !== ETH).map(({ asset }) => findAsset(assets, asset));
  const named = lines.map(({ payee, asset, amount }) => {
    const name = payeeNameOf(book, payee);
    return { payee, ...(name && { name }), ...sumOf(asset, amount) };
  });
  return {
    verb: "pay",
    title: `Pay ${totals.map(({ text }) => text).join(" and ")} in ${lines.length} ${lines.length === 1 ? "payment" : "payments"}`,
    parties: [
      ...(funder ? [{ label: "From the funder", address: funder }] : []),
      ...tokens.map(({ name, address, isListed }) => ({
        label: isListed ? `Token (${name})` : "Token",
        address,
      })),
    ],
    cautions: tokens.some(({ isListed }) => !isListed) ? [UNLISTED] : [],
    run: { lines: named, totals, ...(funder && { funder }) },
  };
}
