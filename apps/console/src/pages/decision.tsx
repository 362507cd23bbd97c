import {
  type Agent,
  hasAction,
  introductionOf,
  isRetryable,
  proposalKeyOf,
  responseOf,
} from "@quorate/protocol";
import type { Decision } from "@quorate/sdk";
import type { ReactNode } from "react";
import type { Hash } from "viem";
import { type Case, useAgent, useDecision, useTerms } from "../data/chain.ts";
import { useVerdicts, type Verdicts } from "../data/records.ts";
import { Status } from "../parts/decision.tsx";
import { Card, Fact, Heading, Trail } from "../parts/layout.tsx";
import { Loaded } from "../parts/states.tsx";
import { BlockTime, Party, Words, WordsOrGone } from "../parts/values.tsx";
import { hrefs } from "../routes.ts";
import { Withheld } from "../wallet/sign-in.tsx";
import { nameOf } from "../words/text.ts";
import { Outcome } from "./decision/outcome.tsx";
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
  const { agent, decision, isChanged } = props;
  const verdicts = useVerdicts(agent, [decision]);
  const report = verdicts.explain(decision);
  return (
    <Loaded query={useTerms(decision)}>
      {(terms) => {
        const shown = <Terms agent={agent} report={report} terms={terms} isChanged={isChanged} />;
        return (
          <>
            <Heading title={terms.title} badges={<Status status={decision.status} />}>
              Decided by {nameOf(agent)}, <BlockTime blockNumber={decision.decidedAt} />
              {decision.attempt > 1 && `, at attempt ${decision.attempt}`}
            </Heading>
            <div className="columns">
              <div className="column">
                <Card title={isRetryable(decision.status) ? "What it would have done" : "What it does"}>
                  {shown}
                  <small>
                    These terms are worked out from the decision on chain, and from nothing that the agent
                    wrote.
                  </small>
                </Card>
                {!report.discrepancy && <Reason agent={agent} decision={decision} verdicts={verdicts} />}
              </div>
              <div className="column">
                <Outcome {...props} terms={terms} shown={shown} />
                <Details {...decision} />
              </div>
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function Reason(props: { agent: Agent; decision: Decision; verdicts: Verdicts }): ReactNode {
  const { agent, decision } = props;
  const { find, query } = props.verdicts;
  const made = find(decision);
  if (!made) {
    return (
      <Card title="The agent's reason">
        <Withheld what="The reason" query={query} />
      </Card>
    );
  }
  const { seq, record } = made;
  const key = proposalKeyOf(record);
  const risks = introductionOf(record)?.risks ?? [];
  return (
    <Card title="The agent's reason">
      <blockquote>
        <WordsOrGone text={responseOf(record)} />
      </blockquote>
      <dl>
        {key !== undefined && (
          <Fact label="Reference">
            <Words>{key}</Words>
          </Fact>
        )}
        <Fact label="Proposed by">
          <Party address={record.header.asker} />
        </Fact>
        {risks.length > 0 && (
          <Fact label="Risks it was told">
            <Words>{risks.join("\n")}</Words>
          </Fact>
        )}
      </dl>
      <a href={hrefs.interaction(agent.agentId, seq)}>See what it remembered, read and checked</a>
    </Card>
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
