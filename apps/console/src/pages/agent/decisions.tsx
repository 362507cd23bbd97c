import { type Agent, proposalKeyOf } from "@quorate/protocol";
import type { Decision } from "@quorate/sdk";
import { type ReactNode, useState } from "react";
import { useDecisions } from "../../data/chain.ts";
import { useVerdicts } from "../../data/records.ts";
import { DecisionRow } from "../../parts/decision.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";

const PAGE = 20;

export function Decisions({ agent }: { agent: Agent }): ReactNode {
  return (
    <Loaded query={useDecisions(agent.agentId)}>
      {(decisions) =>
        decisions.length > 0 ? (
          <List agent={agent} decisions={decisions} />
        ) : (
          <Empty title="There are no decisions yet">
            When someone proposes a payment to this agent, its verdict appears here.
          </Empty>
        )
      }
    </Loaded>
  );
}

function List({ agent, decisions }: { agent: Agent; decisions: Decision[] }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const waits = ({ status }: Decision): number => Number(status === "awaiting-human");
  const shown = decisions.toSorted((a, b) => waits(b) - waits(a)).slice(0, limit);
  const verdicts = useVerdicts(agent, shown);
  return (
    <section className="card" aria-label="Decisions">
      <ul className="rows">
        {shown.map((decision) => {
          const made = verdicts.find(decision);
          const key = made && proposalKeyOf(made.record);
          return <DecisionRow key={decision.decisionId} decision={decision} note={key} />;
        })}
      </ul>
      {decisions.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE)}>
          Show older decisions
        </button>
      )}
    </section>
  );
}
