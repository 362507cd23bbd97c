import { type Entry, isoOf, totalsOf, withAssets } from "@quorate/forms/books";
import type { Agent } from "@quorate/protocol";
import { listPayments } from "@quorate/sdk";
import { formatAmount } from "@quorate/sdk/internal";
import { skipToken, type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { formatUnits } from "viem";
import { useDocket } from "../../data/decisions.ts";
import { scopeOf } from "../../data/finance.ts";
import { useNetwork } from "../../data/network.ts";
import { download } from "../../parts/download.ts";
import { Choice, Field, Payee } from "../../parts/fields.tsx";
import { Card } from "../../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../../parts/states.tsx";
import { Words } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";
import { useSession } from "../../wallet/session.tsx";
import { Withheld } from "../../wallet/sign-in.tsx";
import { count } from "../../words/text.ts";
import { Chart } from "./payments/chart.tsx";

const PAGE = 50;

/** They cost a few calls for each decision, so they are read again only when a decision is made or ends. */
function usePayments({ agentId, committeeId }: Agent): UseQueryResult<Entry[]> {
  const network = useNetwork();
  const { reader } = useSession();
  const nodes = network.site.committees.includes(committeeId) ? reader : undefined;
  const decisions = useDocket(agentId);
  const { outlines = [], open = [] } = decisions.data ?? {};
  const who = nodes?.signer.address;
  return useQuery({
    queryKey: ["payments", agentId, who, outlines.length, outlines[0]?.blockNumber, open.length],
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
    refetchInterval: false,
    structuralSharing: false,
    placeholderData: (entries, query) => (query?.queryKey[2] === who ? entries : undefined),
    queryFn: decisions.isPending
      ? skipToken
      : async () => withAssets(scopeOf(network), await listPayments(network.connection, nodes, { agentId })),
  });
}

const everything = { search: "", since: "", until: "", asset: "", payer: "", approval: "" };
type Filter = typeof everything;

/** Its dates are days in UTC with both ends included, as those of `quorate payments` are. */
function matches({ payment, asset }: Entry, filter: Filter): boolean {
  const { payee, payeeName, reference, txHash, amount, approver, payer, time } = payment;
  const day = isoOf(time).slice(0, 10);
  const text = [
    payee,
    payeeName,
    reference,
    txHash,
    formatAmount(amount, asset),
    formatUnits(amount, asset.decimals ?? 0),
  ].join("\n");
  return (
    text.toLowerCase().includes(filter.search.trim().toLowerCase()) &&
    filter.since <= day &&
    day <= (filter.until || day) &&
    ["", asset.address].includes(filter.asset) &&
    ["", payer].includes(filter.payer) &&
    ["", approver ? "signed" : "unattended"].includes(filter.approval)
  );
}

export function Payments({ agent }: { agent: Agent }): ReactNode {
  const query = usePayments(agent);
  const entries = query.data;
  if (!entries) return <Loaded query={query}>{() => null}</Loaded>;
  if (entries.length === 0) {
    return (
      <Empty title="Nothing has been paid yet">
        Each payment is listed here once it is on chain.{" "}
        <a href={hrefs.agent(agent.agentId, "pay")}>Make one</a>.
      </Empty>
    );
  }
  return (
    <>
      {entries.some(({ payment }) => payment.key === null) && (
        <Withheld what="A payment's reference" query={query} />
      )}
      <Books agent={agent} entries={entries} />
    </>
  );
}

function Books({ agent, entries }: { agent: Agent; entries: readonly Entry[] }): ReactNode {
  const [filter, setFilter] = useState(everything);
  const [length, setLength] = useState(PAGE);
  const bind = (name: keyof Filter) => ({
    value: filter[name],
    required: false,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      setFilter({ ...filter, [name]: target.value }),
  });
  const found = entries.filter((entry) => matches(entry, filter));
  const assets = new Map(entries.map(({ asset }) => [asset.address, asset.name]));
  const payers = new Map(
    entries.map(({ payment: { payer } }) => [payer, payer === agent.account ? "The agent's wallet" : payer]),
  );
  const saving = useMutation({
    async mutationFn() {
      const { paymentsCsv } = await import("@quorate/forms/payments-csv");
      download(`payments-agent-${agent.agentId}.csv`, "text/csv", paymentsCsv(found));
    },
  });
  return (
    <>
      <search className="card fields filters">
        <Field label="Search" type="search" {...bind("search")} />
        <Field label="From" type="date" {...bind("since")} />
        <Field label="To" type="date" {...bind("until")} />
        <Choice label="Asset" options={[["", "Any"], ...assets]} {...bind("asset")} />
        <Choice label="Paid from" options={[["", "Any"], ...payers]} {...bind("payer")} />
        <Choice
          label="Approval"
          options={[
            ["", "Any"],
            ["unattended", "Unattended"],
            ["signed", "Signed by a person"],
          ]}
          {...bind("approval")}
        />
      </search>
      {found.length > 0 && <Chart agent={agent} entries={found} />}
      <Card title="Payments">
        <div className="line spread">
          <p className="total" role="status">
            Total: {totalsOf(found)} in {count(found.length, "payment")}
          </p>
          <button type="button" onClick={() => saving.mutate()}>
            Download CSV
          </button>
        </div>
        {saving.error && <Failure error={saving.error} />}
        {found.length > 0 && <Table agent={agent} entries={found.slice(-length)} />}
        {found.length > length && (
          <button type="button" onClick={() => setLength(length + 4 * PAGE)}>
            Show earlier payments
          </button>
        )}
      </Card>
    </>
  );
}

function Table({ agent, entries }: { agent: Agent; entries: readonly Entry[] }): ReactNode {
  const rows = entries.map(({ payment, asset }, index) => (
    <tr key={index}>
      <td className="day">
        <a href={hrefs.decision(agent.agentId, payment.decisionId)}>{isoOf(payment.time).slice(0, 10)}</a>
        <small>{payment.approver ? "Signed" : "Unattended"}</small>
      </td>
      <td className="whole">
        <Payee address={payment.payee} name={payment.payeeName} />
        <small>
          <Words isBrief>{payment.reference ?? ""}</Words>
        </small>
      </td>
      <td className="amount">
        {payment.isEstimate && "about "}
        {formatAmount(payment.amount, asset)}
        {payment.payer !== agent.account && <small>Under a mandate</small>}
      </td>
    </tr>
  ));
  return (
    <table className="ledger" aria-label="Payments, newest first">
      <thead>
        <tr>
          <th>Day (UTC)</th>
          <th>Payee and reference</th>
          <th className="amount">Amount</th>
        </tr>
      </thead>
      <tbody>{rows.reverse()}</tbody>
    </table>
  );
}
