import type { DecisionReport, RunTerms } from "@quorate/sdk";
import type { Message } from "@quorate/sdk/internal";
import { type ReactNode, useState } from "react";
import { Badge, Card } from "../../parts/layout.tsx";
import { Party, Words } from "../../parts/values.tsx";
import { count } from "../../words/text.ts";
import type { Unusual } from "../../words/unusual.ts";
import { type Cause, Invoice } from "./purpose.tsx";

/** From this many lines on, a run can be searched. */
const MANY = 8;

type Row = RunTerms["lines"][number] & {
  number: number;
  reference?: string;
  remark?: string;
  invoice?: Message;
};

export function Run(props: {
  run: RunTerms;
  report: DecisionReport;
  cause: Cause;
  unusual: Unusual | undefined;
}): ReactNode {
  const { run, report, cause, unusual } = props;
  const [search, setSearch] = useState("");
  const rows = run.lines.map((line, index): Row => {
    const isChanged = unusual?.changedWallets.some(({ known, named }) => [known, named].includes(line.payee));
    const isNew = unusual?.newPayees.includes(line.payee);
    return {
      ...line,
      number: index + 1,
      reference: report.lineKeys?.[index]?.reference,
      remark: isChanged ? "Changed wallet" : isNew ? "New payee" : undefined,
      invoice: cause.invoices[index],
    };
  });
  const sought = search.trim().toLowerCase();
  const shown = rows.filter(({ name, payee, reference, remark, text }) =>
    [name, payee, reference, remark, text].some((it) => it?.toLowerCase().includes(sought)),
  );
  return (
    <>
      {cause.leftOut.length > 0 && (
        <Card title="Left out of this run">
          <ul className="items">
            {cause.leftOut.map((sentence, index) => (
              <li key={index}>
                <Words>{sentence}</Words>
              </li>
            ))}
          </ul>
        </Card>
      )}
      <Card title="Lines">
        <p role="status">
          <strong>{run.totals.map(({ text }) => text).join(" and ")}</strong> in{" "}
          {count(rows.length, "payment")}, all or none.{sought && ` The search finds ${shown.length}.`}
        </p>
        {rows.length >= MANY && (
          <label>
            Find a line by name, address, reference or amount
            <input type="search" value={search} onChange={({ target }) => setSearch(target.value)} />
          </label>
        )}
        <Lines rows={shown} />
      </Card>
    </>
  );
}

export function Lines({ rows }: { rows: readonly Row[] }): ReactNode {
  return (
    <ol className="items lines">
      {rows.map((row) => (
        <Line key={row.number} {...row} />
      ))}
    </ol>
  );
}

function Line({ number, payee, name, text, reference, remark, invoice }: Row): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <div className="entry">
        <span className="quiet">{number}</span>
        <div className="stack">
          {(name || reference || remark) && (
            <div className="line">
              {name && <bdi>{name}</bdi>}
              {reference && (
                <span className="quiet">
                  <Words>{reference}</Words>
                </span>
              )}
              {remark && <Badge tone="warn">{remark}</Badge>}
            </div>
          )}
          <Party address={payee} />
        </div>
        <div className="stack sum">
          <strong>{text}</strong>
          {invoice && (
            <button
              type="button"
              aria-label={`Invoice of line ${number}`}
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              Invoice
            </button>
          )}
        </div>
      </div>
      {isOpen && invoice && <Invoice {...invoice} />}
    </li>
  );
}
