import type { Question } from "./model.ts";

/** What a chat template puts round a message or a part. */
const FRAME_TOKENS = 8;

/**
 * Errs on the high side, without the model's tokenizer. Addresses and amounts cost up to a token a
 * character, and so do many scripts, where English costs about one for every four.
 */
function estimateText(text: string): number {
  const cheap = text.replace(/0x[0-9a-f]+|\d+|[^ -~]+/gi, "").length;
  return text.length - cheap + Math.ceil(cheap / 4);
}

/** Counts what the model reads or wrote, and not the IDs and signatures that travel with it. */
export function estimateParts(parts: readonly object[]): number {
  return parts.reduce((sum: number, part) => {
    const { text, toolName, input, output } = Object(part);
    return sum + FRAME_TOKENS + estimateText(text ?? output?.value ?? JSON.stringify([toolName, input]));
  }, 0);
}

export function estimateInput({ prompt, tools }: Pick<Question, "prompt" | "tools">): number {
  const parts = prompt.flatMap(({ content }): object[] =>
    typeof content === "string" ? [{ text: content }] : content,
  );
  return estimateParts(parts) + estimateText(JSON.stringify(tools));
}
