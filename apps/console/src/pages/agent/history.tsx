import {
  type Agent,
  type InteractionRecord,
  type LandedEntry,
  REQUEST_PART,
  RESPONSE_PART,
  responseOf,
} from "@quorate/protocol";
import type { ReactNode } from "react";
import { useEntries, useHistoryLength } from "../../data/chain.ts";
import { useRecords } from "../../data/records.ts";
import { Badge } from "../../parts/layout.tsx";
import { PartText } from "../../parts/record.tsx";
import { Busy, Empty, Loaded, Unread } from "../../parts/states.tsx";
import { BlockTime } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";
import { Withheld } from "../../wallet/sign-in.tsx";
import { describeRequest, shorten } from "../../words/text.ts";
import { CheckTab } from "./check.tsx";

const PAGE = 10;

export function History({ agent, upTo }: { agent: Agent; upTo?: number }): ReactNode {
  return (
    <Loaded query={useHistoryLength(agent.agentId)}>
      {(length) =>
        length > 0 ? (
          <Page agent={agent} length={length} upTo={Math.min(upTo ?? length, length)} />
        ) : (
          <Empty title="Nothing has happened yet">
            Each question and answer appears here as it lands.{" "}
            {agent.role !== "human" && <a href={hrefs.agent(agent.agentId, "chat")}>Ask the first one.</a>}
          </Empty>
        )
      }
    </Loaded>
  );
}

function Page({ agent, length, upTo }: { agent: Agent; length: number; upTo: number }): ReactNode {
  const { agentId } = agent;
  const after = Math.max(upTo - PAGE, 0);
  const entries = useEntries(
    agentId,
    Array.from({ length: upTo - after }, (_, index) => after + 1 + index),
  );
  const page = entries.data ?? [];
  const { found, query } = useRecords(agent, page);
  const isLacking =
    page.some(({ record }) => !found.has(record)) && !query.isPlaceholderData && !query.isPending;
  const newer = upTo + PAGE < length ? hrefs.history(agentId, upTo + PAGE) : hrefs.agent(agentId);
  return (
    <>
      {isLacking && <Withheld what={found.size > 0 ? "The rest" : "What was said"} query={query} />}
      <section className="card" aria-label="Interactions">
        <Unread queries={[entries]} />
        {entries.isPending && <Busy />}
        <ol className="rows">
          {page.toReversed().map((entry) => (
            <Row key={entry.record} agentId={agentId} entry={entry} record={found.get(entry.record)} />
          ))}
        </ol>
        <nav className="pager" aria-label="Pages">
          <span className="quiet">
            {(after + 1).toLocaleString("en-US")} to {upTo.toLocaleString("en-US")} of{" "}
            {length.toLocaleString("en-US")}
          </span>
          {upTo < length && <a href={newer}>Newer</a>}
          {after > 0 && <a href={hrefs.history(agentId, after)}>Older</a>}
        </nav>
      </section>
      <CheckTab agent={agent} />
    </>
  );
}

function Row(props: {
  agentId: number;
  entry: LandedEntry;
  record: InteractionRecord | undefined;
}): ReactNode {
  const { agentId, entry, record } = props;
  const verdict = record?.header.verdict;
  return (
    <li>
      <a className="row" href={hrefs.interaction(agentId, entry.seq)}>
        <span className="stack">
          {record ? (
            <>
              <strong>
                <PartText isBrief record={record} part={REQUEST_PART} text={describeRequest(record)} />
              </strong>
              <span className="quiet">
                <PartText isBrief record={record} part={RESPONSE_PART} text={responseOf(record)} />
              </span>
            </>
          ) : (
            <span className="quiet">
              Record <code>{shorten(entry.record)}</code>
            </span>
          )}
        </span>
        <span className="stack end">
          {verdict && (
            <Badge tone={verdict.approved ? "good" : "bad"}>
              {verdict.approved ? "Agent approved" : "Agent rejected"}
            </Badge>
          )}
          <small>
            No. {entry.seq} · <BlockTime blockNumber={entry.blockNumber} />
          </small>
        </span>
      </a>
    </li>
  );
}
