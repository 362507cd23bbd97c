import { type Agent, type InteractionRecord, type Shown, textOf } from "@quorate/protocol";
import { memoryOf } from "@quorate/sdk/internal";
import type { ReactNode } from "react";
import { useEntries } from "../../data/chain.ts";
import { useDefinition, useRecords } from "../../data/records.ts";
import { Card } from "../../parts/layout.tsx";
import { Gone } from "../../parts/record.tsx";
import { Busy, Unread } from "../../parts/states.tsx";
import { Words } from "../../parts/values.tsx";
import { hrefs } from "../../routes.ts";

const kinds = { request: "The request", response: "Its answer", tool: "A tool's result" };

/** A record only points at what its lobe was shown, so the text comes from the records that it points at. */
export function Memory({ agent, record }: { agent: Agent; record: InteractionRecord }): ReactNode {
  const { memory, definition: definitionHash } = record.header;
  const landed = useEntries(agent.agentId, [...new Set(Object.values(memoryOf(record)).flat())]);
  const entries = landed.data ?? [];
  const { found, query } = useRecords(agent, entries);
  const hasGenesis = memory.recalled.some(({ seq }) => seq === 0);
  const genesis = useDefinition(agent, hasGenesis ? definitionHash : undefined)?.genesis;

  function show({ seq, part: index, span = [0, Number.POSITIVE_INFINITY] }: Shown): ReactNode {
    const entry = entries.find((it) => it.seq === seq);
    const earlier = entry && found.get(entry.record);
    const part = earlier?.parts[index];
    const text = seq === 0 ? genesis?.[index] : part && textOf(part);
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
        {text === null && earlier && <Gone record={earlier} part={index} />}
        {text === undefined && <span className="quiet">Its text has not been given to you.</span>}
      </li>
    );
  }

  const groups = { "Recent in this session": memory.recent, "Recalled as relevant": memory.recalled };
  const filled = Object.entries(groups).filter(([, items]) => items.length > 0);
  return (
    <Card title="Memory">
      {filled.length === 0 && <p className="quiet">It was shown nothing from memory.</p>}
      <Unread queries={[landed, query]} />
      {landed.isLoading || query.isLoading || query.isPlaceholderData ? (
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
