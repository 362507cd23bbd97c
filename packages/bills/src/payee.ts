import { type Address, getAddress, isAddress, zeroAddress } from "viem";

export const ADDRESS = /\b0x[\da-f]{40}\b/gi;
const NO_PAYEE =
  /\b(?:contract|contrat|contrato|token address|bill(?:ed)? to|payer|your wallet|old wallet)\W{0,4}(?:address\W{0,4})?0x/i;

/** The one address in a text, or why there is not just one. */
export function readPayee(text: string): { payee: Address } | { why: string } {
  const written = text.match(ADDRESS) ?? [];
  if (!written.every((each) => isAddress(each))) return { why: "an address in it has a wrong checksum" };
  const [payee, ...others] = new Set(written.map((each) => getAddress(each)));
  if (!payee || payee === zeroAddress) return { why: "it names no address that can be paid" };
  if (others.length > 0) return { why: `it names ${others.length + 1} different addresses` };
  return NO_PAYEE.test(text.replace(/à payer/gi, ""))
    ? { why: "its only address is not given as the payee's" }
    : { payee };
}
