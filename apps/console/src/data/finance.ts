// What the pages for payments and settings read.
import { findMandates } from "@quorate/forms/find-mandates";
import type { AgentScope, Scope } from "@quorate/forms/scope";
import type { Agent, TriggerReport } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { type Asset, assetOf, coinOf, readEach } from "@quorate/sdk/internal";
import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { useSession } from "../wallet/session.tsx";
import { type Network, useNetwork } from "./network.ts";
import { committeeOf } from "./records.ts";

/** A mandate is no event of the agent's, and nor is a trigger that failed. */
const UNANNOUNCED_MS = 15_000;

export function scopeOf({ connection, site }: Network): Scope {
  return { connection, config: site };
}

/** Absent until someone signs in. */
export function useAgentScope(agent: Agent): AgentScope | undefined {
  const network = useNetwork();
  const { wallet } = useSession();
  return wallet && { home: scopeOf(network), connection: network.connection, agent, nodes: wallet.nodes };
}

/** The symbols that a form offers: the operator's tokens, and then the native coin. */
export function useSymbols(): string[] {
  const { connection, site } = useNetwork();
  return [...Object.keys(site.tokens), coinOf(connection).symbol];
}

export async function getAssets(
  { connection, site }: Network,
  addresses: readonly Address[],
): Promise<(address: Address) => Asset> {
  const tokens = await readEach([...new Set(addresses)], (it) => sdk.getToken(connection, it));
  const assets = new Map(tokens.map((token) => [token.asset, assetOf(token, site.tokens)]));
  return (address) => assets.get(address) as Asset;
}

export type ShownPolicy = { policy: sdk.Policy; budgets: { budget: sdk.Budget; asset: Asset }[] };

export function usePolicy(agentId: number): UseQueryResult<ShownPolicy> {
  const network = useNetwork();
  return useQuery({
    queryKey: ["agent", agentId, "shown policy"],
    async queryFn() {
      const policy = await sdk.getPolicy(network.connection, agentId);
      const assetAt = await getAssets(
        network,
        policy.budgets.map(({ asset }) => asset),
      );
      return { policy, budgets: policy.budgets.map((budget) => ({ budget, asset: assetAt(budget.asset) })) };
    },
  });
}

export type ShownMandate = { mandate: sdk.MandateState; asset: Asset };

/** The live ones. Anyone can grant one in a worthless token, so those in the operator's tokens come first. */
export function useMandates(agentId: number): UseQueryResult<ShownMandate[]> {
  const network = useNetwork();
  const { connection } = network;
  return useQuery({
    queryKey: ["agent", agentId, "live mandates"],
    refetchInterval: UNANNOUNCED_MS,
    async queryFn() {
      if (!connection.deployment.contracts.Mandates) return [];
      const mandates = (await findMandates(connection, { agentId })).filter(({ live }) => live);
      const assetAt = await getAssets(
        network,
        mandates.map(({ token }) => token),
      );
      return mandates
        .map((mandate) => ({ mandate, asset: assetAt(mandate.token) }))
        .sort((a, b) => Number(b.asset.isListed) - Number(a.asset.isListed));
    },
  });
}

export function useTriggers(agent: Agent): UseQueryResult<TriggerReport[]> {
  const network = useNetwork();
  const { reader } = useSession();
  return useQuery({
    queryKey: ["agent", agent.agentId, "triggers", reader?.signer.address],
    gcTime: 0,
    refetchInterval: UNANNOUNCED_MS,
    queryFn: reader
      ? async () => {
          await committeeOf(network, agent);
          return sdk.listTriggers(network.connection, reader, agent.agentId);
        }
      : skipToken,
  });
}
