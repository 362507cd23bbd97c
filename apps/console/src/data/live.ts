// One loop asks which agents the new blocks touched, and only those agents' queries are read again.
import type { Agent } from "@quorate/protocol";
import { type Connection, getAgent } from "@quorate/sdk";
import { getActiveAgents } from "@quorate/sdk/internal";
import { QueryClient, skipToken, useQuery } from "@tanstack/react-query";

/** How often the page looks at the chain. */
export const TICK_MS = 2_000;

/** For what no event announces: a deadline that passes, a reorg, a log that the RPC gave late. */
export const SWEEP_MS = 60_000;

const CUT_OFF = ["cut-off"];

export function createQueryClient(): QueryClient {
  // The SDK does its own retrying, and the local network is there even when the browser is offline.
  const common = { retry: false, networkMode: "always" } as const;
  return new QueryClient({
    defaultOptions: { queries: { ...common, refetchInterval: SWEEP_MS }, mutations: common },
  });
}

/** Resolves once it knows where the chain is, and goes on for the life of the page. */
export async function followChain(connection: Connection, queries: QueryClient): Promise<void> {
  const getLatest = async (): Promise<number> => Number(await connection.client.getBlockNumber());
  let seen = await getLatest();

  async function renew(queryKey: unknown[]): Promise<void> {
    // A read that is under way may have started before the block.
    await queries.cancelQueries({ queryKey });
    await queries.invalidateQueries({ queryKey });
  }

  async function renewAgents(active: number[]): Promise<void> {
    const known = queries.getQueryData<Agent[]>(["agents"]);
    if (active.length === 0) return;
    if (!known || active.some((agentId) => agentId > known.length)) return renew(["agents"]);
    const fresh = await Promise.all(active.map((agentId) => getAgent(connection, agentId)));
    const agents = known.map((agent) => fresh.find(({ agentId }) => agentId === agent.agentId) ?? agent);
    queries.setQueryData(["agents"], agents);
  }

  async function look(): Promise<void> {
    const latest = await getLatest();
    const active = [...(await getActiveAgents(connection, { fromBlock: seen + 1, toBlock: latest }))];
    seen = latest;
    await Promise.all([renewAgents(active), ...active.map((agentId) => renew(["agent", agentId]))]);
  }

  async function tick(): Promise<void> {
    if (!document.hidden) {
      const isCutOff = await look().then(
        () => false,
        () => true,
      );
      if (!isCutOff && queries.getQueryData(CUT_OFF)) void queries.invalidateQueries();
      queries.setQueryData(CUT_OFF, isCutOff);
    }
    setTimeout(tick, TICK_MS);
  }
  setTimeout(tick, TICK_MS);
}

/** Whether the last look at the chain failed. */
export function useIsCutOff(): boolean {
  return useQuery<boolean>({ queryKey: CUT_OFF, queryFn: skipToken }).data ?? false;
}
