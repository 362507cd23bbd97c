// What anyone may read. A key that starts with "agent" and an ID is read again when a block touches that agent.

import { type Agent, ETH, type LandedEntry, stringify } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import {
  type Asset,
  assetOf,
  assetsIn,
  countAgents,
  describeTerms,
  getNumberedEntries,
} from "@quorate/sdk/internal";
import { keepPreviousData, type QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { useSession } from "../wallet/session.tsx";
import { TICK_MS } from "./live.ts";
import { type Network, useNetwork } from "./network.ts";

/** A deposit is no event of the agent's. */
const FUNDS_MS = 15_000;

const AGENTS_MS = 600_000;

const settled = { staleTime: Number.POSITIVE_INFINITY, refetchInterval: false } as const;

export function useAgents(): UseQueryResult<Agent[]> {
  const { connection, getLatest } = useNetwork();
  async function queryFn(): Promise<Agent[]> {
    const at = { blockHash: (await getLatest()).hash };
    const length = await countAgents(connection, at);
    return Promise.all(Array.from({ length }, (_, index) => sdk.getAgent(connection, index + 1, at)));
  }
  // `followChain` keeps it up to date.
  const slow = { staleTime: AGENTS_MS, refetchInterval: AGENTS_MS, gcTime: AGENTS_MS };
  return useQuery({ queryKey: ["agents"], queryFn, ...slow });
}

export function useAgent(agentId: number): UseQueryResult<Agent> {
  const { connection } = useNetwork();
  return useQuery({ queryKey: ["agent", agentId], queryFn: () => sdk.getAgent(connection, agentId) });
}

function getToken({ connection }: Network, queries: QueryClient, address: Address): Promise<sdk.Token> {
  const queryFn = (): Promise<sdk.Token> => sdk.getToken(connection, address);
  return queries.fetchQuery({ queryKey: ["token", address], queryFn, ...settled });
}

/** `balance` is absent for a token that will not say. */
export type Holding = {
  asset: Asset;
  balance: bigint | undefined;
  budget?: sdk.Budget & { spent: bigint; windowEnd: number };
};

/** Each asset with a budget, and whatever the agent holds of ETH and the operator's tokens. */
export function useHoldings({ agentId, account }: Agent): UseQueryResult<Holding[]> {
  const network = useNetwork();
  const { connection, site } = network;
  return useQuery({
    queryKey: ["agent", agentId, "holdings"],
    refetchInterval: FUNDS_MS,
    async queryFn({ client }) {
      const at = { blockHash: (await network.getLatest()).hash };
      const { budgets } = await sdk.getPolicy(connection, agentId, at);
      const addresses = new Set([ETH, ...budgets.map(({ asset }) => asset), ...Object.values(site.tokens)]);
      const holdingOf = async (address: Address): Promise<Holding[]> => {
        const budget = budgets.find(({ asset }) => asset === address);
        const balance = await sdk.getBalance(connection, address, account).catch((error) => {
          if (!sdk.isQuorateError(error, "reverted")) throw error;
          return undefined;
        });
        if (!budget && !balance) return [];
        const asset = assetOf(await getToken(network, client, address), site.tokens);
        const used = budget && { ...budget, ...(await sdk.getSpent(connection, agentId, address, at)) };
        return [{ asset, balance, budget: used }];
      };
      return (await Promise.all([...addresses].map(holdingOf))).flat();
    },
  });
}

export function useHistoryLength(agentId: number): UseQueryResult<number> {
  const { connection } = useNetwork();
  const queryFn = async (): Promise<number> => (await sdk.getHistoryHead(connection, agentId)).length;
  return useQuery({ queryKey: ["agent", agentId, "length"], queryFn });
}

/** The interactions with these numbers, ascending. A page reads only those that it shows. */
export function useEntries(agentId: number, seqs: readonly number[]): UseQueryResult<LandedEntry[]> {
  const { connection } = useNetwork();
  return useQuery({
    queryKey: ["entries", agentId, seqs],
    queryFn: () => getNumberedEntries(connection, agentId, seqs),
    placeholderData: keepPreviousData,
  });
}

export function useTerms(decision: Parameters<typeof sdk.getTerms>[1]): UseQueryResult<sdk.Terms> {
  const network = useNetwork();
  const { connection, site } = network;
  const { agentId, action, bounds, hold } = decision;
  const subject = { agentId, action, bounds, hold };
  const addressBook = useAddressBook(agentId);
  // The rows of a list share their agent's wallet and their tokens.
  async function queryFn({ client }: { client: QueryClient }): Promise<sdk.Terms> {
    const queryFn = async (): Promise<Address> => (await sdk.getAgent(connection, agentId)).account;
    const [account, described] = await Promise.all([
      client.fetchQuery({ queryKey: ["account", agentId], queryFn, ...settled }),
      Promise.all(assetsIn(connection, subject).map((asset) => getToken(network, client, asset))),
    ]);
    return describeTerms(connection, subject, { tokens: site.tokens, addressBook, account, described });
  }
  const queryKey = ["terms", stringify(subject), addressBook];
  // The names may come later than the terms, which stay on the page meanwhile. No other decision's ever do.
  return useQuery({
    queryKey,
    queryFn,
    placeholderData: (terms, query) => (query?.queryKey[1] === queryKey[1] ? terms : undefined),
    ...settled,
  });
}

/** Only a reader who has signed in gets it. */
export function useAddressBook(agentId: number): sdk.AddressBook | undefined {
  const { connection } = useNetwork();
  const { reader } = useSession();
  const queryFn = async (): Promise<sdk.AddressBook | null> =>
    (reader && (await sdk.getAddressBook(connection, reader, agentId).catch(() => null))) ?? null;
  const queryKey = ["agent", agentId, "address book", reader?.signer.address];
  // Each row of a list asks for it.
  return useQuery({ queryKey, queryFn, staleTime: FUNDS_MS, gcTime: 0 }).data ?? undefined;
}

export function useGrants(agentId: number): UseQueryResult<sdk.Grant[]> {
  const { connection } = useNetwork();
  const queryFn = (): Promise<sdk.Grant[]> => sdk.getAgentGrants(connection, agentId);
  return useQuery({ queryKey: ["agent", agentId, "grants"], queryFn, refetchInterval: TICK_MS });
}

export function useBlockTime(blockNumber: number): number | undefined {
  const { connection } = useNetwork();
  const queryFn = async (): Promise<number> => (await sdk.getPin(connection, blockNumber)).timestamp;
  return useQuery({ queryKey: ["time", blockNumber], queryFn, ...settled }).data;
}
