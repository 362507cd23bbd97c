import { messageNameOf, Reading, SourceEvidence, type ToolCall } from "@quorate/protocol";
import { type Hash, zeroHash } from "viem";

export type Message = { id: string; text: string; files: Hash[] };

/** The messages that a run has read. A whole source is none, since it would be a second key, but each message in it is one. */
export function messagesIn(calls: readonly ToolCall[]): Message[] {
  const messages = calls.flatMap(({ grants, observation, evidence }) => {
    const reading = grants && observation.ok ? Reading.safeParse(observation.output).data : undefined;
    if (!reading) return [];
    if (!messageNameOf(reading.source_id)) {
      const { text, messages = [] } = reading;
      return messages.map(({ source_id: id, start, end, files }) => ({
        id,
        text: text.slice(start, end),
        files,
      }));
    }
    const original = SourceEvidence.safeParse(evidence).data?.original ?? zeroHash;
    const files = [original, ...(reading.attachments ?? [])].filter((file) => file !== zeroHash);
    return [{ id: reading.source_id, text: reading.text, files }];
  });
  return [...new Map(messages.map((message) => [message.id, message])).values()];
}
