import { type Database, type Migration, migrate } from "@quorate/host";
import {
  AddressBook,
  type Agent,
  committerRoutes,
  createCache,
  hashAddressBook,
  type Pin,
  QuorateError,
  readJson,
  stringify,
} from "@quorate/protocol";
import { type Connection, getPolicy } from "@quorate/sdk";
import type { Hash } from "viem";
import { FETCH_MS } from "./definitions.ts";
import type { Members } from "./members.ts";

/** An agent under one owner. Books are kept apart by it, so a buyer who copies the seller's hash gets nothing. */
type Tenure = Pick<Agent, "agentId" | "transfers">;

/** The bodies of the address books whose hashes policies have held. */
export type AddressBooks = {
  put(tenure: Tenure, book: AddressBook): Promise<void>;
  get(tenure: Tenure, hash: Hash): Promise<AddressBook | undefined>;
  /** The book at a pin, from this store or a member. It throws rather than pass a missing book off as none. */
  at(agent: Agent, pin: Pin, members: Members, signal: AbortSignal): Promise<AddressBook | undefined>;
};

type Tables = { address_books: { agent_id: number; transfers: number; hash: Hash; body: string } };

const migrations: Migration[] = [
  (database) =>
    database.schema
      .createTable("address_books")
      .addColumn("agent_id", "bigint", (column) => column.notNull())
      .addColumn("transfers", "bigint", (column) => column.notNull())
      .addColumn("hash", "text", (column) => column.notNull())
      .addColumn("body", "text", (column) => column.notNull())
      .addPrimaryKeyConstraint("address_books_key", ["agent_id", "transfers", "hash"])
      .execute(),
];

export async function openAddressBooks(connection: Connection, database: Database): Promise<AddressBooks> {
  const store = await migrate<Tables>(database, "address_books", migrations, { address_books: "kept" });
  const checked = createCache<AddressBook>(100);

  async function put({ agentId, transfers }: Tenure, book: AddressBook): Promise<void> {
    const body = stringify(book);
    await store
      .insertInto("address_books")
      .values({ agent_id: agentId, transfers, hash: hashAddressBook(book), body })
      .onConflict((conflict) => conflict.columns(["agent_id", "transfers", "hash"]).doUpdateSet({ body }))
      .execute();
  }

  async function get({ agentId, transfers }: Tenure, hash: Hash): Promise<AddressBook | undefined> {
    const key = `${agentId} ${transfers} ${hash}`;
    const known = checked.get(key);
    if (known) return known;
    const row = await store
      .selectFrom("address_books")
      .select("body")
      .where((where) => where.and({ agent_id: agentId, transfers, hash }))
      .executeTakeFirst();
    const book = readJson(AddressBook, row?.body);
    if (!book || hashAddressBook(book) !== hash) return undefined;
    checked.set(key, book);
    return book;
  }

  return {
    put,
    get,
    async at(agent, pin, members, signal) {
      const { agentId, transfers } = agent;
      const { addressBook: hash } = await getPolicy(connection, agentId, { blockHash: pin.hash });
      if (!hash) return undefined;
      const stored = await get(agent, hash);
      if (stored) return stored;
      const answers = members.others().map(async (member) => {
        const input = { agentId, transfers, hash };
        const options = { signal, timeoutMs: FETCH_MS };
        const { book } = await members.call(member, committerRoutes.getAddressBook, input, options);
        if (hashAddressBook(book) !== hash)
          throw new Error("A member sent an address book with the wrong hash.");
        return book;
      });
      const fetched = await Promise.any(answers).catch((cause) => {
        const message = `No member has the address book of ${agent.name}. Its owner can publish it with quorate agent update.`;
        throw new QuorateError("unavailable", message, { cause });
      });
      await put(agent, fetched);
      return fetched;
    },
  };
}
