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

  async function look(agentId: number, { latest, landed, reorgs }: Blocks): Promise<View> {
    const agent = await getAgent(connection, agentId, { blockHash: landed.hash });
    const members = membersOf(agent);
    if (!members) return { status: "not-served", latest, landed, agent };
    const definition = await definitions.find(agent, members, signal);
    if (!definition) return { status: "no-definition", latest, landed, agent };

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
    return {
      status: "ready",
      latest,
      landed,
      agent,
      definition,
      history,
      missing,
      isAhead: status === "ahead",
    };
  }

  function at(agentId: number, blocks: Blocks): Promise<View> {
    const known = views.get(blocks) ?? new Map<number, Promise<View>>();
    views.set(blocks, known);
    const cached = known.get(agentId);
    if (cached) return cached;

    const view = look(agentId, blocks);
    known.set(agentId, view);
    // What is lacking may arrive before the next block does.
    const note = (it?: View): void => {
      const isWhole = it?.status === "ready" && it.missing === undefined;
      if (!isWhole) known.delete(agentId);
      if (isWhole ? !it.isAhead : it?.status === "not-served") unsettled.delete(agentId);
      else unsettled.add(agentId);
    };
    view.then(note, () => note());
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
