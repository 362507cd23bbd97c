import type { Agent } from "@quorate/protocol";
import type { Outline } from "@quorate/sdk/internal";
import { type ReactNode, useState } from "react";
import { useDocket, useOutlined, type Waiting } from "../../data/decisions.ts";
import { useVerdicts } from "../../data/records.ts";
import { DecisionRow } from "../../parts/decision.tsx";
import { Busy, Empty, Loaded, Unread } from "../../parts/states.tsx";
import { referenceOf } from "../../words/purpose.ts";

const PAGE = 20;

export function Decisions({ agent }: { agent: Agent }): ReactNode {
  return (
    <Loaded query={useDocket(agent.agentId)}>
      {(docket) =>
        docket.outlines.length > 0 ? (
          <List agent={agent} {...docket} />
        ) : (
          <Empty title="There are no decisions yet">
            When someone proposes a payment to this agent, its verdict appears here.
          </Empty>
        )
      }
    </Loaded>
  );
}

function List(props: { agent: Agent; outlines: Outline[]; open: Omit<Waiting, "agent">[] }): ReactNode {
  const { agent, outlines, open } = props;
  const [limit, setLimit] = useState(PAGE);
  const first = open.slice(0, limit);
  const ended = outlines.filter((it) => !open.some(({ decision }) => decision.decisionId === it.decisionId));
  const queries = useOutlined(agent.agentId, ended.slice(0, limit - first.length));
  const isLoading = queries.some(({ isPending }) => isPending);
  const shown = [
    ...first,
    ...queries.flatMap(({ data }) => (data ? { decision: data, funder: undefined } : [])),
  ];
  const verdicts = useVerdicts(agent, isLoading ? [] : shown.map(({ decision }) => decision));
  return (
    <section className="card" aria-label="Decisions">
      <Unread queries={queries} />
      <ul className="rows">
        {shown.map(({ decision, funder }) => {
          const made = verdicts.find(decision);
          const note = made && referenceOf(verdicts.explain(decision), made.record);
          return <DecisionRow key={decision.decisionId} decision={decision} funder={funder} note={note} />;
        })}
      </ul>
      {isLoading && <Busy />}
      {outlines.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE)}>
          Show older decisions
        </button>
      )}
    </section>
  );
}
