import type { Replica, Supplier } from "@quorate/memory";
import {
  type AddressBook,
  type Agent,
  committerRoutes,
  type Definition,
  type HistoryHead,
  type Pin,
} from "@quorate/protocol";
import { type Connection, getAgent, getHistoryHead } from "@quorate/sdk";
import { type Blocks, type BlockWatcher, getPublishedRecords, hintsFrom } from "@quorate/sdk/internal";
import type { AddressBooks } from "./address-books.ts";
import { type Definitions, FETCH_MS } from "./definitions.ts";
import type { Members } from "./members.ts";

/** All that one node knows of an agent at a landed block. */
export type View = { latest: Pin; landed: Pin; agent: Agent } & (
  | {
      status: "ready";
      reorgs: number;
      definition: Definition;
      /** Reads the address book at a pin of this epoch. */
      addressBookAt(pin: Pin): Promise<AddressBook | undefined>;
      history: HistoryHead;
      /** The first interaction within the reach of memory whose body nobody has supplied. */
      missing: number | undefined;
      /** Whether the replica holds interactions from later blocks than this. */
      isAhead: boolean;
    }
  | { status: "not-served" | "no-definition" }
);

export type ReadyView = Extract<View, { status: "ready" }>;

export type Views = {
  /** The view at `blocks`, with the replica brought up to it. Views of the same blocks are one object. */
  at(agentId: number, blocks: Blocks): Promise<View>;
  /** The view at the blocks last seen. */
  current(agentId: number): Promise<View>;
  /** The view at blocks that are read now, after a short wait if the RPC is behind block number `after`. */
  fresh(agentId: number, after?: number): Promise<View>;
  /** The view after waiting a little, if need be, for `pin` to land on this node's RPC. */
  reaching(agentId: number, pin: Pin): Promise<View>;
  /** The agents whose copy may differ from the chain, because the last look failed or fell short. */
  unsettled: ReadonlySet<number>;
};

/** The blocks as they are now, after a short wait if the RPC is behind a block that the caller has seen. */
export async function blocksAfter(
  { blocks, signal }: { blocks: BlockWatcher; signal: AbortSignal },
  after = 0,
): Promise<Blocks> {
  const seen = await blocks.refresh();
  return seen.latest.number >= after ? seen : blocks.reach(({ latest }) => latest.number >= after, signal);
}

export function createViews(options: {
  connection: Connection;
  blocks: BlockWatcher;
  replica: Replica;
  definitions: Definitions;
  addressBooks: AddressBooks;
  /** The agent's committee, if this node works for that agent. */
  membersOf(agent: Agent): Members | undefined;
  /** Told of each new view. */
  onView?(view: View): void;
  signal: AbortSignal;
}): Views {
  const { connection, blocks, replica, definitions, addressBooks, membersOf, signal } = options;
  const views = new WeakMap<Blocks, Map<number, Promise<View>>>();
  const unsettled = new Set<number>();

  async function look(agentId: number, blocks: Blocks): Promise<View> {
    const { latest, landed } = blocks;
    const at = { blockHash: landed.hash };
    // The head is read now so that it shares the agent's call. The replica then finds it in the cache.
    const [agent] = await Promise.all([
      getAgent(connection, agentId, at),
      getHistoryHead(connection, agentId, at),
    ]);
    const members = membersOf(agent);
    const definition = members && (await definitions.find(agent, members, signal));
    // Anyone can have a node look at any ID, so only an agent that it keeps a copy of is ever looked at again.
    if (!definition) {
      unsettled.delete(agentId);
      return { status: members ? "no-definition" : "not-served", latest, landed, agent };
    }
    let isSettled = false;
    try {
      const copy = await bringUp(agentId, blocks, members, definition);
      isSettled = copy.missing === undefined && !copy.isAhead;
      const addressBookAt: ReadyView["addressBookAt"] = (pin) => addressBooks.at(agent, pin, members, signal);
      return {
        status: "ready",
        latest,
        landed,
        reorgs: blocks.reorgs,
        agent,
        definition,
        addressBookAt,
        ...copy,
      };
    } finally {
      unsettled[isSettled ? "delete" : "add"](agentId);
    }
  }

  async function bringUp(
    agentId: number,
    { landed, reorgs }: Blocks,
    members: Members,
    definition: Definition,
  ): Promise<Pick<ReadyView, "history" | "missing" | "isAhead">> {
    const hints = hintsFrom(async () =>
      members
        .others()
        .map(
          (member) => (route, input) => members.call(member, route, input, { signal, timeoutMs: FETCH_MS }),
        ),
    );
    const { history, status } = await replica.follow(agentId, landed, reorgs, hints);
    const suppliers = members.others().map((member): Supplier => {
      const options = { signal, timeoutMs: FETCH_MS };
      return async (wanted) => {
        const input = { agentId, hashes: wanted.map(({ hash }) => hash), partial: true };
        return (await members.call(member, committerRoutes.getRecords, input, options)).records;
      };
    });
    const published: Supplier = (wanted) => getPublishedRecords(connection, agentId, wanted);
    const missing = await replica.fill(agentId, definition.memoryFrom, [...suppliers, published]);
    return { history, missing, isAhead: status === "ahead" };
  }

  function at(agentId: number, blocks: Blocks): Promise<View> {
    const known = views.get(blocks) ?? new Map<number, Promise<View>>();
    views.set(blocks, known);
    const cached = known.get(agentId);
    if (cached) return cached;

    const view = look(agentId, blocks).then((it) => {
      options.onView?.(it);
      return it;
    });
    known.set(agentId, view);
    // What is lacking may arrive before the next block does.
    const forget = (): void => void known.delete(agentId);
    view.then((it) => (it.status === "ready" && it.missing === undefined) || forget(), forget);
    return view;
  }

  return {
    at,
    unsettled,
    current: async (agentId) => at(agentId, await blocks.current()),
    fresh: async (agentId, after) => at(agentId, await blocksAfter({ blocks, signal }, after)),
    async reaching(agentId, pin) {
      const hasLanded = ({ landed }: Blocks): boolean =>
        landed.number > pin.number || landed.hash === pin.hash;
      return at(agentId, await blocks.reach(hasLanded, signal));
    },
  };
}
