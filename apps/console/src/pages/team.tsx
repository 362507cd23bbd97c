import { type Agent, randomHash } from "@quorate/protocol";
import { skipToken, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { localRoutes, MAX_TEAM_MESSAGE, type Thread } from "../api.ts";
import { useAgents } from "../data/chain.ts";
import { callServer, useNetwork } from "../data/network.ts";
import { Bubble, Composer } from "../parts/composer.tsx";
import { Card, Heading } from "../parts/layout.tsx";
import { GRANT_ENDED } from "../parts/record.tsx";
import { Busy, Empty, Failure, Loaded } from "../parts/states.tsx";
import { Words } from "../parts/values.tsx";
import { useSession } from "../wallet/session.tsx";
import { SignIn } from "../wallet/sign-in.tsx";

const READ_MS = 1_000;

export function TeamPage(): ReactNode {
  const { people } = useNetwork().site;
  const { address, isLocal } = useSession();
  const agents = useAgents();
  return (
    <>
      <Heading title="Team chat">
        Call on an agent by its full name, or let a facilitator find who can answer.
      </Heading>
      {people.length === 0 ? (
        <Empty title="Teams meet in Slack here">
          This page holds a team's chat on the local network only. You can chat with one agent from its own
          page.
        </Empty>
      ) : address && isLocal ? (
        <Loaded query={agents}>
          {(all) => <Team agents={all.filter(({ name }) => name)} from={address} />}
        </Loaded>
      ) : (
        <div className="note">
          <p>A team hears the local network's people: {people.map(({ name }) => name).join(" and ")}.</p>
          {!address && <SignIn label="Sign in to chat" />}
        </div>
      )}
    </>
  );
}

function Team({ agents, from }: { agents: Agent[]; from: Address }): ReactNode {
  const [chosen, setChosen] = useState<number[]>([]);
  const [speaker, setSpeaker] = useState<number>();
  const [thread, setThread] = useState(randomHash);
  const [hasBegun, setBegun] = useState(false);
  const agentIds = speaker === undefined ? chosen : [...new Set([...chosen, speaker])];
  const { data, error, refetch } = useQuery({
    queryKey: ["thread", thread],
    queryFn: hasBegun ? () => callServer(localRoutes.read, { agentIds, thread }) : skipToken,
    refetchInterval: READ_MS,
    gcTime: 0,
  });
  if (agents.length === 0) {
    return (
      <Empty title="There are no agents yet">
        Make some with <code>quorate agent create</code>, then pick a team here.
      </Empty>
    );
  }

  async function send(text: string): Promise<void> {
    await callServer(localRoutes.say, { agentIds, thread, from, speaker, text });
    setBegun(true);
  }
  // On a phone, a long list would stand between the person and the conversation.
  const listed = hasBegun ? agents.filter(({ agentId }) => chosen.includes(agentId)) : agents;
  const toggle = (agentId: number): void =>
    setChosen(chosen.includes(agentId) ? chosen.filter((it) => it !== agentId) : [...chosen, agentId]);
  return (
    <div className="columns lead">
      <Card title="Team">
        <fieldset disabled={hasBegun} aria-label="Members">
          {listed.map(({ agentId, name, role }) => (
            <label key={agentId} className="option">
              <input type="checkbox" checked={chosen.includes(agentId)} onChange={() => toggle(agentId)} />
              <span>
                {name} <small>{role}</small>
              </span>
            </label>
          ))}
          <label>
            Speak as
            <select
              value={speaker ?? 0}
              onChange={({ target }) => setSpeaker(Number(target.value) || undefined)}
            >
              <option value={0}>A guest, who cannot start a payment</option>
              {agents
                .filter(({ role, owner }) => role === "human" && owner === from)
                .map(({ agentId, name }) => (
                  <option key={agentId} value={agentId}>
                    {name}
                  </option>
                ))}
            </select>
          </label>
        </fieldset>
        {hasBegun && (
          <button
            type="button"
            onClick={() => {
              setBegun(false);
              setThread(randomHash());
            }}
          >
            New conversation
          </button>
        )}
      </Card>
      <Card title="Conversation">
        {data && <Messages {...data} />}
        {error && <Failure error={error} retry={() => void refetch()} />}
        {chosen.length > 0 ? (
          <Composer
            busy="Sending…"
            most={MAX_TEAM_MESSAGE}
            messages={data?.messages.length ?? 0}
            send={send}
          />
        ) : (
          <p className="quiet">Pick the team's members first.</p>
        )}
      </Card>
    </div>
  );
}

function Messages({ messages, answering, isClosed }: Thread): ReactNode {
  return (
    <>
      <div className="thread" role="log">
        {[...messages.entries()].map(([place, { kind, author, text, link }]) => (
          <Bubble
            key={place}
            author={kind === "outcome" ? `${author}, from the chain` : author}
            isOwn={kind === "person"}
          >
            {text ? <Words>{text}</Words> : <span className="words quiet">{GRANT_ENDED}</span>}
            {/* In a tab of its own, since leaving this page leaves the thread. */}
            {link && (
              <a href={new URL(link, location.href).hash} target="_blank" rel="noreferrer">
                Open the decision
              </a>
            )}
          </Bubble>
        ))}
      </div>
      <Busy>
        {answering.length > 0
          ? `Waiting for ${answering.join(", ")}…`
          : isClosed
            ? "The conversation is closed. A message opens it again."
            : "Nobody has a turn. Write an agent's full name to call on it."}
      </Busy>
    </>
  );
}
