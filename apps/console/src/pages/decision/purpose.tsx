import {
  type Agent,
  type InteractionRecord,
  introductionOf,
  REQUEST_PART,
  RESPONSE_PART,
  requestOf,
  responseOf,
  toolCallsOf,
} from "@quorate/protocol";
import type { DecisionReport } from "@quorate/sdk";
import { type Message, messagesIn } from "@quorate/sdk/internal";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useEntries } from "../../data/chain.ts";
import { useRecords } from "../../data/records.ts";
import { Card, Fact } from "../../parts/layout.tsx";
import { Author, PartText } from "../../parts/record.tsx";
import { Words } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";
import { Withheld } from "../../wallet/sign-in.tsx";
import { causeOf, citationsIn, referenceOf } from "../../words/purpose.ts";

/** What led a lobe or a trigger to propose. `invoices` has a place for each line, or for the one payment. */
export type Cause = { record?: InteractionRecord; leftOut: string[]; invoices: (Message | undefined)[] };

export function useCause(agent: Agent, made: InteractionRecord | undefined): Cause {
  const cause = made && causeOf(made);
  const entries = useEntries(agent.agentId, cause?.agentId === agent.agentId ? [cause.seq] : []).data ?? [];
  const { found } = useRecords(agent, entries);
  const record = entries[0] && found.get(entries[0].record);
  const read = new Map(messagesIn(record ? toolCallsOf(record) : []).map((it) => [it.id, it]));
  const invoices = made ? citationsIn(made).map((id) => (id === undefined ? id : read.get(id))) : [];
  return { record, leftOut: cause?.leftOut ?? [], invoices };
}

export function Invoice({ id, text }: Message): ReactNode {
  return (
    <figure className="invoice">
      <figcaption>
        <Words>{id}</Words>
      </figcaption>
      <blockquote>
        <Words>{text}</Words>
      </blockquote>
    </figure>
  );
}

/** What people and the agent said of a decision, which stands apart from its terms. */
export function Purpose(props: {
  agent: Agent;
  report: DecisionReport;
  made: { seq: number; record: InteractionRecord } | undefined;
  cause: Cause;
  query: UseQueryResult<unknown>;
}): ReactNode {
  const { agent, report, made, cause, query } = props;
  if (!made) {
    return (
      <Card title="What it is for">
        <Withheld what="The reason" query={query} />
      </Card>
    );
  }
  const { seq, record } = made;
  const request = requestOf(record);
  const reference = referenceOf(report, record);
  const ordered = cause.record && requestOf(cause.record)?.text;
  const invoice = request?.proposal?.lines ? undefined : cause.invoices[0];
  const { risks = [], flags = [] } = introductionOf(record) ?? {};
  const told = risks.filter((risk) => !flags.includes(risk));
  return (
    <Card title="What it is for">
      <dl>
        {reference !== undefined && (
          <Fact label="Reference">
            <Words>{reference}</Words>
          </Fact>
        )}
        <Fact label="Proposed by">
          <Author record={record} />
        </Fact>
        {request?.text !== "" && (
          <Fact label="The proposer wrote">
            <PartText record={record} part={REQUEST_PART} text={request?.text} />
          </Fact>
        )}
        {cause.record && ordered && (
          <Fact label="It was asked">
            <Words>{ordered}</Words>
            <Author record={cause.record} />
          </Fact>
        )}
        {invoice && (
          <Fact label="The invoice">
            <Invoice {...invoice} />
          </Fact>
        )}
        <Fact label="The agent's reason">
          <PartText record={record} part={RESPONSE_PART} text={responseOf(record)} />
        </Fact>
        {told.length > 0 && (
          <Fact label="Risks it was told">
            <Words>{told.join("\n")}</Words>
          </Fact>
        )}
      </dl>
      <a href={hrefs.interaction(agent.agentId, seq)}>See what it remembered, read and checked</a>
    </Card>
  );
}
