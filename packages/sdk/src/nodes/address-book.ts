import { type AddressBook, committerRoutes, hashAddressBook, QuorateError } from "@quorate/protocol";
import { floorOf } from "../chain/floor.ts";
import { type At, getAgent, getPolicy } from "../chain/index.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf, fromAnyMember, MEMBER_MS, toEveryMember } from "./committee.ts";

/**
 * The agent's address book, checked against the hash in its policy, or `undefined` if it has none. It throws if
 * there is one and the caller may not read it, or no member has it.
 *
 * @example
 * const book = await getAddressBook(connection, nodes, agentId);
 * const address = findPayee(book, "nimbus")?.address;
 */
export async function getAddressBook(
  connection: Connection,
  nodes: NodeClient,
  agentId: number,
  at?: At,
): Promise<AddressBook | undefined> {
  const { addressBook: hash } = await getPolicy(connection, agentId, at);
  if (!hash) return undefined;
  const [agent, then] = await Promise.all([
    getAgent(connection, agentId),
    at && getAgent(connection, agentId, at),
  ]);
  const input = { agentId, transfers: (then ?? agent).transfers, hash };
  return fromAnyMember(await committeeOf(connection, agent), async (member, signal) => {
    const { book } = await nodes.call(member, committerRoutes.getAddressBook, input, {
      signal,
      timeoutMs: MEMBER_MS,
    });
    if (hashAddressBook(book) === hash) return book;
    throw new QuorateError(
      "corrupt",
      `Node ${member.account} gave an address book that does not match agent ${agentId}'s hash on chain. Tell its operator.`,
    );
  });
}

/**
 * Gives an address book to the agent's committee, once its hash is in the policy. It is safe to repeat.
 *
 * @example
 * import { toHex } from "viem";
 *
 * const salt = toHex(crypto.getRandomValues(new Uint8Array(32)));
 * const book = AddressBook.parse({ version: 1, salt, entries: [{ name: "nimbus", address: payee }] });
 * const policy = { ...(await getPolicy(connection, agentId)), addressBook: hashAddressBook(book) };
 * await sendTransaction(connection, account, setPolicyTransaction(connection, { agentId, policy }));
 * await publishAddressBook(connection, nodes, { agentId, book });
 */
export async function publishAddressBook(
  connection: Connection,
  nodes: NodeClient,
  { agentId, book }: { agentId: number; book: AddressBook },
): Promise<void> {
  const committee = await committeeOf(connection, await getAgent(connection, agentId));
  const input = { agentId, book, after: floorOf(connection) };
  await toEveryMember(committee, (member) =>
    nodes.call(member, committerRoutes.putAddressBook, input, { timeoutMs: MEMBER_MS }),
  );
}
