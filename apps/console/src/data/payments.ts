// An agent's books. The page opens with the latest payments in full, and reads every record only when asked to.
import { type Entry, withAssets } from "@quorate/forms/books";
import type { Agent } from "@quorate/protocol";
import { listPayments } from "@quorate/sdk";
import { openBooks, type Spending } from "@quorate/sdk/internal";
import { skipToken, type UseQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useSession } from "../wallet/session.tsx";
import { useDocket } from "./decisions.ts";
import { scopeOf } from "./finance.ts";
import { useNetwork } from "./network.ts";

/** Each costs a call, and the check of its record. */
const LATEST_DECISIONS = 20;

/** `rows` are the last of `paid`, with their references. If `isWhole`, no payment is missing from `paid`. */
export type Ledger = { rows: Entry[]; paid: Entry<Spending>[]; isWhole: boolean };

export function hasEveryRow({ rows, paid, isWhole }: Ledger): boolean {
  return isWhole && rows.length === paid.length;
}

export type Payments = {
  ledger: Ledger | undefined;
  /** What is being read, or was read last. */
  query: UseQueryResult<unknown>;
  /** Has `ledger` hold every row from now on. */
  readAll(): Promise<Ledger>;
};

export function usePayments(agent: Agent): Payments {
  const network = useNetwork();
  const { connection, site } = network;
  const { agentId, committeeId } = agent;
  const { reader } = useSession();
  const queries = useQueryClient();
  const nodes = site.committees.includes(committeeId) ? reader : undefined;
  const docket = useDocket(agentId);
  const outlines = docket.data?.outlines;
  const [wantsAll, setWantsAll] = useState(false);

  const who = nodes?.signer.address;
  // They are read again only when a decision is made or has run.
  const stage = [outlines?.length, outlines?.filter(({ executed }) => executed).length];
  const optionsOf = (part: string) => ({
    queryKey: ["payments", agentId, who, part, ...stage],
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    refetchInterval: false as const,
    structuralSharing: false,
    placeholderData: (ledger?: Ledger, query?: { queryKey: readonly unknown[] }) =>
      query?.queryKey[2] === who ? ledger : undefined,
  });

  async function getAll(): Promise<Ledger> {
    const rows = await withAssets(scopeOf(network), await listPayments(connection, nodes, { agentId }));
    return { rows, paid: rows, isWhole: true };
  }
  const all = useQuery<Ledger>({ ...optionsOf("all"), queryFn: getAll, enabled: wantsAll });
  const opening = useQuery<Ledger>({
    ...optionsOf("latest"),
    enabled: !all.data,
    queryFn: outlines
      ? async () => {
          const query = { agent, outlines, most: LATEST_DECISIONS };
          const { latest, earlier, isWhole } = await openBooks(connection, nodes, query);
          const paid = await withAssets(scopeOf(network), [...earlier, ...latest]);
          return { rows: paid.slice(earlier.length) as Entry[], paid, isWhole };
        }
      : skipToken,
  });

  const ledger = all.data ?? opening.data;
  return {
    ledger,
    query: wantsAll ? all : outlines ? opening : docket,
    async readAll() {
      if (!wantsAll && ledger && hasEveryRow(ledger) && !opening.isPlaceholderData) return ledger;
      setWantsAll(true);
      return queries.fetchQuery({ ...optionsOf("all"), queryFn: getAll });
    },
  };
}
