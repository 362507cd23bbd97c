import { type Agent, hashRecord, type InteractionRecord, type Vote } from "@quorate/protocol";
import type { ReactNode } from "react";
import { type Tally, useTally } from "../../data/records.ts";
import { Badge, Card, type Tone } from "../../parts/layout.tsx";
import { Loaded } from "../../parts/states.tsx";
import { Words } from "../../parts/values.tsx";
import { describeChoice, describeQuorum } from "../../words/selection.ts";
import { shorten } from "../../words/text.ts";

const findings: Record<Vote["status"], [string, Tone]> = {
  valid: ["Valid", "plain"],
  unchecked: ["Not checked by this member", "plain"],
  stale: ["Stale", "warn"],
  unverifiable: ["Could not be verified", "warn"],
  invalid: ["Invalid", "bad"],
  failed: ["No candidate", "bad"],
};

export function Candidates({ agent, record }: { agent: Agent; record: InteractionRecord }): ReactNode {
  return (
    <Card title="Candidates">
      <p>{describeQuorum(record.header)}</p>
      <Loaded query={useTally(agent, record)}>
        {(tally) =>
          tally ? (
            <Votes {...tally} record={record} />
          ) : (
            <p className="quiet">
              Members keep their account of the other candidates for about an hour, and none has it now. The
              one that won is all that history holds.
            </p>
          )
        }
      </Loaded>
    </Card>
  );
}

function Votes({ member, votes, record }: Tally & { record: InteractionRecord }): ReactNode {
  const hash = hashRecord(record);
  const winner = votes.find((vote) => vote.record === hash);
  const wasRetried = votes.some(({ round }) => round > 1);
  return (
    <>
      <p>{describeChoice(winner, votes)}</p>
      <ul className="items" aria-label="Votes">
        {votes.map((vote) => {
          const { executor, round, status, reason, approved, divergence } = vote;
          const [finding, tone] = findings[status];
          const facts = [
            wasRetried && `Try ${round}`,
            vote.record && (approved === undefined ? "Answered" : approved ? "Approved" : "Rejected"),
            divergence !== undefined && `Divergence ${divergence.toFixed(3)}`,
          ];
          return (
            <li key={`${executor} ${round} ${vote.record}`}>
              <div className="line">
                <code>{executor}</code>
                <Badge tone={tone}>{finding}</Badge>
                {vote === winner && <Badge tone="good">Chosen</Badge>}
              </div>
              <small>{facts.filter(Boolean).join(" · ")}</small>
              {reason !== undefined && <Words>{reason}</Words>}
            </li>
          );
        })}
      </ul>
      <small>
        Divergence runs from 0, the same words as the others that agreed, to 1, no word in common. This is the
        account of member <code title={member.account}>{shorten(member.account)}</code>, and the chain does
        not vouch for it. The texts that lost are not kept.
      </small>
    </>
  );
}
