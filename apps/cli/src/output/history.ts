import {
  authorOf,
  describeOccasion,
  type InteractionRecord,
  requestOf,
  responseOf,
  toolCallsOf,
} from "@quorate/protocol";
import type { HistoryEntry } from "@quorate/sdk";
import { memoryOf } from "@quorate/sdk/internal";
import { describeMemory } from "./interaction.ts";
import { quoted } from "./terminal.ts";
import { describeCall, describeUsage, effectOf } from "./trace.ts";

export function entryJson(
  { seq, hash, executor, blockNumber, txHash, record }: HistoryEntry,
  trace: boolean,
): object {
  const request = record && requestOf(record);
  return {
    seq,
    hash,
    executor,
    blockNumber,
    txHashes: [txHash],
    requestId: record?.header.job.requestId ?? null,
    asker: record?.header.asker ?? null,
    author: request ? authorOf(request) : null,
    ...(request?.origin.kind === "trigger" && { occasion: describeOccasion(request) }),
    session: request?.sessionName ?? null,
    request: request?.text ?? null,
    proposal: request?.proposal ?? null,
    approved: record?.header.verdict?.approved ?? null,
    response: (record && responseOf(record)) ?? null,
    ...(trace && {
      memory: record ? memoryOf(record) : null,
      usage: record?.header.usage ?? null,
      toolCalls: record ? toolCallsOf(record).map((call) => ({ ...call, effect: effectOf(call) })) : null,
    }),
  };
}

export function describeRecord(record: InteractionRecord, trace: boolean): string[] {
  const { asker, verdict } = record.header;
  const request = requestOf(record);
  const origin = request?.origin;
  const verb = request?.proposal ? `proposed ${JSON.stringify(request.proposal.key)}` : "asked";
  const who = request?.payer ? `The payer ${request.payer}, through ${asker},` : asker;
  const opening = origin?.kind === "reply" ? `${origin.from} replied` : `${who} ${verb}`;
  const session = request?.sessionName ? ` in session ${JSON.stringify(request.sessionName)}` : "";
  const occasion = request && describeOccasion(request);
  const cause = occasion?.author ? JSON.stringify(occasion.author) : "its schedule";
  const words = (text: string | undefined): string[] =>
    text === undefined ? ["  (withheld)"] : quoted(text, "  ");
  return [
    `  ${opening}${session}:`,
    ...words(request?.text),
    ...(occasion
      ? [
          `  The trigger "${occasion.trigger}" was set off by ${cause}:`,
          ...words(JSON.stringify(occasion.data)),
        ]
      : []),
    ...(trace
      ? [
          `  ${describeMemory(memoryOf(record))}`,
          ...toolCallsOf(record).map((call) => `  ${describeCall(call)}`),
          ...(record.header.usage ? [`  ${describeUsage(record.header.usage)}`] : []),
        ]
      : []),
    `  The agent ${verdict ? (verdict.approved ? "approved" : "rejected") : "answered"}:`,
    ...words(responseOf(record)),
  ];
}
