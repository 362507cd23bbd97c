import { looksLikeAddress, looksLikeName, resolvePayee } from "@quorate/home/parse/address";
import { nearest, quote } from "@quorate/home/parse/typed";
import { type AddressBook, findPayee, invalidInput, isQuorateError, QuorateError } from "@quorate/protocol";
import { getAddressBook, resolveAgent } from "@quorate/sdk";
import type { Address } from "viem";
import type { AgentScope, Scope } from "./scope.ts";

/** Whether it is neither an address, an ENS name nor a number, and so may be in an address book. */
export function isBareName(typed: string): boolean {
  return !looksLikeAddress(typed) && !looksLikeName(typed) && /\p{L}/u.test(typed);
}

/**
 * Whom a name means to an agent of `owner`'s. Anyone can mint a label, so where there is a book, a name that it
 * lacks, such as a typo or a removed payee, never resolves to a stranger's agent.
 */
export async function resolveInBook(
  home: Scope,
  { book, owner }: { book: AddressBook | undefined; owner: Address },
  typed: string,
): Promise<Address> {
  if (!book || !isBareName(typed)) return resolvePayee(home, typed);
  const entry = findPayee(book, typed);
  if (entry) return entry.address;
  const agent = await resolveAgent(home.connection, typed).catch((error) => {
    if (!isQuorateError(error, "not_found")) throw error;
  });
  if (agent?.owner === owner) return agent.account;
  const names = book.entries.map(({ name }) => name);
  const fix = agent
    ? `If you mean the agent of that name, which belongs to ${agent.owner}, write ${agent.name}.`
    : `The nearest is "${nearest(typed, names)}".`;
  throw invalidInput(`${quote(typed)} is not in the address book. ${fix}`);
}

/** Whom an agent is to pay or call. Its book is read only for a bare name, which is refused if it cannot be. */
export async function resolvePayeeOf(
  { home, connection, agent, nodes }: AgentScope,
  typed: string,
): Promise<Address> {
  if (!isBareName(typed)) return resolvePayee(home, typed);
  const book = await getAddressBook(connection, nodes, agent.agentId).catch((error) => {
    if (!isQuorateError(error)) throw error;
    const message = `${quote(typed)} cannot be looked up in the address book, so give an address or a full ENS name. ${error.message}`;
    throw new QuorateError(error.code, message, { cause: error });
  });
  return resolveInBook(home, { book, owner: agent.owner }, typed);
}
