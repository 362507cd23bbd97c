import type { Agent } from "@quorate/protocol";
import { type ReactNode, useState } from "react";
import { useAgents, useDecisions } from "../data/chain.ts";
import { DecisionRow } from "../parts/decision.tsx";
import { Holdings } from "../parts/holdings.tsx";
import { AgentBadges, Heading } from "../parts/layout.tsx";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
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
      {agents.length > PAGE && (
        <label>
          Find an agent by name
          <input type="search" value={search} onChange={({ target }) => setSearch(target.value)} />
        </label>
      )}
      <section className="card waiting" aria-label="Awaiting a signature">
        <h2>Awaiting a signature{shown.length < agents.length && ", among the agents below"}</h2>
        <ul className="rows">
          {shown.map((agent) => agent.role !== "human" && <Waiting key={agent.agentId} agent={agent} />)}
        </ul>
      </section>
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

function Waiting({ agent }: { agent: Agent }): ReactNode {
  const { data = [], error, refetch } = useDecisions(agent.agentId);
  if (error) {
    return (
      <li>
        <Failure error={error} retry={() => void refetch()} />
      </li>
    );
  }
  return data
    .filter(({ status }) => status === "awaiting-human")
    .map((it) => <DecisionRow key={it.decisionId} decision={it} note={`From ${nameOf(agent)}`} />);
}
