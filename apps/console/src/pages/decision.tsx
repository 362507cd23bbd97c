import { type Agent, hasAction, isRetryable } from "@quorate/protocol";
import type { Decision } from "@quorate/sdk";
import type { Attempt as Verdict } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import type { Hash } from "viem";
import { useAgent, useTerms } from "../data/chain.ts";
import { type Case, useDecision } from "../data/decisions.ts";
import { useVerdicts } from "../data/records.ts";
import { Status } from "../parts/decision.tsx";
import { Card, Fact, Heading, Trail } from "../parts/layout.tsx";
import { Loaded } from "../parts/states.tsx";
import { useUnusual } from "../parts/unusual.tsx";
import { BlockTime } from "../parts/values.tsx";
import { nameOf } from "../words/text.ts";
import { Outcome } from "./decision/outcome.tsx";
import { Purpose, useCause } from "./decision/purpose.tsx";
import { Run } from "./decision/run.tsx";
import { Terms } from "./decision/terms.tsx";

export function DecisionPage({ agentId, decisionId }: { agentId: number; decisionId: Hash }): ReactNode {
  const query = useDecision(agentId, decisionId);
  return (
    <Loaded query={useAgent(agentId)}>
      {(agent) => (
        <>
          <Trail agent={agent} tab="decisions" />
          {/* A new attempt may pay someone else, so nothing that was begun for the last one carries over. */}
          <Loaded query={query}>{(it) => <Attempt key={it.decision.attempt} agent={agent} {...it} />}</Loaded>
        </>
      )}
    </Loaded>
  );
}

function Attempt(props: Case & { agent: Agent }): ReactNode {
  const { agent, decision, isChanged, earlier } = props;
  const verdicts = useVerdicts(agent, [decision]);
  const report = verdicts.explain(decision);
  const made = verdicts.find(decision);
  const cause = useCause(agent, made?.record);
  const unusual = useUnusual(report);
  return (
    <Loaded query={useTerms(decision)}>
      {(terms) => {
        const shown = { report, terms, isChanged, unusual };
        return (
          <>
            <Heading title={terms.title} badges={<Status status={decision.status} funder={props.funder} />}>
              Decided by {nameOf(agent)}, <BlockTime blockNumber={decision.decidedAt} />
              {decision.attempt > 1 && `, at attempt ${decision.attempt}`}
            </Heading>
            <div className="columns">
              <div className="column">
                <Card title={isRetryable(decision.status) ? "What it would have done" : "What it does"}>
                  <Terms {...shown} />
                  <small>
                    These terms are worked out from the decision on chain, and from nothing that the agent
                    wrote.
                  </small>
                </Card>
                {!report.discrepancy && (
                  <Purpose agent={agent} report={report} made={made} cause={cause} query={verdicts.query} />
                )}
              </div>
              <div className="column">
                <Outcome {...props} terms={terms} shown={<Terms {...shown} hasLines />} />
                {earlier.length > 0 && (
                  <Card title="Earlier attempts">
                    <ol className="items">
                      {earlier.map((it) => (
                        <Earlier key={it.attempt} {...it} />
                      ))}
                    </ol>
                  </Card>
                )}
                <Details {...decision} />
              </div>
            </div>
            {terms.run && <Run run={terms.run} report={report} cause={cause} unusual={unusual} />}
          </>
        );
      }}
    </Loaded>
  );
}

function Earlier(verdict: Verdict): ReactNode {
  return (
    <li>
      <small>
        Attempt {verdict.attempt}: {verdict.status === "rejected" ? "rejected" : "approved, and never ran"}
      </small>
      <Loaded query={useTerms(verdict)}>{({ summary }) => <span className="words">{summary}</span>}</Loaded>
    </li>
  );
}

function Details({ decisionId, action, txHashes }: Decision): ReactNode {
  const exact = hasAction(action)
    ? { Target: action.target, "Value, in wei": action.value, Data: action.data }
    : {};
  return (
    <details className="card">
      <summary>On chain</summary>
      <dl className="stacked">
        {Object.entries({ "Decision ID": decisionId, ...exact }).map(([label, value]) => (
          <Fact key={label} label={label}>
            <code>{String(value)}</code>
          </Fact>
        ))}
        {txHashes.map((hash) => (
          <Fact key={hash} label="Transaction">
            <code>{hash}</code>
          </Fact>
        ))}
      </dl>
    </details>
  );
}
