import { type Agent, groupBy, requestOf } from "@quorate/protocol";
import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { useAgents, useTerms } from "../data/chain.ts";
import { useSignature, useWaiting, type Waiting } from "../data/decisions.ts";
import { useVerdicts } from "../data/records.ts";
import { Badge, Fact, Heading } from "../parts/layout.tsx";
import { useIsContract } from "../parts/safe-file.tsx";
import { Busy, Empty, Loaded, Unread } from "../parts/states.tsx";
import { Remarks, useUnusual } from "../parts/unusual.tsx";
import { Party, Time, Words } from "../parts/values.tsx";
import { hrefs } from "../routes.ts";
import { useSession } from "../wallet/session.tsx";
import { SignIn } from "../wallet/sign-in.tsx";
import { referenceOf } from "../words/purpose.ts";
import { count, nameOf } from "../words/text.ts";

const PAGE = 20;

export function InboxPage(): ReactNode {
  return (
    <>
      <Heading title="Inbox">What waits for you as an approver or a funder, soonest to expire first.</Heading>
      <Loaded query={useAgents()}>{(agents) => <Inbox agents={agents} />}</Loaded>
    </>
  );
}

function Inbox({ agents }: { agents: Agent[] }): ReactNode {
  const { address, reader, startReading } = useSession();
  const { waiting, isLoading, failed } = useWaiting(agents);
  const byPerson = groupBy(
    waiting.flatMap((item) =>
      [...new Set([item.funder ?? [], item.approver ?? []].flat())].map((who) => ({ who, item })),
    ),
    ({ who }) => who,
  );
  const itemsOf = (who: Address): Waiting[] => byPerson.get(who)?.map(({ item }) => item) ?? [];
  const own = address ? itemsOf(address) : [];
  return (
    <>
      {!address && (
        <div className="note">
          <p>Sign in to see what waits for you.</p>
          <SignIn label="Sign in to see" />
        </div>
      )}
      {own.length > 0 && !reader && (
        <div className="note">
          <p>
            What each is for, and what the committee flagged, is private. Your wallet signs a pass, which
            moves nothing.
          </p>
          <button type="button" onClick={startReading}>
            Show private parts
          </button>
        </div>
      )}
      <Unread queries={failed} />
      {address && own.length > 0 && <Items label="Waiting for you" who={address} items={own} />}
      {isLoading && <Busy />}
      {address && own.length === 0 && !isLoading && failed.length === 0 && (
        <Empty title="Nothing waits for you">A payment that needs your signature appears here at once.</Empty>
      )}
      {[...byPerson.keys()].map(
        (who) => who !== address && <ForSafe key={who} who={who} items={itemsOf(who)} />,
      )}
    </>
  );
}

/** A Safe cannot sign in, and its owners sign in as themselves. */
function ForSafe({ who, items }: { who: Address; items: Waiting[] }): ReactNode {
  return (
    useIsContract(who) && (
      <details>
        <summary>
          {count(items.length, "decision")} for the Safe <code>{who}</code>
        </summary>
        <Items label={`Waiting for ${who}`} who={who} items={items} />
      </details>
    )
  );
}

function Items({ label, who, items }: { label: string; who: Address; items: Waiting[] }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  return (
    <div className="column">
      <ol className="column" aria-label={label}>
        {items.slice(0, limit).map((item) => (
          <Item key={`${item.decision.decisionId} ${item.decision.attempt}`} who={who} {...item} />
        ))}
      </ol>
      {items.length > limit && (
        <button type="button" onClick={() => setLimit(limit + PAGE)}>
          Show more of {count(items.length, "decision")}
        </button>
      )}
    </div>
  );
}

function Item({ agent, decision, funder, who }: Waiting & { who: Address }): ReactNode {
  const terms = useTerms(decision).data;
  const verdicts = useVerdicts(agent, [decision]);
  const report = verdicts.explain(decision);
  const record = verdicts.find(decision)?.record;
  const purpose = record && [referenceOf(report, record), requestOf(record)?.text].filter(Boolean).join(": ");
  const isSigned = useSignature(agent, decision) !== undefined;
  const party = terms?.run ? undefined : terms?.parties[0];
  return (
    <li className="card item">
      <div className="line">
        <h2>
          <a href={hrefs.decision(agent.agentId, decision.decisionId)}>{terms?.title ?? "A decision"}</a>
        </h2>
        {isSigned && <Badge tone="good">Signed, waiting to be sent</Badge>}
        {agent.paused && <Badge tone="warn">Paused</Badge>}
        <small>
          Expires <Time seconds={decision.deadline} />
        </small>
      </div>
      <dl>
        {party && (
          <Fact label={party.label}>
            {party.name && <bdi>{party.name} </bdi>}
            <Party address={party.address} />
          </Fact>
        )}
        {purpose && (
          <Fact label="For">
            <Words isBrief>{purpose}</Words>
          </Fact>
        )}
        <Fact label="Agent">{nameOf(agent)}</Fact>
        <Fact label="Waits because">{funder === who ? "it is above the funder's mandate" : terms?.hold}</Fact>
      </dl>
      <Remarks agentId={agent.agentId} unusual={useUnusual(report)} />
    </li>
  );
}
