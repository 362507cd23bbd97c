import { type Asset, formatSum } from "@quorate/forms/asset";
import { type AddressBook, payeeNameOf } from "@quorate/protocol";
import type { Mandate } from "@quorate/sdk";
import { describePeriod, describeTime } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { table } from "./table.ts";

/** Names are not verified, so the full address is always shown beside them. */
export function describeMandate(
  { perDecision, perPeriod, period, end, payees, role, funder }: Mandate & { funder: Address },
  asset: Asset,
  book: AddressBook | undefined,
): string[] {
  const rows = [
    ["Funder", funder],
    ["Token", asset.address],
    [
      "Budget",
      `${formatSum(perPeriod, asset)} ${describePeriod(period)}, and ${formatSum(perDecision, asset)} a decision`,
    ],
    ["Until", end === 0 ? "it was revoked" : describeTime(end)],
    ...(role ? [["Role", `${role.key} in ${role.modifier}`]] : []),
    ...payees.map((payee, index) => [
      index === 0 ? "Payees" : "",
      `${payee}  ${payeeNameOf(book, payee) ?? ""}`,
    ]),
  ];
  return table(rows, "  ");
}
