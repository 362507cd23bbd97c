import type { Agent } from "@quorate/protocol";
import { type ReactNode, useState } from "react";
import { useAgents } from "../data/chain.ts";
import { useWaiting } from "../data/decisions.ts";
import { DecisionRow } from "../parts/decision.tsx";
import { Holdings } from "../parts/holdings.tsx";
import { AgentBadges, Card, Heading } from "../parts/layout.tsx";
import { Empty, Loaded, Unread } from "../parts/states.tsx";
import { Words } from "../parts/values.tsx";
import { hrefs } from "../routes.ts";
import { count, nameOf } from "../words/text.ts";

const PAGE = 12;

export function AgentsPage(): ReactNode {
  return (
    <>
      <Heading title="Agents">
        What each one holds, and how much of its budget it has spent unattended.
      </Heading>
      <Loaded query={useAgents()}>
        {(agents) =>
          agents.length > 0 ? (
            <List agents={agents} />
          ) : (
            <Empty title="There are no agents yet">
              One appears here as soon as its owner runs <code>quorate agent create</code>.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function List({ agents }: { agents: Agent[] }): ReactNode {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const matches = agents
    .filter((agent) => nameOf(agent).toLowerCase().includes(search.trim().toLowerCase()))
    .toSorted((a, b) => Number(a.role === "human") - Number(b.role === "human"));
  const shown = matches.slice(0, limit);
  return (
    <>
      <Waiting agents={agents} />
      {agents.length > PAGE && (
        <label>
          Find an agent by name
          <input type="search" value={search} onChange={({ target }) => setSearch(target.value)} />
        </label>
      )}
      {shown.length === 0 && <Empty title="No agent has that name">Try fewer letters.</Empty>}
      <ul className="agents">
        {shown.map((agent) => (
          <li key={agent.agentId} className="card">
            <div className="line">
              <h2>
                <a href={hrefs.agent(agent.agentId)}>{nameOf(agent)}</a>
              </h2>
              <AgentBadges agent={agent} />
            </div>
            <p className="quiet">
              <Words isBrief>{agent.description}</Words>
            </p>
            <Holdings agent={agent} />
          </li>
        ))}
      </ul>
      {matches.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE)}>
          Show more of {count(matches.length, "agent")}
        </button>
      )}
    </>
  );
}

function Waiting({ agents }: { agents: Agent[] }): ReactNode {
  const { waiting, failed } = useWaiting(agents);
  const [limit, setLimit] = useState(PAGE);
  if (waiting.length + failed.length === 0) return null;
  return (
    <Card title="Awaiting a signature">
      <Unread queries={failed} />
      <ul className="rows">
        {waiting.slice(0, limit).map(({ agent, decision, funder }) => (
          <DecisionRow
            key={decision.decisionId}
            decision={decision}
            funder={funder}
            note={`From ${nameOf(agent)}`}
          />
        ))}
      </ul>
      {waiting.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE)}>
          Show more of {count(waiting.length, "decision")}
        </button>
      )}
    </Card>
  );
}
