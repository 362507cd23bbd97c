// Who is in a channel, and who is paired. Each answer is checked against the chain, so a transfer ends a
// membership or a pairing with no event to miss.
import type { Agent } from "@quorate/protocol";
import { type Connection, getAgent } from "@quorate/sdk";
import { getPublishedDefinition } from "@quorate/sdk/internal";
import type { Address, Hash } from "viem";
import type { SlackStore } from "./tables.ts";

export type Roster = {
  agentsIn(channel: string): Promise<(Agent & { addedBy: string })[]>;
  /** Reads only the store, so it may count an agent that has since changed hands. */
  hasAgents(channel: string): Promise<boolean>;
  /** The human agents of those of `users`, or of all accounts, that are paired. */
  pairings(users?: ReadonlySet<string>): Promise<Map<string, Agent>>;
  walletOf(user: string): Promise<Address | undefined>;
  isPublic(agent: Agent): Promise<boolean>;
};

export function createRoster(connection: Connection, store: SlackStore): Roster {
  async function stillHeld<Row extends { agent_id: number; transfers: number }>(
    rows: Row[],
  ): Promise<[Row, Agent][]> {
    const pairs = await Promise.all(
      rows.map(async (row): Promise<[Row, Agent]> => [row, await getAgent(connection, row.agent_id)]),
    );
    return pairs.filter(([row, agent]) => agent.transfers === row.transfers);
  }
  const membersOf = (channel: string) =>
    store
      .selectFrom("slack_members")
      .selectAll()
      .where("channel", "=", channel)
      .orderBy("agent_id")
      .execute();

  return {
    agentsIn: async (channel) =>
      (await stillHeld(await membersOf(channel))).map(([row, agent]) => ({
        ...agent,
        addedBy: row.added_by,
      })),
    hasAgents: async (channel) => (await membersOf(channel)).length > 0,
    async pairings(users) {
      const rows = await store.selectFrom("slack_pairings").selectAll().orderBy("agent_id").execute();
      const held = await stillHeld(rows.filter(({ user }) => users?.has(user) ?? true));
      return new Map(held.map(([{ user }, agent]) => [user, agent]));
    },
    walletOf: async (user) =>
      (await store.selectFrom("slack_wallets").selectAll().where("user", "=", user).executeTakeFirst())
        ?.address,
    isPublic: async (agent) => (await getPublishedDefinition(connection, agent)) !== undefined,
  };
}

export async function addMember(
  store: SlackStore,
  channel: string,
  agent: Agent,
  user: string,
): Promise<void> {
  const row = { transfers: agent.transfers, added_by: user };
  await store
    .insertInto("slack_members")
    .values({ channel, agent_id: agent.agentId, ...row })
    .onConflict((conflict) => conflict.columns(["channel", "agent_id"]).doUpdateSet(row))
    .execute();
}

export async function removeMember(store: SlackStore, channel: string, { agentId }: Agent): Promise<void> {
  await store
    .deleteFrom("slack_members")
    .where("channel", "=", channel)
    .where("agent_id", "=", agentId)
    .execute();
}

/** Ends whatever pairing the account or the human agent had. */
export async function pair(store: SlackStore, user: string, { agentId, transfers }: Agent): Promise<void> {
  await store
    .deleteFrom("slack_pairings")
    .where((is) => is.or([is("user", "=", user), is("agent_id", "=", agentId)]))
    .execute();
  await store.insertInto("slack_pairings").values({ user, agent_id: agentId, transfers }).execute();
}

export async function unpair(store: SlackStore, { agentId }: Agent): Promise<void> {
  await store.deleteFrom("slack_pairings").where("agent_id", "=", agentId).execute();
}

/** Ends whatever link the account or the wallet had. */
export async function linkWallet(store: SlackStore, user: string, address: Address): Promise<void> {
  await store
    .deleteFrom("slack_wallets")
    .where((is) => is.or([is("user", "=", user), is("address", "=", address)]))
    .execute();
  await store.insertInto("slack_wallets").values({ user, address }).execute();
}

export async function unlinkWallet(store: SlackStore, user: string): Promise<void> {
  await store.deleteFrom("slack_wallets").where("user", "=", user).execute();
}

/** Whether this is the challenge's first use. */
export async function spendChallenge(store: SlackStore, nonce: Hash): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await store
    .insertInto("slack_spent_challenges")
    .values({ nonce })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}
