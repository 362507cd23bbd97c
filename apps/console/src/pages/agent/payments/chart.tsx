import type { Entry } from "@quorate/forms/books";
import { periods as lengths } from "@quorate/forms/budget";
import { type Agent, payeeNameOf } from "@quorate/protocol";
import { type Asset, describePeriod, formatAmount, type Spending } from "@quorate/sdk/internal";
import { type ReactNode, useState } from "react";
import { useAddressBook } from "../../../data/chain.ts";
import { useMandates, usePolicy } from "../../../data/finance.ts";
import { Choice } from "../../../parts/fields.tsx";
import { Card } from "../../../parts/layout.tsx";
import { type Period, type Step, spendingOf } from "../../../words/spending.ts";

const steps: Record<Step, number> = { day: lengths.perDay, week: lengths.perWeek, month: lengths.perMonth };
const stepNames = Object.keys(steps) as Step[];

function labelOf({ start }: Period, step: Step): string {
  const parts = step === "month" ? { year: "numeric" as const } : { day: "numeric" as const };
  return start.toLocaleDateString("en-GB", { ...parts, month: "short", timeZone: "UTC" });
}

/** The limit that these payments fall under: a mandate's if one funder made them all, or else the wallet's. */
function useLimit(
  agent: Agent,
  asset: Asset,
  entries: readonly Entry<Spending>[],
): { name: string; perPeriod: bigint; period: number } | undefined {
  const budget = usePolicy(agent.agentId).data?.policy.budgets.find((it) => it.asset === asset.address);
  const mandate = useMandates(agent.agentId).data?.find(
    ({ mandate: { token, funder } }) =>
      token === asset.address && entries.every(({ payment }) => payment.payer === funder),
  )?.mandate;
  return mandate ? { ...mandate, name: "Mandate" } : budget && { ...budget, name: "Budget" };
}

export function Chart({ agent, entries }: { agent: Agent; entries: readonly Entry<Spending>[] }): ReactNode {
  const [picked, setPicked] = useState<{ asset?: string; step?: Step }>({});
  const book = useAddressBook(agent.agentId);
  const assets = [...new Set(entries.map(({ asset }) => asset))];
  const asset =
    assets.find(({ address }) => address === picked.asset) ?? (entries.at(-1) as Entry<Spending>).asset;
  const own = entries.filter((it) => it.asset === asset);
  const limit = useLimit(agent, asset, own);
  const step = picked.step ?? stepNames.find((it) => steps[it] === limit?.period) ?? "month";
  const line = limit?.period === steps[step] ? limit.perPeriod : undefined;

  const { payees, periods } = spendingOf(
    own.map(({ payment }) => payment),
    step,
  );
  const names = [...payees.map((it) => payeeNameOf(book, it) ?? it), "All others"];
  const series = names
    .map((name, index) => ({
      name,
      index,
      total: periods.reduce((sum, { amounts }) => sum + (amounts[index] ?? 0n), 0n),
    }))
    .filter(({ total }) => total > 0n);
  const peak = periods.reduce((most, it) => (it.total > most.total ? it : most));
  const top = line !== undefined && line > peak.total ? line : peak.total;
  const share = (amount: bigint): string => `${Number((amount * 10_000n) / top) / 100}%`;
  const sum = (amount: bigint): string => formatAmount(amount, asset);
  const limitWords = limit && `${limit.name}: ${sum(limit.perPeriod)} ${describePeriod(limit.period)}`;

  return (
    <Card title="Spending">
      <div className="fields filters">
        <Choice
          label="In"
          value={asset.address}
          options={assets.map((it) => [it.address, it.name])}
          onChange={({ target }) => setPicked({ asset: target.value })}
        />
        <Choice
          label="By"
          value={step}
          options={stepNames.map((it) => [it, it])}
          onChange={({ target }) => setPicked({ asset: asset.address, step: target.value as Step })}
        />
      </div>
      <div
        className="chart"
        role="img"
        aria-label={`Spending by ${step}. The most was ${sum(peak.total)}, in the ${step} of ${labelOf(peak, step)}. ${limitWords ?? "No budget"}. The figures follow.`}
      >
        <small>{sum(top)}</small>
        <div className="plot">
          {periods.map((period) => (
            <div
              key={period.start.getTime()}
              className="pile"
              title={`${labelOf(period, step)}: ${sum(period.total)}`}
            >
              {series.map(({ index }) => {
                const amount = period.amounts[index] ?? 0n;
                return (
                  amount > 0n && (
                    <span key={index} className={`series-${index}`} style={{ height: share(amount) }} />
                  )
                );
              })}
            </div>
          ))}
          {line !== undefined && <span className="limit" style={{ bottom: share(line) }} />}
        </div>
        <div className="axis">
          {periods
            .filter((_, index) => index % 3 === 2)
            .map((period) => (
              <small key={period.start.getTime()}>{labelOf(period, step)}</small>
            ))}
        </div>
      </div>
      <ul className="legend">
        {series.map(({ name, index, total }) => (
          <li key={index}>
            <span className={`swatch series-${index}`} />
            <bdi>{name}</bdi>
            <span className="amount">{sum(total)}</span>
          </li>
        ))}
        {limitWords && (
          <li>
            <span className={line === undefined ? "swatch" : "swatch limit"} />
            {limitWords}
          </li>
        )}
      </ul>
      {limit && (
        <small>
          A bar may pass the line: a limit counts only what one payer paid unattended, and its periods begin
          with a payment, not with the calendar.
        </small>
      )}
      <details>
        <summary>The figures</summary>
        <table className="ledger" aria-label={`Spending by ${step}`}>
          <thead>
            <tr>
              <th>From</th>
              <th>By payee</th>
              <th className="amount">Total</th>
            </tr>
          </thead>
          <tbody>
            {periods
              .filter(({ total }) => total > 0n)
              .map((period) => (
                <tr key={period.start.getTime()}>
                  <td className="day">{labelOf(period, step)}</td>
                  <td className="whole">
                    {series.map(({ name, index }) => {
                      const amount = period.amounts[index] ?? 0n;
                      return (
                        amount > 0n && (
                          <div key={index}>
                            <bdi>{name}</bdi>: {sum(amount)}
                          </div>
                        )
                      );
                    })}
                  </td>
                  <td className="amount">{sum(period.total)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </details>
    </Card>
  );
}
