import type { Agent } from "@quorate/protocol";
import { type ComponentType, type ReactNode, Suspense } from "react";
import { useAgent } from "../data/chain.ts";
import { Holdings } from "../parts/holdings.tsx";
import { later } from "../parts/later.tsx";
import { AgentBadges, Card, Fact, Heading } from "../parts/layout.tsx";
import { Busy, Loaded } from "../parts/states.tsx";
import { Party, Words } from "../parts/values.tsx";
import { hrefs, type Tab, tabs } from "../routes.ts";
import { nameOf } from "../words/text.ts";
import { Chat } from "./agent/chat.tsx";
import { Decisions } from "./agent/decisions.tsx";
import { History } from "./agent/history.tsx";
import { Sources } from "./agent/sources.tsx";

const Payments = later(async () => (await import("./agent/payments.tsx")).Payments);
const Pay = later(async () => (await import("./agent/pay.tsx")).Pay);
const Settings = later(async () => (await import("./agent/settings.tsx")).Settings);

const sections: Record<Tab, [string, ComponentType<{ agent: Agent; upTo?: number }>]> = {
  history: ["History", History],
  decisions: ["Decisions", Decisions],
  payments: ["Payments", Payments],
  pay: ["New payments", Pay],
  sources: ["Sources", Sources],
  chat: ["Chat", Chat],
  settings: ["Settings", Settings],
};

export function AgentPage({ agentId, tab, upTo }: { agentId: number; tab: Tab; upTo?: number }): ReactNode {
  const [, Section] = sections[tab];
  return (
    <Loaded query={useAgent(agentId)}>
      {(agent) => (
        <>
          <Heading title={nameOf(agent)} badges={<AgentBadges agent={agent} />}>
            <Words>{agent.description}</Words>
          </Heading>
          <div className="columns">
            <div className="column">
              <nav className="tabs" aria-label="Agent">
                {tabs.map((it) => (
                  <a key={it} href={hrefs.agent(agentId, it)} aria-current={it === tab}>
                    {sections[it][0]}
                  </a>
                ))}
              </nav>
              <Suspense fallback={<Busy />}>
                <Section agent={agent} upTo={upTo} />
              </Suspense>
            </div>
            <Card title="Wallet">
              <Holdings agent={agent} isWhole />
              <dl className="stacked">
                <Fact label="Address">
                  <Party address={agent.account} />
                </Fact>
                <Fact label="Owner">
                  <Party address={agent.owner} />
                </Fact>
              </dl>
            </Card>
          </div>
        </>
      )}
    </Loaded>
  );
}
