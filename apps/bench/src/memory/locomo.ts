import { readFileSync } from "node:fs";
import type { Passage } from "@quorate/memory";
import { describeError, QuorateError, REQUEST_PART } from "@quorate/protocol";
import { numberToHex } from "viem";
import { z } from "zod";

/** `evidence` holds the seq of each passage that answers it. */
export type Question = { text: string; evidence: number[] };
export type Conversation = { passages: Passage[]; questions: Question[] };

const Utterance = z.object({
  speaker: z.string(),
  dia_id: z.string(),
  text: z.string(),
  blip_caption: z.string().nullish(),
});

const Sample = z.object({
  conversation: z.record(z.string(), z.unknown()),
  qa: z.array(
    z.object({
      question: z.string(),
      category: z.coerce.number(),
      evidence: z.array(z.string()).default([]),
    }),
  ),
});

/** The fifth category is questions that have no answer. */
const CATEGORIES = [1, 2, 3, 4];

export function readLocomo(path: string): Conversation[] {
  try {
    return z
      .array(Sample)
      .parse(JSON.parse(readFileSync(path, "utf8")))
      .map(conversationOf);
  } catch (cause) {
    const issue = cause instanceof z.ZodError ? cause.issues[0] : undefined;
    const reason = issue ? `${issue.path.join(".") || "top level"}: ${issue.message}` : describeError(cause);
    const message = `${path} cannot be read as LoCoMo (${reason}). Pass a JSON list of samples, each with conversation and qa.`;
    throw new QuorateError("invalid_input", message, { cause });
  }
}

/** Each turn is one request, since both speakers are people. */
function conversationOf({ conversation, qa }: z.output<typeof Sample>): Conversation {
  const sessions = Object.keys(conversation)
    .flatMap((key) => /^session_(\d+)$/.exec(key)?.slice(1).map(Number) ?? [])
    .sort((a, b) => a - b);
  const passages: Passage[] = [];
  const seqs = new Map<string, number>();
  for (const number of sessions) {
    const session = numberToHex(number, { size: 32 });
    const time = timeOf(conversation[`session_${number}_date_time`]) ?? passages.at(-1)?.time ?? 0;
    for (const { speaker, dia_id, text, blip_caption } of z
      .array(Utterance)
      .parse(conversation[`session_${number}`])) {
      const seq = passages.length + 1;
      passages.push({
        seq,
        part: REQUEST_PART,
        session,
        speaker,
        time,
        text: [text, blip_caption].filter(Boolean).join(" "),
      });
      for (const id of idsIn(dia_id)) seqs.set(id, seq);
    }
  }
  const questions = qa
    .filter(({ category }) => CATEGORIES.includes(category))
    .map(({ question, evidence }) => ({
      text: question,
      evidence: [...new Set(evidence.flatMap(idsIn).flatMap((id) => seqs.get(id) ?? []))],
    }))
    .filter(({ evidence }) => evidence.length > 0);
  return { passages, questions };
}

/** Some are typed loosely, as "D:11:26" or "D8:06; D9:17". */
function idsIn(text: string): string[] {
  return Array.from(
    text.matchAll(/D:?(\d+):(\d+)/g),
    ([, session, turn]) => `${Number(session)}:${Number(turn)}`,
  );
}

/** From "1:56 pm on 8 May, 2023". */
function timeOf(written: unknown): number | undefined {
  const ms = Date.parse(`${String(written).replace(/^(.*) on (.*)$/, "$2 $1")} UTC`);
  return Number.isNaN(ms) ? undefined : ms / 1_000;
}
