import type { DecisionStatus } from "@quorate/protocol";
import type { Decision } from "@quorate/sdk";
import type { ReactNode } from "react";
import type { Address } from "viem";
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

export function labelOf(status: DecisionStatus): string {
  return statuses[status][0];
}

/** `funder` is the one that it waits for, if it does. */
export function Status({ status, funder }: { status: DecisionStatus; funder?: Address }): ReactNode {
  const [label, tone] = funder ? (["Awaiting its funder", "warn"] as const) : statuses[status];
  return <Badge tone={tone}>{label}</Badge>;
}

/** A decision in a list. `note` is its key or its agent's name. */
export function DecisionRow(props: {
  decision: Decision;
  funder?: Address;
  note: string | undefined;
}): ReactNode {
  const { decision, funder, note } = props;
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
              {party.label} {party.name && <bdi>{party.name}, </bdi>}
              <code>{party.address}</code>
            </small>
          )}
          {note && (
            <small>
              <Words isBrief>{note}</Words>
            </small>
          )}
        </span>
        <span className="stack end">
          <Status status={status} funder={funder} />
          <small>
            <BlockTime blockNumber={decidedAt} />
          </small>
        </span>
      </a>
    </li>
  );
}
