import { type Agent, randomHash } from "@quorate/protocol";
import { ask, type Interaction } from "@quorate/sdk";
import { Fragment, type ReactNode, useState } from "react";
import { useNetwork } from "../../data/network.ts";
import { committeeOf } from "../../data/records.ts";
import { Bubble, Composer } from "../../parts/composer.tsx";
import { Empty } from "../../parts/states.tsx";
import { Words, WordsOrGone } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";
import { useSession } from "../../wallet/session.tsx";
import { SignIn } from "../../wallet/sign-in.tsx";
import { nameOf } from "../../words/text.ts";

export function Chat({ agent }: { agent: Agent }): ReactNode {
  const network = useNetwork();
  const { wallet } = useSession();
  const { agentId } = agent;
  // A session of its own, so that the agent's short-term memory is just what is on the screen.
  const [session] = useState(() => `console-${randomHash().slice(2, 14)}`);
  const [exchanges, setExchanges] = useState<{ text: string; answer: Interaction }[]>([]);

  if (agent.role === "human")
    return <Empty title="This is a person">No node answers for a human agent. Write to them yourself.</Empty>;
  if (!wallet) {
    return (
      <div className="note">
        <p>Each message is signed, and the agent's owner says who may send one.</p>
        <SignIn label="Sign in to chat" />
      </div>
    );
  }

  const send = async (text: string): Promise<void> => {
    await committeeOf(network, agent);
    const answer = await ask(network.connection, wallet.nodes, { agentId, text, session });
    setExchanges((earlier) => [...earlier, { text, answer }]);
  };
  return (
    <section className="card" aria-label="Chat">
      <p className="quiet">
        This chat ends when you leave the page. Each exchange stays in the agent's history.
      </p>
      <div className="thread" role="log">
        {exchanges.map(({ text, answer: { seq, response, withheld, record } }) => (
          <Fragment key={seq}>
            <Bubble author="You" isOwn>
              <Words>{text}</Words>
            </Bubble>
            <Bubble author={nameOf(agent)}>
              <WordsOrGone text={withheld ? undefined : response} />
              <small className="line">
                <a href={hrefs.interaction(agentId, seq)}>How it got there</a>
                {record.header.proposes && <a href={hrefs.agent(agentId, "decisions")}>See the decisions</a>}
              </small>
            </Bubble>
          </Fragment>
        ))}
      </div>
      <Composer busy="Waiting for the answer to be checked and recorded…" send={send} />
    </section>
  );
}
