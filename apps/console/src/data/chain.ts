// What anyone may read. A key that starts with "agent" and an ID is read again when a block touches that agent.

import { type Agent, ETH, hasAction, type LandedEntry, stringify } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { type Asset, assetOf, getProvenEntries } from "@quorate/sdk/internal";
import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Address, Hash } from "viem";
import { useSession } from "../wallet/session.tsx";
import { TICK_MS } from "./live.ts";
import { type Network, useNetwork } from "./network.ts";

/** A deposit is no event of the agent's. */
const FUNDS_MS = 15_000;

const settled = { staleTime: Number.POSITIVE_INFINITY, refetchInterval: false } as const;

export function useAgents(): UseQueryResult<Agent[]> {
  const { connection } = useNetwork();
  return useQuery({ queryKey: ["agents"], queryFn: () => sdk.listAgents(connection) });
}

export function useAgent(agentId: number): UseQueryResult<Agent> {
  const { connection } = useNetwork();
  return useQuery({ queryKey: ["agent", agentId], queryFn: () => sdk.getAgent(connection, agentId) });
}

async function getAsset({ connection, site }: Network, address: Address): Promise<Asset> {
  return assetOf(await sdk.getToken(connection, address), site.tokens);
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
      const { budgets } = await sdk.getPolicy(connection, agentId);
      const addresses = new Set([ETH, ...budgets.map(({ asset }) => asset), ...Object.values(site.tokens)]);
      const holdingOf = async (address: Address): Promise<Holding[]> => {
        const budget = budgets.find(({ asset }) => asset === address);
        const balance = await sdk.getBalance(connection, address, account).catch((error) => {
          if (!sdk.isQuorateError(error, "reverted")) throw error;
          return undefined;
        });
        if (!budget && !balance) return [];
        const queryFn = (): Promise<Asset> => getAsset(network, address);
        const asset = await client.fetchQuery({ queryKey: ["asset", address], queryFn, ...settled });
        const used = budget && { ...budget, ...(await sdk.getSpent(connection, agentId, address)) };
        return [{ asset, balance, budget: used }];
      };
      return (await Promise.all([...addresses].map(holdingOf))).flat();
    },
  });
}

export function useEntries(agentId: number): UseQueryResult<LandedEntry[]> {
  const { connection } = useNetwork();
  return useQuery({
    queryKey: ["agent", agentId, "entries"],
    queryFn: ({ client, queryKey }) => getProvenEntries(connection, agentId, client.getQueryData(queryKey)),
    // The list must come back as the very object that was proven.
    structuralSharing: false,
  });
}

/** Newest first. */
export function useDecisions(agentId: number): UseQueryResult<sdk.Decision[]> {
  const { connection } = useNetwork();
  return useQuery({
    queryKey: ["agent", agentId, "decisions"],
    queryFn: async () =>
      (await sdk.listDecisions(connection, agentId)).toSorted((a, b) => b.decidedAt - a.decidedAt),
  });
}

/** `blocked` is why an approved action would not run now. `isChanged` says that an earlier attempt differed. */
export type Case = {
  decision: sdk.Decision;
  approver: Address;
  blocked: string | undefined;
  isChanged: boolean;
};

export function useDecision(agentId: number, decisionId: Hash): UseQueryResult<Case> {
  const { connection } = useNetwork();
  return useQuery({
    queryKey: ["agent", agentId, "decision", decisionId],
    async queryFn() {
      const decision = await sdk.getDecision(connection, decisionId);
      // Else a link could show one agent's name over another's payment.
      if (decision?.agentId !== agentId) {
        const message = "This agent has no such decision. Check that the whole link was copied.";
        throw new sdk.QuorateError("not_found", message);
      }
      const { holder } = await sdk.getApprover(connection, agentId);
      const isDue = decision.status === "approved" && hasAction(decision.action);
      const blocked = isDue ? await sdk.checkExecution(connection, decision) : undefined;
      return { decision, approver: holder, blocked, isChanged: await sdk.hasChanged(connection, decision) };
    },
  });
}

export function useTerms(decision: sdk.Decision): UseQueryResult<sdk.Terms> {
  const { connection, site } = useNetwork();
  const { agentId, action, bounds, hold } = decision;
  const subject = { agentId, action, bounds, hold };
  const addressBook = useAddressBook(agentId);
  const queryFn = (): Promise<sdk.Terms> =>
    sdk.getTerms(connection, subject, { tokens: site.tokens, addressBook });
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
  return useQuery({ queryKey, queryFn }).data ?? undefined;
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
