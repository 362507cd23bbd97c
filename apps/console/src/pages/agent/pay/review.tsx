import { totalsOf } from "@quorate/forms/books";
import type { AgentScope } from "@quorate/forms/scope";
import { isRetryable, payeeNameOf, QuorateError, sameJson } from "@quorate/protocol";
import { type PlannedLine, proposeRun, type RunPlan, type RunReport, type SkippedLine } from "@quorate/sdk";
import { formatAmount } from "@quorate/sdk/internal";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import { useAddressBook } from "../../../data/chain.ts";
import { DecisionRow } from "../../../parts/decision.tsx";
import { Confirm } from "../../../parts/dialog.tsx";
import { Payee } from "../../../parts/fields.tsx";
import { Badge, Card, type Tone } from "../../../parts/layout.tsx";
import { Busy, Failure } from "../../../parts/states.tsx";
import { Words } from "../../../parts/values.tsx";
import { count } from "../../../words/text.ts";
import type { Draft } from "./draft.ts";

const reasons: Record<SkippedLine["reason"], [string, Tone]> = {
  paid: ["Already paid", "plain"],
  open: ["Already waiting", "plain"],
  conflict: ["Differs from an earlier one", "bad"],
  unpayable: ["Cannot be paid", "bad"],
};

/** The run is planned again when it is sent. By then a line may be paid, but none may have joined it. */
function requireShown({ lines }: Pick<RunPlan, "lines">, shown: readonly PlannedLine[]): void {
  if (lines.every((line) => shown.some((it) => sameJson(it, line)))) return;
  const message = "A payment that was left out could now be made, so nothing was sent. Review them again.";
  throw new QuorateError("conflict", message, { outcome: "did-not" });
}

function describeLines(lines: readonly PlannedLine[], { assetAt }: Draft): string {
  const total = totalsOf(lines.map((payment) => ({ payment, asset: assetAt(payment.asset) })));
  return `${total} in ${count(lines.length, "payment")}`;
}

export function Review(props: { scope: AgentScope; draft: Draft; onBusy(isBusy: boolean): void }): ReactNode {
  const { scope, draft, onBusy } = props;
  const { connection, nodes, agent } = scope;
  const { run, plan, notes } = draft;
  const isSending = useRef(false);
  const sending = useMutation({
    gcTime: 0,
    mutationFn: (retry: boolean) =>
      proposeRun(connection, nodes, { ...run, retry, onPlan: (it) => requireShown(it, plan.lines) }),
    onSettled() {
      isSending.current = false;
      onBusy(false);
    },
  });
  function send(retry: boolean): void {
    if (isSending.current) return;
    isSending.current = true;
    onBusy(true);
    sending.mutate(retry);
  }
  const top = useRef<HTMLParagraphElement>(null);
  useEffect(() => top.current?.focus(), []);

  const total = describeLines(plan.lines, draft);
  const ask = (label: string, retry: boolean): ReactNode => (
    <Confirm
      label={label}
      title={`Pay ${total}?`}
      tone="primary"
      isBusy={sending.isPending}
      onConfirm={() => send(retry)}
    >
      <p>
        From {run.from ? "the funder" : "the agent's wallet"}, <code>{run.from ?? agent.account}</code>.
      </p>
      <Decisions draft={draft} />
      <p className="quiet">A payment cannot be undone.</p>
    </Confirm>
  );
  if (sending.data) {
    const canRetry = sending.data.runs.some(({ status }) => isRetryable(status));
    return (
      <Outcome report={sending.data} draft={draft}>
        {canRetry && ask("Propose again", true)}
      </Outcome>
    );
  }
  return (
    <Card title="Review">
      <p className="total" ref={top} tabIndex={-1}>
        {plan.lines.length > 0 ? `Total: ${total}` : "There is nothing to pay."}
      </p>
      {notes.map((note) => (
        <Words key={note}>{note}</Words>
      ))}
      <Skipped lines={plan.skipped} draft={draft} />
      <Lines caption="To pay" lines={plan.lines} draft={draft} />
      {plan.problem ? (
        <p className="note bad" role="alert">
          <Words>{plan.problem.replace("with `quorate mandate grant`", "in Settings")}</Words>
        </p>
      ) : (
        plan.lines.length > 0 && (
          <>
            <Decisions draft={draft} />
            {ask("Send", false)}
          </>
        )
      )}
      {sending.isPending && <Busy>Waiting for the agent to decide…</Busy>}
      {sending.error && (
        <>
          <Failure error={sending.error} />
          <p>It is safe to send these again, now or later: none is paid twice.</p>
        </>
      )}
    </Card>
  );
}

function Decisions({ draft }: { draft: Draft }): ReactNode {
  return (
    <ul className="terms">
      {draft.plan.runs.map(({ key, lines, waits }) => (
        <li key={key}>
          {describeLines(lines, draft)},{" "}
          {waits ? `once the ${waits.for} signs, because ${waits.why}` : "at once if the agent approves"}.
        </li>
      ))}
    </ul>
  );
}

function Outcome({
  report,
  draft,
  children,
}: {
  report: RunReport;
  draft: Draft;
  children: ReactNode;
}): ReactNode {
  const { runs, earlier, skipped } = report;
  const paid = runs.flatMap(({ status, lines }) => (status === "executed" ? lines : []));
  const unpaid = report.lines.length - paid.length;
  const top = useRef<HTMLParagraphElement>(null);
  useEffect(() => top.current?.focus(), []);
  return (
    <Card title="Outcome">
      <p className="total" ref={top} tabIndex={-1}>
        {paid.length > 0 ? `Paid ${describeLines(paid, draft)}.` : "Nobody was paid this time."}
        {unpaid > 0 && ` Not paid: ${count(unpaid, "payment")}. Its decision says why.`}
      </p>
      <ul className="rows">
        {(runs.length > 0 ? runs : earlier).map((decision) => (
          <DecisionRow key={decision.decisionId} decision={decision} note={decision.key} />
        ))}
      </ul>
      <Skipped lines={skipped} draft={draft} />
      {children}
    </Card>
  );
}

function Skipped({ lines, draft }: { lines: readonly SkippedLine[]; draft: Draft }): ReactNode {
  const isBad = ({ reason }: SkippedLine): number => Number(reasons[reason][1] === "bad");
  return <Lines caption="Left out" lines={lines.toSorted((a, b) => isBad(b) - isBad(a))} draft={draft} />;
}

function Lines(props: {
  caption: string;
  lines: readonly (PlannedLine | SkippedLine)[];
  draft: Draft;
}): ReactNode {
  const { caption, lines, draft } = props;
  const book = useAddressBook(draft.run.agentId);
  if (lines.length === 0) return null;
  return (
    <table className="ledger">
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th>Payee</th>
          <th>Reference</th>
          <th className="amount">Amount</th>
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => (
          <tr key={line.key}>
            <td className="whole">
              <Payee address={line.payee} name={payeeNameOf(book, line.payee)} />
              {"reason" in line && <Reason line={line} />}
            </td>
            <td>
              <Words>{line.reference ?? ""}</Words>
            </td>
            <td className="amount">{formatAmount(line.amount, draft.assetAt(line.asset))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Reason({ line: { reason, message } }: { line: SkippedLine }): ReactNode {
  const [label, tone] = reasons[reason];
  return (
    <>
      <Badge tone={tone}>{label}</Badge>
      {tone === "bad" && <Words>{message}</Words>}
    </>
  );
}
