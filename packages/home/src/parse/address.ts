import { invalidInput } from "@quorate/protocol";
import { type Connection, resolveAgent, resolveName } from "@quorate/sdk";
import { type Address, getAddress, isAddress, zeroAddress } from "viem";
import { quote } from "./typed.ts";

/** Whether someone meant an address, rightly typed or not. */
export function looksLikeAddress(text: string): boolean {
  return /^(0x|[0-9a-f]{40}$)/i.test(text.trim());
}

/** Whether someone meant an ENS name. One may start with 0x, and a token's symbol may end in ".e". */
export function looksLikeName(text: string): boolean {
  return /\.\p{L}{2,}$/u.test(text.trim());
}

/** An address in one letter case has no checksum. One in both must have the right one. */
export function parseAddress(typed: string): Address {
  const digits = /^0x([0-9a-f]{40})$/i.exec(typed.trim())?.[1];
  if (!digits) throw invalidInput(`${quote(typed)} is not an address. Write 0x and 40 hex digits.`);
  if (digits !== digits.toUpperCase() && !isAddress(`0x${digits}`)) {
    throw invalidInput(`The address 0x${digits} fails its checksum, so it has a typo. Copy it again.`);
  }
  return getAddress(`0x${digits}`);
}

function parseSomeone(typed: string): Address {
  const address = parseAddress(typed);
  if (address === zeroAddress)
    throw invalidInput("The zero address belongs to nobody. Give another address.");
  return address;
}

/** An address, or an ENS name. An agent's name is its account. */
export async function resolveAddress(connection: Connection, typed: string): Promise<Address> {
  return looksLikeName(typed) ? resolveName(connection, typed) : parseSomeone(typed);
}

/** Whom to pay or call: an address, an ENS name or an agent's label. A bare number is too easy a slip. */
export async function resolvePayee(
  { connection }: { connection: Connection },
  typed: string,
): Promise<Address> {
  if (looksLikeName(typed) || looksLikeAddress(typed) || /^[\d.\s]*$/.test(typed)) {
    return resolveAddress(connection, typed);
  }
  return (await resolveAgent(connection, typed.trim())).account;
}
