import { type Home, reach } from "@quorate/home/open";
import { type AddressBook, isQuorateError } from "@quorate/protocol";
import { getAddressBook, getAgent, getPolicy } from "@quorate/sdk";

/** An agent's book, for showing names beside addresses. A caller who cannot have it sees the addresses alone. */
export async function findAddressBook(home: Home, agentId: number): Promise<AddressBook | undefined> {
  const { connection } = home;
  try {
    // No key is opened for an agent that has no book.
    if (!(await getPolicy(connection, agentId)).addressBook) return undefined;
    return await getAddressBook(connection, reach(home, await getAgent(connection, agentId)).nodes, agentId);
  } catch (error) {
    if (isQuorateError(error)) return undefined;
    throw error;
  }
}
