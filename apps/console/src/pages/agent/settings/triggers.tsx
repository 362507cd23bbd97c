import type { Agent, Firing, TriggerReport } from "@quorate/protocol";
import type { ReactNode } from "react";
import { useTriggers } from "../../../data/finance.ts";
import { Card, Fact } from "../../../parts/layout.tsx";
import { Time, Words } from "../../../parts/values.tsx";
import { hrefs } from "../../../routes.ts";
import { Withheld } from "../../../wallet/sign-in.tsx";

const MAX_FAILURES = 5;

export function Triggers({ agent }: { agent: Agent }): ReactNode {
  const query = useTriggers(agent);
  const triggers = query.data;
  return (
    <Card title="Triggers">
      {triggers ? (
        <>
          <p className="quiet">
            {triggers.length === 0 && "There is none. "}A trigger sets the agent to work with nobody present.
            It is part of the agent's file.
          </p>
          <ul className="entries">
            {triggers.map((trigger) => (
              <li key={trigger.name}>
                <Trigger agentId={agent.agentId} trigger={trigger} />
              </li>
            ))}
          </ul>
        </>
      ) : (
        <Withheld what="The list of triggers" query={query} />
      )}
    </Card>
  );
}

function Trigger({ agentId, trigger }: { agentId: number; trigger: TriggerReport }): ReactNode {
  const { name, next, last, failures, problem } = trigger;
  const earlier = failures.filter(({ requestId }) => requestId !== last?.requestId).slice(0, MAX_FAILURES);
  const describe = ({ requestId, time, status, seq, reason }: Firing): ReactNode => (
    <div key={requestId}>
      <Time seconds={time} />: {seq ? <a href={hrefs.interaction(agentId, seq)}>{status}</a> : status}
      {reason && <Words>{reason}</Words>}
    </div>
  );
  return (
    <dl>
      <Fact label="Name">
        <strong>
          <Words>{name}</Words>
        </strong>
      </Fact>
      <Fact label="Next run">
        {next !== undefined ? <Time seconds={next} /> : !problem && "When what it watches for happens"}
        {problem && (
          <p className="note warn">
            <Words>{`It cannot fire: ${problem}`}</Words>
          </p>
        )}
      </Fact>
      <Fact label="Last run">{last ? describe(last) : "Never"}</Fact>
      {earlier.length > 0 && <Fact label="Failed or missed">{earlier.map(describe)}</Fact>}
    </dl>
  );
}
