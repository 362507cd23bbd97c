import {
  type Agent,
  decisionIdOf,
  type InteractionRecord,
  type LandedEntry,
  REQUEST_PART,
  RESPONSE_PART,
  requestOf,
  responseOf,
} from "@quorate/protocol";
import type { ReactNode } from "react";
import { useAgent, useEntries, useHistoryLength } from "../data/chain.ts";
import { useRecords } from "../data/records.ts";
import { Card, Fact, Heading, Trail } from "../parts/layout.tsx";
import { Author, PartText } from "../parts/record.tsx";
import { Loaded } from "../parts/states.tsx";
import { BlockTime, Party, Words } from "../parts/values.tsx";
import { hrefs } from "../routes.ts";
import { Withheld } from "../wallet/sign-in.tsx";
import { describeRequest } from "../words/text.ts";
import { Candidates } from "./interaction/candidates.tsx";
import { Memory } from "./interaction/memory.tsx";
import { Readings, Trace } from "./interaction/trace.tsx";

export function InteractionPage({ agentId, seq }: { agentId: number; seq: number }): ReactNode {
  const history = useHistoryLength(agentId);
  const entries = useEntries(agentId, seq <= (history.data ?? 0) ? [seq] : []);
  return (
    <Loaded query={useAgent(agentId)}>
      {(agent) => (
        <>
          <Trail agent={agent} tab="history" />
          <Loaded query={history}>
            {(length) =>
              seq <= length ? (
                <Loaded query={entries}>
                  {([entry]) => entry && <Interaction agent={agent} entry={entry} />}
                </Loaded>
              ) : (
                <Heading title={`There is no interaction ${seq} yet`}>
                  Pick one from the agent's history.
                </Heading>
              )
            }
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

function Interaction({ agent, entry }: { agent: Agent; entry: LandedEntry }): ReactNode {
  const { found, query } = useRecords(agent, [entry]);
  const record = found.get(entry.record);
  return (
    <>
      <Heading title={`Interaction ${entry.seq}`}>
        <BlockTime blockNumber={entry.blockNumber} />
      </Heading>
      <div className="columns">
        <div className="column">
          {record ? (
            <>
              <Exchange agent={agent} record={record} />
              <Memory agent={agent} record={record} />
              <Readings record={record} />
              <Trace record={record} />
              <Candidates agent={agent} record={record} />
            </>
          ) : (
            <Withheld what="What was said" query={query} />
          )}
        </div>
        <Card title="On chain">
          <dl className="stacked">
            <Fact label="Executor">
              <Party address={entry.executor} />
            </Fact>
            <Fact label="Record's hash">
              <code>{entry.record}</code>
            </Fact>
            <Fact label={`Transaction, in block ${entry.blockNumber}`}>
              <code>{entry.txHash}</code>
            </Fact>
          </dl>
          {record && (
            <small>Your browser has checked this record against its hash and its executor's signature.</small>
          )}
        </Card>
      </div>
    </>
  );
}

function Exchange({ agent: { agentId }, record }: { agent: Agent; record: InteractionRecord }): ReactNode {
  const { verdict } = record.header;
  const request = requestOf(record);
  return (
    <Card title="What was said">
      <dl>
        <Fact label="From">
          <Author record={record} />
        </Fact>
        {request?.sessionName !== undefined && (
          <Fact label="Session">
            <Words>{request.sessionName}</Words>
          </Fact>
        )}
        <Fact label="Request">
          <PartText record={record} part={REQUEST_PART} text={describeRequest(record)} />
        </Fact>
        <Fact label="Answer">
          <PartText record={record} part={RESPONSE_PART} text={responseOf(record)} />
        </Fact>
        {verdict && (
          <Fact label="Verdict">
            {verdict.approved ? "Approved" : "Rejected"}
            {verdict.attempt > 1 && `, at attempt ${verdict.attempt}`}.{" "}
            <a href={hrefs.decision(agentId, decisionIdOf(agentId, verdict.key))}>See the decision</a>
          </Fact>
        )}
      </dl>
    </Card>
  );
}
