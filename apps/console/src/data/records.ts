// What only a signed-in reader may see. It is keyed by the reader, and dropped as soon as no page shows it.
import {
  type Agent,
  type Committee,
  committerRoutes,
  type Definition,
  grantsOf,
  hashRecord,
  type InteractionRecord,
  type LandedEntry,
  type Member,
  QuorateError,
  type Vote,
  withoutParts,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { getGrantStates, getRecords, reportFrom } from "@quorate/sdk/internal";
import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Hash } from "viem";
import { useSession } from "../wallet/session.tsx";
import { useEntries } from "./chain.ts";
import { TICK_MS } from "./live.ts";
import { type Network, useNetwork } from "./network.ts";

/** A member may be a few blocks behind the page. */
const MISSING_MS = 15_000;

const guarded = { gcTime: 0, refetchInterval: false } as const;

/** The agent's committee, if the browser will let the page call it. */
export async function committeeOf({ connection, site }: Network, agent: Agent): Promise<Committee> {
  if (site.committees.includes(agent.committeeId)) return sdk.getCommittee(connection, agent.committeeId);
  const message =
    "This console does not work with the agent's committee. Use the console of one of its members.";
  throw new QuorateError("agent_unavailable", message);
}

export type Records = {
  /** By hash. One that the reader may not see is absent. */
  found: ReadonlyMap<Hash, InteractionRecord>;
  query: UseQueryResult<unknown>;
};

export function useRecords(agent: Agent, entries: readonly LandedEntry[]): Records {
  const network = useNetwork();
  const { connection } = network;
  const { reader } = useSession();
  const { agentId } = agent;
  const query = useQuery({
    ...guarded,
    queryKey: ["records", reader?.signer.address, agent.epoch, entries.map(({ record }) => record)],
    queryFn: reader
      ? async (): Promise<InteractionRecord[]> => {
          if (entries.length === 0) return [];
          const committee = await committeeOf(network, agent);
          return [...(await getRecords(connection, reader, { agentId, committee, entries })).values()];
        }
      : skipToken,
    placeholderData: reader && keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.length ?? 0) < entries.length && MISSING_MS,
  });

  // Text that is on the screen when its grant ends must leave it.
  const records = query.data ?? [];
  const grantIds = [...new Set(records.flatMap(grantsOf))];
  const { data: states = [] } = useQuery({
    queryKey: ["grants", grantIds],
    queryFn: () => getGrantStates(connection, grantIds),
    placeholderData: keepPreviousData,
    refetchInterval: TICK_MS,
  });
  const hasEnded = (grantId: number): boolean =>
    states.some((it) => it.grantId === grantId && it.status !== "live");
  return { found: new Map(records.map((it) => [hashRecord(it), withoutParts(it, hasEnded)])), query };
}

export type Verdicts = Pick<Records, "query"> & {
  explain(decision: sdk.Decision): sdk.DecisionReport;
  /** Nothing, if the record disagrees with the chain. */
  find(decision: sdk.Decision): { seq: number; record: InteractionRecord } | undefined;
};

/** The interactions in which `decisions` were made. */
export function useVerdicts(agent: Agent, decisions: readonly sdk.Decision[]): Verdicts {
  const { connection } = useNetwork();
  const all = useEntries(agent.agentId);
  const blocks = new Set(decisions.map(({ decidedAt }) => decidedAt));
  const entries = all.data?.filter(({ blockNumber }) => blocks.has(blockNumber)) ?? [];
  const { found, query } = useRecords(agent, entries);
  return {
    query: all.data ? query : all,
    explain: (decision) => reportFrom(connection, decision, entries, found),
    find(decision) {
      const { seq, discrepancy } = reportFrom(connection, decision, entries, found);
      const entry = entries.find((it) => it.seq === seq);
      const record = entry && !discrepancy ? found.get(entry.record) : undefined;
      return entry && record && { seq: entry.seq, record };
    },
  };
}

export function useDefinition(agent: Agent, isNeeded: boolean): Definition | undefined {
  const { connection } = useNetwork();
  const { reader } = useSession();
  return useQuery({
    ...guarded,
    queryKey: ["definition", reader?.signer.address, agent.definitionHash],
    queryFn: reader && isNeeded ? () => sdk.getDefinition(connection, reader, agent) : skipToken,
  }).data;
}

export type Tally = { member: Member; votes: Vote[] };

/** One member's account of a request's candidates, by choice one that checked them. Null once all have let it go. */
export function useTally(agent: Agent, { header }: InteractionRecord): UseQueryResult<Tally | null> {
  const network = useNetwork();
  const { reader } = useSession();
  const input = { agentId: agent.agentId, requestId: header.job.requestId, waitMs: 0 };

  async function ask(nodes: sdk.NodeClient): Promise<Tally | null> {
    const { members } = await committeeOf(network, agent);
    const errors: unknown[] = [];
    let best: Tally | null = null;
    for (const member of members) {
      const status = await nodes
        .call(member, committerRoutes.requestStatus, input)
        .catch((error) => void errors.push(error));
      if (status?.status !== "committed" || status.votes.length === 0) continue;
      const tally = { member, votes: status.votes };
      if (status.votes.some((vote) => vote.status === "valid")) return tally;
      best ??= tally;
    }
    if (errors.length === members.length) throw errors[0];
    return best;
  }
  return useQuery({
    ...guarded,
    queryKey: ["tally", reader?.signer.address, input],
    queryFn: reader ? () => ask(reader) : skipToken,
  });
}
