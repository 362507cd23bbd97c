import { payeeNameOf } from "@quorate/protocol";
import type { Decision, DecisionReport } from "@quorate/sdk";
import { isOpen } from "@quorate/sdk/internal";
import { type ReactNode, useMemo } from "react";
import { useAddressBook, useTerms } from "../data/chain.ts";
import { useDocket, useOutlined } from "../data/decisions.ts";
import { useNetwork } from "../data/network.ts";
import { hrefs } from "../routes.ts";
import { count } from "../words/text.ts";
import { findUnusual, type Unusual } from "../words/unusual.ts";
import { labelOf } from "./decision.tsx";
import { BlockTime } from "./values.tsx";

const MOST_NAMED = 3;

/** Nothing is unusual about a decision that has ended. */
export function useUnusual(report: DecisionReport): Unusual | undefined {
  const { connection } = useNetwork();
  const docket = useDocket(report.agentId).data;
  const { decisionId, action, hold, simulation } = report;
  const flags = simulation && JSON.stringify(simulation.flags ?? []);
  const isWanted = isOpen(report);
  return useMemo(() => {
    if (!docket || !isWanted) return undefined;
    const open = docket.open.map(({ decision }) => decision);
    return findUnusual(
      connection,
      { decisionId, action, hold },
      { ...docket, open, flags: flags && JSON.parse(flags) },
    );
  }, [connection, docket, isWanted, decisionId, action, hold, flags]);
}

export function Remarks({ agentId, unusual }: { agentId: number; unusual: Unusual | undefined }): ReactNode {
  const book = useAddressBook(agentId);
  const { newPayees = [], changedWallets = [], repeats = [] } = unusual ?? {};
  const earlier = useOutlined(agentId, repeats).flatMap(({ data }) => data ?? []);
  if (newPayees.length + changedWallets.length + earlier.length === 0) return null;
  const names = newPayees.flatMap((payee) => payeeNameOf(book, payee) ?? []).slice(0, MOST_NAMED);
  return (
    <ul className="note warn remarks" aria-label="What is unusual">
      {changedWallets.map(({ known, named }, index) => (
        <li key={index}>
          <strong>Changed wallet.</strong> The bill gives <code>{named}</code>, and the address book has{" "}
          <bdi>{payeeNameOf(book, known) ?? "that payee"}</bdi> at <code>{known}</code>.
        </li>
      ))}
      {earlier.map((decision) => (
        <Repeat key={decision.decisionId} decision={decision} />
      ))}
      {newPayees.length > 0 && (
        <li>
          <strong>{newPayees.length > 1 ? count(newPayees.length, "new payee") : "New payee"}.</strong> This
          agent has never paid {newPayees.length > 1 ? "these addresses" : "this address"}
          {names.length > 0 && (
            <bdi>{` (${names.join(", ")}${newPayees.length > names.length ? ", …" : ""})`}</bdi>
          )}
          .
        </li>
      )}
    </ul>
  );
}

function Repeat({ decision }: { decision: Decision }): ReactNode {
  const { agentId, decisionId, status, decidedAt } = decision;
  return (
    <li>
      <strong>Suspected repeat</strong> of{" "}
      <a href={hrefs.decision(agentId, decisionId)}>{useTerms(decision).data?.summary ?? "a decision"}</a>,
      decided <BlockTime blockNumber={decidedAt} />: {labelOf(status).toLowerCase()}.
    </li>
  );
}
