import { type Agent, hasAction } from "@quorate/protocol";
import type * as sdk from "@quorate/sdk";
import { describeDiscrepancy } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { Fact } from "../../parts/layout.tsx";
import { Party, Words } from "../../parts/values.tsx";
import { nameOf } from "../../words/text.ts";

type Props = { agent: Agent; report: sdk.DecisionReport; terms: sdk.Terms; isChanged: boolean };

/** All that a signature covers. The page shows it, and so does the question before signing. */
export function Terms(props: Props): ReactNode {
  const { report, terms, isChanged } = props;
  const { attempt, discrepancy, simulation } = report;
  const cautions = [
    ...(discrepancy ? [describeDiscrepancy(discrepancy)] : []),
    ...(isChanged ? [`This is attempt ${attempt}, and its terms are not those of an earlier one.`] : []),
    ...terms.cautions,
  ];
  return (
    <>
      {cautions.map((caution) => (
        <p key={caution} className="note warn">
          {caution}
        </p>
      ))}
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

function Facts({ agent, report, terms: { parties, bounds, run } }: Props): ReactNode {
  return (
    <dl>
      {run?.lines.map(({ payee, name, text }, index) => (
        <Fact key={index} label={`Line ${index + 1}`}>
          {text} to {name && <bdi>{name}, </bdi>}
          <Party address={payee} />
        </Fact>
      ))}
      {parties.map(({ label, address, name }) => (
        <Fact key={label} label={label}>
          <Party address={address} />
          {name && (
            <small>
              In the address book as <bdi>{name}</bdi>
            </small>
          )}
          {address === agent.account && <small>{nameOf(agent)}</small>}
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
          <small>Bounds cover this transaction alone, and no other asset.</small>
        </Fact>
      )}
    </dl>
  );
}
