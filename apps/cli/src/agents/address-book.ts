import { byName, faultOfBook } from "@quorate/forms/address-book";
import { isBareName } from "@quorate/forms/payee";
import type { Home } from "@quorate/home/open";
import { resolvePayee } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import { type AddressBook, type BookEntry, hashJson, MAX_BOOK_ENTRIES } from "@quorate/protocol";
import type { AgentFile } from "./file.ts";

/** The book that a file describes, or `undefined` if it names nobody. */
export async function resolveAddressBook(
  home: Home,
  { fields, source }: AgentFile,
): Promise<AddressBook | undefined> {
  const typed = Object.entries(fields.addressBook ?? {});
  if (typed.length === 0) return undefined;
  if (typed.length > MAX_BOOK_ENTRIES) {
    throw source.errorAt(
      ["addressBook"],
      `The address book is too long. Keep at most ${MAX_BOOK_ENTRIES} names.`,
    );
  }
  const refuse = (index: number, fault: string): Error => {
    const [name = ""] = typed[index] ?? [];
    return source.errorAt(["addressBook", name], `The name ${quote(name)} ${fault}.`);
  };

  const entries: BookEntry[] = [];
  for (const [index, [name, payee]] of typed.entries()) {
    if (isBareName(payee)) throw refuse(index, `needs an address or a full ENS name, not ${quote(payee)}`);
    const address = await source.at(["addressBook", name], () => resolvePayee(home, payee));
    entries.push({ name: name.trim().normalize(), address });
  }
  const found = faultOfBook(entries);
  if (found) throw refuse(found.index, found.fault);

  // The same names give the same hash in any order, so a rerun sends nothing. The seed keeps it unguessable.
  entries.sort(byName);
  const salt = hashJson("address-book-salt", { seed: home.config.saltSeed, name: fields.name, entries });
  return { version: 1, salt, entries };
}
