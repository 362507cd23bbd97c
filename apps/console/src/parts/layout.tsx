import type { Agent } from "@quorate/protocol";
import { type ReactNode, useEffect } from "react";
import { hrefs, type Tab } from "../routes.ts";
import { nameOf } from "../words/text.ts";

export function Heading(props: { title: string; badges?: ReactNode; children?: ReactNode }): ReactNode {
  const { title, badges, children } = props;
  useEffect(() => {
    document.title = `${title} · Quorate`;
  }, [title]);
  return (
    <div className="heading">
      <div className="line">
        <h1>{title}</h1>
        {badges}
      </div>
      {children && <div className="quiet">{children}</div>}
    </div>
  );
}

/** The way back to an agent from one of its decisions or interactions. */
export function Trail({ agent, tab }: { agent: Agent; tab: Tab }): ReactNode {
  return (
    <nav className="trail" aria-label="Breadcrumb">
      <a href={hrefs.agents}>Agents</a> / <a href={hrefs.agent(agent.agentId, tab)}>{nameOf(agent)}</a>
    </nav>
  );
}

export function Card({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export type Tone = "good" | "warn" | "bad" | "plain";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function AgentBadges({ agent }: { agent: Agent }): ReactNode {
  return (
    <>
      <Badge>{agent.role}</Badge>
      {agent.paused && <Badge tone="warn">Paused</Badge>}
      {agent.consentLapsed && <Badge tone="warn">No consent</Badge>}
    </>
  );
}
