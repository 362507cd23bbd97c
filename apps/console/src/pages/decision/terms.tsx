import { hasAction } from "@quorate/protocol";
import type * as sdk from "@quorate/sdk";
import { describeDiscrepancy } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { Fact } from "../../parts/layout.tsx";
import { Remarks } from "../../parts/unusual.tsx";
import { Party, Words } from "../../parts/values.tsx";
import type { Unusual } from "../../words/unusual.ts";
import { Lines } from "./run.tsx";

/** A run with more lines than this opens folded in the question, so that its buttons are in reach. */
const FEW_LINES = 5;

/** The page has a run's lines in a part of their own, so only the question `hasLines`. */
type Props = {
  report: sdk.DecisionReport;
  terms: sdk.Terms;
  isChanged: boolean;
  unusual: Unusual | undefined;
  hasLines?: boolean;
};

/** All that a signature covers. The page shows it, and so does the question before signing. */
export function Terms(props: Props): ReactNode {
  const { report, terms, isChanged, unusual, hasLines } = props;
  const { attempt, discrepancy, simulation } = report;
  const cautions = [
    ...(discrepancy ? [describeDiscrepancy(discrepancy)] : []),
    ...(isChanged ? [`This is attempt ${attempt}, and its terms are not those of an earlier one.`] : []),
    ...terms.cautions,
    ...(report.status === "awaiting-human" && report.hold === "flagged" && !simulation
      ? ["The committee flagged it. Its reasons are private: show the private parts to read them."]
      : []),
  ];
  return (
    <>
      {cautions.map((caution) => (
        <p key={caution} className="note warn">
          {caution}
        </p>
      ))}
      <Remarks agentId={report.agentId} unusual={unusual} />
      {hasLines && terms.run && (
        <details open={terms.run.lines.length <= FEW_LINES}>
          <summary>Every line ({terms.run.lines.length})</summary>
          <Lines rows={terms.run.lines.map((line, index) => ({ ...line, number: index + 1 }))} />
        </details>
      )}
      {hasAction(report.action) ? (
        <Facts {...props} />
      ) : (
        <p>
          Nothing leaves the wallet. The verdict is recorded on chain, where other contracts may act on it.
        </p>
      )}
      {simulation?.flags && (
        <p className="note warn">
          The agent's nodes flagged it, in their own words: <Words>{simulation.flags.join("\n")}</Words>
        </p>
      )}
    </>
  );
}

function Facts({ report, terms: { parties, bounds, run } }: Props): ReactNode {
  return (
    <dl>
      {parties.map(({ label, address, name }) => (
        <Fact key={label} label={label}>
          <Party address={address} />
          {name && (
            <small>
              In the address book as <bdi>{name}</bdi>
            </small>
          )}
        </Fact>
      ))}
      {report.status !== "rejected" && (
        <Fact label="Runs only if">
          {bounds.length === 0 && "No balance is bounded."}
          <ul className="bounds">
            {bounds.map(({ asset, falls, text, token }) => (
              <li key={asset} className={falls ? "leaves" : undefined}>
                {text}
                {token && (
                  <small>
                    Token <code>{token}</code>
                  </small>
                )}
              </li>
            ))}
          </ul>
          <small>
            {run?.funder
              ? "These bounds are on the agent's own wallet, not the funder's."
              : "Bounds cover this transaction alone, and no other asset."}
          </small>
        </Fact>
      )}
    </dl>
  );
}
