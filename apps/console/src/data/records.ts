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
import { askInTurn, getEntriesIn, getGrantStates, getRecords, reportFrom } from "@quorate/sdk/internal";
import { keepPreviousData, skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Hash } from "viem";
import { useSession } from "../wallet/session.tsx";
import { TICK_MS } from "./live.ts";
import { type Network, useNetwork } from "./network.ts";

/** A member may be a few blocks behind the page. */
const MISSING_MS = 15_000;

const guarded = { gcTime: 0, refetchInterval: false } as const;
const unchanging = { staleTime: Number.POSITIVE_INFINITY, refetchInterval: false } as const;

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

/** Whether a grant has ended, for those in `grantIds`. */
export function useEnded(grantIds: readonly number[]): (grantId: number) => boolean {
  const { connection } = useNetwork();
  const { data: states = [] } = useQuery({
    queryKey: ["grants", grantIds],
    queryFn: () => getGrantStates(connection, grantIds),
    placeholderData: keepPreviousData,
    refetchInterval: grantIds.length > 0 && TICK_MS,
  });
  return (grantId) => states.some((it) => it.grantId === grantId && it.status !== "live");
}

/** With no reader, it has those that a public agent put on chain. `held` are any that the page has checked already. */
export function useRecords(
  agent: Agent,
  entries: readonly LandedEntry[],
  held: readonly InteractionRecord[] = [],
): Records {
  const network = useNetwork();
  const { connection, guest } = network;
  const { reader } = useSession();
  const { agentId } = agent;
  const query = useQuery({
    ...guarded,
    queryKey: ["records", reader?.signer.address, agent.epoch, entries.map(({ record }) => record)],
    async queryFn(): Promise<[Hash, InteractionRecord][]> {
      if (entries.length === 0) return [];
      const committee = reader ? await committeeOf(network, agent) : { members: [] };
      return [...(await getRecords(connection, reader ?? guest, { agentId, committee, entries }))];
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      reader !== undefined && (state.data?.length ?? 0) < entries.length && MISSING_MS,
  });

  // Text that is on the screen when its grant ends must leave it.
  const records = [...held.map((it) => [hashRecord(it), it] as const), ...(query.data ?? [])];
  const hasEnded = useEnded([...new Set(records.flatMap(([, it]) => grantsOf(it)))]);
  return { found: new Map(records.map(([hash, it]) => [hash, withoutParts(it, hasEnded)])), query };
}

export type Verdicts = Pick<Records, "query"> & {
  explain(decision: sdk.Decision): sdk.DecisionReport;
  /** Nothing, if the record disagrees with the chain. */
  find(decision: sdk.Decision): { seq: number; record: InteractionRecord } | undefined;
};

/** The interactions in which `decisions` were made. */
export function useVerdicts(agent: Agent, decisions: readonly sdk.Decision[]): Verdicts {
  const { connection } = useNetwork();
  const { agentId } = agent;
  const commits = decisions.map(({ decidedAt, txHashes }) => [decidedAt, txHashes[0]] as const);
  const all = useQuery({
    ...unchanging,
    queryKey: ["commits", agentId, commits],
    async queryFn({ client }) {
      const each = commits.map(async ([block, txHash]) => {
        const queryFn = (): Promise<LandedEntry[]> => getEntriesIn(connection, agentId, block);
        const entries = await client.fetchQuery({
          queryKey: ["commit", agentId, block, txHash],
          queryFn,
          ...unchanging,
        });
        return entries.filter((it) => it.txHash === txHash);
      });
      return [...new Map((await Promise.all(each)).flat().map((it) => [it.seq, it])).values()];
    },
  });
  const entries = all.data ?? [];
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

/** One of the definitions that the agent has had, which its members keep. */
export function useDefinition(agent: Agent, definitionHash: Hash | undefined): Definition | undefined {
  const { connection } = useNetwork();
  const { reader } = useSession();
  return useQuery({
    ...guarded,
    queryKey: ["definition", reader?.signer.address, definitionHash],
    queryFn:
      reader && definitionHash
        ? () => sdk.getDefinition(connection, reader, { ...agent, definitionHash })
        : skipToken,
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
    const [tallies, errors]: [Tally[], unknown[]] = [[], []];
    const isChecked = ({ votes }: Tally): boolean => votes.some(({ status }) => status === "valid");
    await askInTurn(members, async (member, signal) => {
      const status = await nodes
        .call(member, committerRoutes.requestStatus, input, { signal })
        .catch((error) => void errors.push(error));
      if (status?.status === "committed" && status.votes.length > 0)
        tallies.push({ member, votes: status.votes });
      return tallies.some(isChecked);
    });
    if (errors.length === members.length) throw errors[0];
    return tallies.find(isChecked) ?? tallies[0] ?? null;
  }
  return useQuery({
    ...guarded,
    queryKey: ["tally", reader?.signer.address, input],
    queryFn: reader ? () => ask(reader) : skipToken,
  });
}
