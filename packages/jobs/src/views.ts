import type { Replica, Supplier } from "@quorate/memory";
import {
  type Agent,
  committerRoutes,
  type Definition,
  type HistoryHead,
  type Pin,
  within,
} from "@quorate/protocol";
import { type Connection, getAgent } from "@quorate/sdk";
import { type Blocks, type BlockWatcher, getPublishedRecords } from "@quorate/sdk/internal";
import { type Definitions, FETCH_MS } from "./definitions.ts";
import type { Members } from "./members.ts";

/** All that one node knows of an agent at a landed block. */
export type View = { latest: Pin; landed: Pin; agent: Agent } & (
  | {
      status: "ready";
      definition: Definition;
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
  /** The view after waiting a little, if need be, for `pin` to land on this node's RPC. */
  reaching(agentId: number, pin: Pin): Promise<View>;
  /** The agents whose copy may differ from the chain, because the last look failed or fell short. */
  unsettled: ReadonlySet<number>;
};

const PIN_WAIT_MS = 3_000;

export function createViews(options: {
  connection: Connection;
  blocks: BlockWatcher;
  replica: Replica;
  definitions: Definitions;
  /** The agent's committee, if this node works for that agent. */
  membersOf(agent: Agent): Members | undefined;
  signal: AbortSignal;
}): Views {
  const { connection, blocks, replica, definitions, membersOf, signal } = options;
  const views = new WeakMap<Blocks, Map<number, Promise<View>>>();
  const unsettled = new Set<number>();

  async function look(agentId: number, blocks: Blocks): Promise<View> {
    const { latest, landed } = blocks;
    const agent = await getAgent(connection, agentId, { blockHash: landed.hash });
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
      return { status: "ready", latest, landed, agent, definition, ...copy };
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
    const { history, status } = await replica.follow(agentId, landed, reorgs);
    const suppliers = members.others().map((member): Supplier => {
      const options = { signal, timeoutMs: FETCH_MS };
      return async (wanted) => {
        const input = { agentId, hashes: wanted.map(({ hash }) => hash), partial: true };
        return (await members.call(member, committerRoutes.getRecords, input, options)).records;
      };
    });
    const published: Supplier = (wanted) => {
      const numbers = wanted.map(({ blockNumber }) => blockNumber);
      const range = { fromBlock: Math.min(...numbers), toBlock: Math.max(...numbers) };
      return getPublishedRecords(connection, { agentId, ...range });
    };
    const missing = await replica.fill(agentId, definition.memoryFrom, [...suppliers, published]);
    return { history, missing, isAhead: status === "ahead" };
  }

  function at(agentId: number, blocks: Blocks): Promise<View> {
    const known = views.get(blocks) ?? new Map<number, Promise<View>>();
    views.set(blocks, known);
    const cached = known.get(agentId);
    if (cached) return cached;

    const view = look(agentId, blocks);
    known.set(agentId, view);
    // What is lacking may arrive before the next block does.
    const forget = (): void => void known.delete(agentId);
    view.then((it) => (it.status === "ready" && it.missing === undefined) || forget(), forget);
    return view;
  }

  return {
    at,
    unsettled,
    async reaching(agentId, pin) {
      let seen = await blocks.current();
      if (seen.landed.hash !== pin.hash) seen = await blocks.refresh();
      await within({ signals: [signal], timeoutMs: PIN_WAIT_MS }, async (patience) => {
        while (seen.landed.number < pin.number && !patience.aborted) {
          seen = await blocks.next(seen.latest.hash, patience);
        }
      });
      return at(agentId, seen);
    },
  };
}
