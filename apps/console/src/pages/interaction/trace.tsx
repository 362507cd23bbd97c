import { type InteractionRecord, type Part, RESPONSE_PART } from "@quorate/protocol";
import { readingsOf } from "@quorate/sdk";
import type { ReactNode } from "react";
import { useNetwork } from "../../data/network.ts";
import { Badge, Card, Fact } from "../../parts/layout.tsx";
import { Gone } from "../../parts/record.tsx";
import { Time, Words } from "../../parts/values.tsx";
import { reveal } from "../../words/text.ts";

export function Readings({ record }: { record: InteractionRecord }): ReactNode {
  const readings = readingsOf(useNetwork().connection, record);
  const lacking = record.parts.indexOf(null, RESPONSE_PART + 1);
  return (
    <Card title="Sources">
      {readings.length === 0 && lacking === -1 && <p className="quiet">It read no message from a source.</p>}
      {lacking !== -1 && <Gone record={record} part={lacking} />}
      {[...new Map(readings.map((it) => [it.signature, it.reading]))].map(([signature, reading]) => (
        <div key={signature} className="stack">
          <strong>
            <Words>{reading.source_id}</Words>
          </strong>
          <small>
            Read <Time seconds={Date.parse(reading.observed_at) / 1_000} />, under a grant for:{" "}
            <bdi>{reveal(reading.permission_scope)}</bdi>
          </small>
          <blockquote>
            <Words>{reading.text}</Words>
          </blockquote>
        </div>
      ))}
    </Card>
  );
}

export function Trace({ record }: { record: InteractionRecord }): ReactNode {
  const { header, parts } = record;
  const calls = header.parts
    .map(({ hash }, index) => ({ hash, index, part: parts[index] }))
    .slice(RESPONSE_PART + 1);
  return (
    <Card title="Tool trace">
      {calls.length === 0 ? (
        <p className="quiet">It called no tool.</p>
      ) : (
        <ol className="items">
          {calls.map(({ hash, index, part }) => (
            <li key={hash}>
              {part?.kind === "tool" ? <Call {...part} /> : <Gone record={record} part={index} />}
            </li>
          ))}
        </ol>
      )}
    </Card>
  );
}

function Call({ call: { name, input, observation } }: Extract<Part, { kind: "tool" }>): ReactNode {
  return (
    <details>
      <summary>
        <code>{reveal(name)}</code> {!observation.ok && <Badge tone="bad">Failed</Badge>}
      </summary>
      <dl className="stacked">
        <Fact label="Input">
          <pre>{reveal(JSON.stringify(input, null, 2))}</pre>
        </Fact>
        <Fact label="Result">
          {observation.ok ? (
            <pre>{reveal(JSON.stringify(observation.output, null, 2))}</pre>
          ) : (
            <Words>{`${observation.error}: ${observation.message}`}</Words>
          )}
        </Fact>
      </dl>
    </details>
  );
}
