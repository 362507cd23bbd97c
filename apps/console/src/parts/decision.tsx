import type { DecisionStatus } from "@quorate/protocol";
import type { Decision } from "@quorate/sdk";
import type { ReactNode } from "react";
import { useTerms } from "../data/chain.ts";
import { hrefs } from "../routes.ts";
import { Badge, type Tone } from "./layout.tsx";
import { BlockTime, Words } from "./values.tsx";

const statuses: Record<DecisionStatus, [string, Tone]> = {
  "awaiting-human": ["Awaiting signature", "warn"],
  approved: ["Approved", "good"],
  executed: ["Executed", "good"],
  rejected: ["Rejected", "bad"],
  cancelled: ["Cancelled", "plain"],
  expired: ["Expired", "plain"],
};

export function Status({ status }: { status: DecisionStatus }): ReactNode {
  const [label, tone] = statuses[status];
  return <Badge tone={tone}>{label}</Badge>;
}

/** A decision in a list. `note` is its key or its agent's name. */
export function DecisionRow({ decision, note }: { decision: Decision; note: string | undefined }): ReactNode {
  const { agentId, decisionId, status, decidedAt } = decision;
  const terms = useTerms(decision).data;
  const [party] = terms?.parties ?? [];
  return (
    <li>
      <a className="row" href={hrefs.decision(agentId, decisionId)}>
        <span className="stack">
          <strong>{terms?.title ?? "A decision"}</strong>
          {party && (
            <small>
              {party.label} <code>{party.address}</code>
            </small>
          )}
          {note && (
            <small>
              <Words isBrief>{note}</Words>
            </small>
          )}
        </span>
        <span className="stack end">
          <Status status={status} />
          <small>
            <BlockTime blockNumber={decidedAt} />
          </small>
        </span>
      </a>
    </li>
  );
}
