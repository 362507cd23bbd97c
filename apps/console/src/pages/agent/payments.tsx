import { type Entry, isoOf, totalsOf } from "@quorate/forms/books";
import { type Agent, sameJson } from "@quorate/protocol";
import { formatAmount } from "@quorate/sdk/internal";
import { useMutation } from "@tanstack/react-query";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { formatUnits } from "viem";
import { hasEveryRow, type Ledger, type Payments as Read, usePayments } from "../../data/payments.ts";
import { download } from "../../parts/download.ts";
import { Choice, Field, Payee } from "../../parts/fields.tsx";
import { Card } from "../../parts/layout.tsx";
import { Busy, Empty, Failure, Loaded, Unread } from "../../parts/states.tsx";
import { Words } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";
import { Withheld } from "../../wallet/sign-in.tsx";
import { count } from "../../words/text.ts";
import { Chart } from "./payments/chart.tsx";

const PAGE = 50;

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
  const payments = usePayments(agent);
  const { ledger, query } = payments;
  if (!ledger) return <Loaded query={query}>{() => null}</Loaded>;
  if (ledger.paid.length === 0 && ledger.isWhole) {
    return (
      <Empty title="Nothing has been paid yet">
        Each payment is listed here once it is on chain.{" "}
        <a href={hrefs.agent(agent.agentId, "pay")}>Make one</a>.
      </Empty>
    );
  }
  const isWithheld = ledger.rows.some(({ payment }) => payment.key === null);
  return (
    <>
      {isWithheld ? <Withheld what="A payment's reference" query={query} /> : <Unread queries={[query]} />}
      <Books agent={agent} {...payments} ledger={ledger} />
    </>
  );
}

function Books({ agent, ledger, query, readAll }: Read & { agent: Agent; ledger: Ledger }): ReactNode {
  const [filter, setFilter] = useState(everything);
  const [length, setLength] = useState(PAGE);
  // Its failure is the query's, which the page shows.
  const readRest = (): void => void readAll().catch(() => {});
  const bind = (name: keyof Filter) => ({
    value: filter[name],
    required: false,
    onChange({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) {
      setFilter({ ...filter, [name]: target.value });
      readRest();
    },
  });
  const { rows, paid, isWhole } = ledger;
  const isFiltered = !sameJson(filter, everything);
  // A total of only some of the matches would pass for all of them.
  const isWaiting = isFiltered && !hasEveryRow(ledger);
  const found = isWaiting ? [] : rows.filter((entry) => matches(entry, filter));
  const summed = isFiltered ? found : paid;
  const assets = new Map(paid.map(({ asset }) => [asset.address, asset.name]));
  const payers = new Map(
    paid.map(({ payment: { payer } }) => [payer, payer === agent.account ? "The agent's wallet" : payer]),
  );
  const saving = useMutation({
    async mutationFn() {
      const [{ paymentsCsv }, all] = await Promise.all([import("@quorate/forms/payments-csv"), readAll()]);
      const csv = paymentsCsv(all.rows.filter((entry) => matches(entry, filter)));
      download(`payments-agent-${agent.agentId}.csv`, "text/csv", csv);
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
      {!isWhole && (
        <div className="note warn">
          <p>
            The chart and the total have only the latest payments, since the earlier ones are slow to read.
          </p>
          <button type="button" onClick={readRest}>
            Read them all
          </button>
        </div>
      )}
      {summed.length > 0 && <Chart agent={agent} entries={summed} />}
      <Card title="Payments">
        <div className="line spread">
          <p className="total" role="status">
            {!isWaiting &&
              `${isWhole ? "Total" : "The latest"}: ${totalsOf(summed)} in ${count(summed.length, "payment")}`}
          </p>
          <button type="button" onClick={() => saving.mutate()}>
            Download CSV
          </button>
        </div>
        {saving.error && <Failure error={saving.error} />}
        {query.isFetching && !hasEveryRow(ledger) && <Busy>Reading the payments…</Busy>}
        {found.length > 0 && <Table agent={agent} entries={found.slice(-length)} />}
        {summed.length > Math.min(found.length, length) && (
          <button
            type="button"
            onClick={() => {
              setLength(length + 4 * PAGE);
              if (found.length < length + 4 * PAGE) readRest();
            }}
          >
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
