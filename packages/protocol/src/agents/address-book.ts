import type { Address, Hash } from "viem";
import { zeroAddress } from "viem";
import { z } from "zod";
import { hashJson } from "../base/encoding.ts";
import { address, hash, parse } from "../base/primitives.ts";

export const MAX_BOOK_ENTRIES = 1_000;
const MAX_NAME_LENGTH = 64;

/** Words joined by a little punctuation. Nothing in it is markup, a formula, a link or invisible. */
const NAME =
  /^[\p{L}\p{Nd}][\p{L}\p{Nd}\p{Mc}\p{Mn}]*(?:(?:[ _'&-]| & |\. )[\p{L}\p{Nd}][\p{L}\p{Nd}\p{Mc}\p{Mn}]*)*\.?$/u;

/** What an agent file means by these, where a payee could stand. */
const RESERVED = ["anyone", "any", "self", "payee"];

export type BookEntry = { name: string; address: Address };

/** Two spellings with one key are the same name. */
function keyOf(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** What is left of a name for a reader who misses accents and punctuation, and takes 1 for l or rn for m. */
function skeletonOf(name: string): string {
  return keyOf(name)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|[ _'&.-]/g, "")
    .replace(/[1iı]/g, "l")
    .replaceAll("0", "o")
    .replaceAll("rn", "m")
    .replaceAll("vv", "w");
}

function faultOfName(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `is too long. Use at most ${MAX_NAME_LENGTH} characters`;
  if (/^0x|0x[\da-f]{4}|[\da-f]{20}/i.test(keyOf(name).replace(/^o(?=x[\da-f]{4})/, "0")))
    return "looks like an address. Put the name first, as in nimbus: 0x…";
  if (/\.\p{L}/u.test(name)) return "looks like an ENS name. Leave out the dot, or put a space after it";
  if (!NAME.test(name) || /\p{Default_Ignorable_Code_Point}/u.test(name))
    return "is not a plain name. Use letters and digits, with single spaces or - _ ' & between them";
  if (!/\p{L}/u.test(name)) return "has no letter, so it could be taken for a number. Add a word";
  return RESERVED.includes(keyOf(name)) ? "has a meaning of its own. Choose another name" : undefined;
}

/** The first entry that a book may not hold, and why, as a clause to follow its name. */
export function faultOfEntries(entries: readonly BookEntry[]): { index: number; fault: string } | undefined {
  const [bySkeleton, byAddress] = [new Map<string, string>(), new Map<Address, string>()];
  function faultOf({ name, address }: BookEntry): string | undefined {
    const [twin, alias] = [bySkeleton.get(skeletonOf(name)), byAddress.get(address)];
    if (twin) return `is too like "${twin}". Keep one, or make them differ plainly`;
    if (alias) return `has the same address as "${alias}". Keep one name for it`;
    return address === zeroAddress ? "has the zero address, which is nobody's. Give another" : undefined;
  }
  for (const [index, entry] of entries.entries()) {
    const fault = faultOfName(entry.name) ?? faultOf(entry);
    if (fault) return { index, fault };
    bySkeleton.set(skeletonOf(entry.name), entry.name);
    byAddress.set(entry.address, entry.name);
  }
  return undefined;
}

/** The names that an agent's owner gives its payees. The policy holds its hash, and the committee its body. */
export const AddressBook = z.strictObject({
  version: z.literal(1),
  /** Keeps the names from being guessed from the hash. */
  salt: hash,
  entries: z
    .array(z.strictObject({ name: z.string(), address }))
    .max(MAX_BOOK_ENTRIES)
    .superRefine((entries, context) => {
      const found = faultOfEntries(entries);
      if (found) context.addIssue({ code: "custom", path: [found.index, "name"], message: found.fault });
    }),
});
export type AddressBook = z.output<typeof AddressBook>;

/** The hash that goes in the policy's `addressBook`. */
export function hashAddressBook(book: AddressBook): Hash {
  return hashJson("address-book", parse(AddressBook, book, "address book"));
}

/** The entry with this name, in any letter case. A name that is only like it finds nothing. */
export function findPayee(
  book: Pick<AddressBook, "entries"> | undefined,
  name: string,
): BookEntry | undefined {
  const key = keyOf(name);
  return book?.entries.find((entry) => keyOf(entry.name) === key);
}

/** The name that a book gives an address. */
export function payeeNameOf(
  book: Pick<AddressBook, "entries"> | undefined,
  payee: Address,
): string | undefined {
  const wanted = payee.toLowerCase();
  return book?.entries.find((entry) => entry.address.toLowerCase() === wanted)?.name;
}
