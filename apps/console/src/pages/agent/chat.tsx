import {
  type Agent,
  type InteractionRecord,
  type LandedEntry,
  REQUEST_PART,
  RESPONSE_PART,
  requestOf,
  responseOf,
} from "@quorate/protocol";
import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { type Chats, useChats } from "../../data/chats.ts";
import { useNetwork } from "../../data/network.ts";
import { useRecords } from "../../data/records.ts";
import { Bubble, Composer } from "../../parts/composer.tsx";
import { Card } from "../../parts/layout.tsx";
import { PartText } from "../../parts/record.tsx";
import { Empty } from "../../parts/states.tsx";
import { BlockTime, Words } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";
import { useSession, type Wallet } from "../../wallet/session.tsx";
import { SignIn, Withheld } from "../../wallet/sign-in.tsx";
import { count, nameOf } from "../../words/text.ts";
import { createAsker } from "./chat/asker.ts";
import { Payments } from "./chat/payments.tsx";

const MAX_MESSAGE = 200_000;

export function Chat({ agent }: { agent: Agent }): ReactNode {
  const { address, wallet } = useSession();
  if (agent.role === "human")
    return <Empty title="This is a person">No node answers for a human agent. Write to them yourself.</Empty>;
  if (!wallet || !address) {
    return (
      <div className="note">
        <p>Each message is signed, and the agent's owner says who may send one.</p>
        <SignIn label="Sign in to chat" />
      </div>
    );
  }
  return <Conversations agent={agent} address={address} wallet={wallet} />;
}

function Conversations({
  agent,
  address,
  wallet,
}: {
  agent: Agent;
  address: Address;
  wallet: Wallet;
}): ReactNode {
  const chats = useChats(agent.agentId, address);
  return (
    <>
      <Conversation key={chats.current} agent={agent} wallet={wallet} chats={chats} />
      {chats.chats.length > 0 && <List agent={agent} {...chats} />}
    </>
  );
}

function Conversation({ agent, wallet, chats }: { agent: Agent; wallet: Wallet; chats: Chats }): ReactNode {
  const network = useNetwork();
  const { startReading } = useSession();
  // A session of its own, so that the agent's short-term memory is just what is on the screen.
  const session = chats.current;
  const entries = chats.chats.find((it) => it.session === session)?.entries ?? [];
  const [{ ask, unsettled }] = useState(() => createAsker(network, wallet, session));
  const [answered, setAnswered] = useState<InteractionRecord[]>([]);
  const { found, query } = useRecords(agent, entries, answered);

  async function send(text: string): Promise<void> {
    startReading?.();
    // So that a reload comes back to this session, even before its first answer.
    chats.open(session);
    const { seq, hash, txHash, blockNumber, record } = await ask(agent, text);
    setAnswered((earlier) => [...earlier, record]);
    chats.add(session, { seq, record: hash, executor: record.header.executor, txHash, blockNumber });
  }
  return (
    <section className="card" aria-label="Chat">
      {entries.length === 0 && <p className="quiet">Each exchange stays in the agent's history.</p>}
      {entries.some(({ record }) => !found.has(record)) && <Withheld what="What was said" query={query} />}
      <div className="thread" role="log">
        {entries.map((entry) => {
          const record = found.get(entry.record);
          return record && <Exchange key={entry.seq} agent={agent} entry={entry} record={record} />;
        })}
      </div>
      {unsettled !== undefined && answered.length === 0 && (
        <p className="note warn">
          The message below was sent, and this page did not hear how it ended. Send it again unchanged to find
          out: it is answered only once.
        </p>
      )}
      <Composer
        draft={unsettled}
        busy="Waiting for the answer to be checked and recorded…"
        most={MAX_MESSAGE}
        messages={answered.length}
        send={send}
      />
    </section>
  );
}

function Exchange({
  agent,
  entry,
  record,
}: {
  agent: Agent;
  entry: LandedEntry;
  record: InteractionRecord;
}): ReactNode {
  return (
    <>
      <Bubble author="You" isOwn>
        <PartText record={record} part={REQUEST_PART} text={requestOf(record)?.text} />
      </Bubble>
      <Bubble author={nameOf(agent)}>
        <PartText record={record} part={RESPONSE_PART} text={responseOf(record)} />
        <small>
          <a href={hrefs.interaction(agent.agentId, entry.seq)}>How it got there</a>
        </small>
      </Bubble>
      {record.header.proposes && <Payments agent={agent} landed={{ ...entry, record }} />}
    </>
  );
}

function List({ agent, chats, current, open }: Chats & { agent: Agent }): ReactNode {
  const { found } = useRecords(
    agent,
    chats.flatMap(({ entries }) => entries.slice(0, 1)),
  );
  return (
    <Card title="Your chats">
      <button type="button" onClick={() => open()}>
        New chat
      </button>
      <ul className="rows">
        {chats.map(({ session, entries }) => {
          const [first, last] = [entries[0], entries.at(-1)] as [LandedEntry, LandedEntry];
          const record = found.get(first.record);
          return (
            <li key={session}>
              <button
                type="button"
                className="row"
                aria-current={session === current}
                onClick={() => open(session)}
              >
                <Words isBrief>{(record && requestOf(record)?.text) || "A chat"}</Words>
                <small>
                  {count(entries.length, "message")} · <BlockTime blockNumber={last.blockNumber} />
                </small>
              </button>
            </li>
          );
        })}
      </ul>
      <small>This list is kept in this browser, without any of the text.</small>
    </Card>
  );
}
