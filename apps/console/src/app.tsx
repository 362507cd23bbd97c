import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { useIsCutOff } from "./data/live.ts";
import { useNetwork } from "./data/network.ts";
import mark from "./mark.svg";
import { AgentPage } from "./pages/agent.tsx";
import { AgentsPage } from "./pages/agents.tsx";
import { DecisionPage } from "./pages/decision.tsx";
import { InboxPage } from "./pages/inbox.tsx";
import { InteractionPage } from "./pages/interaction.tsx";
import { TeamPage } from "./pages/team.tsx";
import { Heading } from "./parts/layout.tsx";
import { PauseButton } from "./parts/pause.tsx";
import { hrefs, parseRoute, type Route } from "./routes.ts";
import { useSession } from "./wallet/session.tsx";
import { Account } from "./wallet/sign-in.tsx";

function onNavigation(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function App(): ReactNode {
  const hash = useSyncExternalStore(onNavigation, () => location.hash);
  const route = parseRoute(hash);
  const { deployment, people } = useNetwork().site;
  const { address } = useSession();
  const isCutOff = useIsCutOff();

  // A link within the page loads nothing, so the keyboard and screen readers have to be moved.
  const main = useRef<HTMLElement>(null);
  const shown = useRef(hash);
  useEffect(() => {
    if (shown.current === hash) return;
    shown.current = hash;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [hash]);

  return (
    <>
      <header className="bar">
        <a className="brand" href={hrefs.agents}>
          <img src={mark} alt="" width={24} height={24} /> Quorate
        </a>
        <nav aria-label="Main">
          <a href={hrefs.agents} aria-current={route.page !== "team" && route.page !== "inbox"}>
            Agents
          </a>
          <a href={hrefs.inbox} aria-current={route.page === "inbox"}>
            Inbox
          </a>
          {people.length > 0 && (
            <a href={hrefs.team} aria-current={route.page === "team"}>
              Team chat
            </a>
          )}
        </nav>
        <span className="quiet chain">
          {people.length > 0 ? "Local network" : `Chain ${deployment.chainId}`}
        </span>
        {"agentId" in route && <PauseButton key={`${route.agentId} ${address}`} agentId={route.agentId} />}
        <Account />
      </header>
      <main ref={main} tabIndex={-1}>
        {isCutOff && (
          <p className="note warn" role="alert">
            The chain cannot be reached, so this page may be out of date. It keeps trying.
          </p>
        )}
        {/* Nothing that one person read or typed is left for the next. */}
        <Page key={`${hash} ${address}`} route={route} />
      </main>
    </>
  );
}

function Page({ route }: { route: Route }): ReactNode {
  switch (route.page) {
    case "agents":
      return <AgentsPage />;
    case "agent":
      return <AgentPage {...route} />;
    case "interaction":
      return <InteractionPage {...route} />;
    case "decision":
      return <DecisionPage {...route} />;
    case "inbox":
      return <InboxPage />;
    case "team":
      return <TeamPage />;
    case "missing":
      return (
        <Heading title="There is no such page">
          Check that the whole link was copied, or <a href={hrefs.agents}>see the agents</a>.
        </Heading>
      );
  }
}
