// What a request or a header says of the bill behind a payment, for the rule on repeats.
import type { Address } from "viem";
import type { Header } from "../history/header.ts";
import type { Request } from "../requests/request.ts";
import { messageNameOf } from "../tools/reading.ts";
import type { Bill, LineName } from "./bill.ts";

/** `isChosen` says that `reference` is a key that its caller chose. */
export type KnownBill = Bill & { key?: string | undefined; isChosen?: boolean };

export function billOfRequest({ proposal, origin, grants }: Request): KnownBill {
  if (!proposal) return {};
  const { key, bill } = proposal;
  if (origin.kind !== "directive") return { key, reference: key, isChosen: true };
  return bill ? { key, ...bill } : billOfKey(key, grants !== undefined);
}

/** With no bill, a directive's key is a request's ID, the asker's reference or, in an older record, a message's ID. */
function billOfKey(key: string, mayBeMessage: boolean): KnownBill {
  const isReference = !/^0x[\da-f]{64}$/.test(key) && !(mayBeMessage && messageNameOf(key));
  return { key, ...(isReference && { reference: key }) };
}

/** All that is left of a bill once its request is hidden. */
export function billOfHeader({ bill: kept }: Header): KnownBill {
  if (!kept) return {};
  const { version: _version, lines: _lines, key, ...bill } = kept;
  return Object.keys(bill).length > 0 ? { key, ...bill } : billOfKey(key, true);
}

/** The key of a line whose caller gave this reference, or else this key for the whole run. */
export function lineKeyOf(reference: string, payee: Address): string {
  return `${reference}@${payee}`;
}

/** A line that its caller named is the same bill as a single payment to its payee under its reference. */
export function billOfLine({ key, bill }: LineName, payee: Address): KnownBill {
  if (bill) return { key, ...bill };
  const mark = lineKeyOf("", payee).toLowerCase();
  const taken = key.slice(-mark.length).toLowerCase() === mark && key.slice(0, -mark.length);
  return { key, reference: taken || key, isChosen: true, ...(taken && { taken }) };
}
