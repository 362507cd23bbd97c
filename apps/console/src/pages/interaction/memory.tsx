import { type Agent, type InteractionRecord, type LandedEntry, type Shown, textOf } from "@quorate/protocol";
import { memoryOf } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { useDefinition, useRecords } from "../../data/records.ts";
import { Card } from "../../parts/layout.tsx";
import { Busy, Failure } from "../../parts/states.tsx";
import { Gone, Words } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";

const kinds = { request: "The request", response: "Its answer", tool: "A tool's result" };

/** A record only points at what its lobe was shown, so the text comes from the records that it points at. */
export function Memory(props: {
  agent: Agent;
  record: InteractionRecord;
  entries: LandedEntry[];
}): ReactNode {
  const { agent, record, entries } = props;
  const { memory, definition: definitionHash } = record.header;
  const seqs = new Set(Object.values(memoryOf(record)).flat());
  const { found, query } = useRecords(
    agent,
    entries.filter(({ seq }) => seqs.has(seq)),
  );
  const hasGenesis = memory.recalled.some(({ seq }) => seq === 0);
  const genesis = useDefinition(agent, hasGenesis && definitionHash === agent.definitionHash)?.genesis;

  function show({ seq, part: index, span = [0, Number.POSITIVE_INFINITY] }: Shown): ReactNode {
    const entry = entries[seq - 1];
    const earlier = entry && found.get(entry.record);
    const part = earlier?.parts[index];
    const text = seq === 0 ? genesis?.[index] : part && textOf(part);
    const lack =
      seq === 0 && definitionHash !== agent.definitionHash
        ? "The agent's definition has changed since."
        : "Its text has not been given to you.";
    return (
      <li key={`${seq} ${index} ${span}`}>
        <small>
          {seq === 0 ? (
            "Given by its owner, as genesis memory"
          ) : (
            <>
              {part ? kinds[part.kind] : "A part"} in{" "}
              <a href={hrefs.interaction(agent.agentId, seq)}>interaction {seq}</a>
            </>
          )}
        </small>
        {typeof text === "string" && <Words>{text.slice(...span)}</Words>}
        {text === null && <Gone />}
        {text === undefined && <span className="quiet">{lack}</span>}
      </li>
    );
  }

  const groups = { "Recent in this session": memory.recent, "Recalled as relevant": memory.recalled };
  const filled = Object.entries(groups).filter(([, items]) => items.length > 0);
  return (
    <Card title="Memory">
      {filled.length === 0 && <p className="quiet">It was shown nothing from memory.</p>}
      {query.error && <Failure error={query.error} retry={() => void query.refetch()} />}
      {query.isLoading ? (
        <Busy />
      ) : (
        filled.map(([title, items]) => (
          <details key={title} open={items.length <= 4}>
            <summary>
              {title} ({items.length})
            </summary>
            <ul className="items">{items.map(show)}</ul>
          </details>
        ))
      )}
    </Card>
  );
}
