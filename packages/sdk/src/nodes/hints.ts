import {
  committerRoutes,
  type DecisionHint,
  type LandedEntry,
  MAX_HINTS,
  type Route,
} from "@quorate/protocol";
import type { z } from "zod";
import { getAgent } from "../chain/index.ts";
import type { Connection, Hints } from "../connection.ts";
import type { NodeClient } from "./client.ts";
import { committeeOf } from "./committee.ts";

/** Calls one member. */
export type CallMember = <Input extends z.ZodType, Output extends z.ZodType>(
  route: Route<Input, Output>,
  input: z.output<Input>,
) => Promise<z.output<Output>>;

const HINT_MS = 5_000;

/** So that one member cannot keep a caller paging for ever. */
const MAX_PAGES = 1_000;

/**
 * A connection that asks an agent's members where its events are, and then reads them from the RPC. Use it when the
 * RPC gives few blocks of logs in a call, as free plans do. Functions that take `nodes` do so by themselves.
 *
 * @example
 * const decisions = await listDecisions(withHints(connection, nodes), agentId);
 */
export function withHints(connection: Connection, nodes: NodeClient): Connection {
  return connection.hints ? connection : { ...connection, hints: hintsOf(connection, nodes) };
}

/** Hints from an agent's committee, if it is one that the caller may call. */
export function hintsOf(
  connection: Connection,
  nodes: NodeClient,
  mayCall = (_committeeId: number) => true,
): Hints {
  return hintsFrom(async (agentId) => {
    const agent = await getAgent(connection, agentId);
    if (!mayCall(agent.committeeId)) return [];
    const { members } = await committeeOf(connection, agent);
    return members.map(
      (member) => (route, input) => nodes.call(member, route, input, { timeoutMs: HINT_MS }),
    );
  });
}

export function hintsFrom(membersOf: (agentId: number) => Promise<CallMember[]>): Hints {
  const reach = (agentId: number): Promise<CallMember[]> => membersOf(agentId).catch(() => []);
  return {
    async *entries(agentId, { from, to }) {
      for (const call of await reach(agentId)) {
        const page = async (skip: number): Promise<LandedEntry[]> =>
          from + skip > to
            ? []
            : (await call(committerRoutes.findEntries, { agentId, from: from + skip })).entries;
        yield await everyPage(page).catch(() => []);
      }
    },
    async decisions(agentId, decisionId) {
      const ask = (call: CallMember): Promise<DecisionHint[]> =>
        everyPage(
          async (skip) =>
            (await call(committerRoutes.findDecisions, { agentId, decisionId, skip })).decisions,
        );
      const answers = await Promise.allSettled((await reach(agentId)).map(ask));
      return answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
    },
  };
}

async function everyPage<Item>(page: (skip: number) => Promise<Item[]>): Promise<Item[]> {
  const items: Item[] = [];
  for (let pages = 0; pages < MAX_PAGES && items.length === pages * MAX_HINTS; pages++) {
    items.push(...(await page(items.length)));
  }
  return items;
}
