import type { LanguageModelV4Message } from "@ai-sdk/provider";
import { FinalError, type Reply, type Turn } from "../lobe.ts";
import type { LobeLimits, LobesOptions } from "../options.ts";
import { constrainedDialect } from "./constrained.ts";
import { nativeDialect } from "./dialect.ts";
import { type Model, type Question, type Step, TooLong, Unfinished } from "./model.ts";
import { countMemories, openingOf } from "./prompt.ts";

/** A lobe's URI, and what the operator has set for it. */
export type Terms = Pick<LobesOptions, "beforeCall" | "onUsage"> & { uri: string; limits: LobeLimits };

/** A run's messages, kept within the model's context and the operator's limits. */
export type Conversation = {
  usage: NonNullable<Reply["usage"]>;
  add(...messages: LanguageModelV4Message[]): void;
  /** The model's next reply. Memories are dropped to make room for it, and nothing else ever is. */
  next(): Promise<Step>;
};

/** Room that is kept for a reply, at the cost of memories. */
const MIN_REPLY_TOKENS = 256;

/**
 * Errs on the high side, without the model's tokenizer. Addresses and amounts cost up to a token a
 * character, and so do many scripts, where English costs about one for every four.
 */
function estimateTokens(value: unknown): number {
  const text = JSON.stringify(value);
  const cheap = text.replace(/0x[0-9a-f]+|\d+|[^ -~]+/gi, "").length;
  return text.length - cheap + Math.ceil(cheap / 4);
}

function estimateInput({ prompt, tools }: Pick<Question, "prompt" | "tools">): number {
  return estimateTokens([prompt, tools]);
}

export function createConversation(model: Model, turn: Turn, terms: Terms): Conversation {
  const { uri, limits, beforeCall, onUsage } = terms;
  const usage = { inputTokens: 0, outputTokens: 0, steps: 0, droppedMemories: 0 };
  const call = { lobe: uri, agentId: turn.agent.agentId };
  const dialect = model.isConstrained ? constrainedDialect(turn) : nativeDialect(turn);
  const memories = countMemories(turn);
  const later: LanguageModelV4Message[] = [];

  const tooLong = (): Error =>
    new FinalError(
      `The request does not fit in the context of ${uri}, even with no memory. Shorten the request or the guidance, or give the model a longer context.`,
    );

  async function generate(): Promise<Step> {
    const unspent = limits.tokens - usage.inputTokens - usage.outputTokens;
    const room = Math.min(unspent, model.contextTokens ?? unspent);
    const reserve = Math.min(MIN_REPLY_TOKENS, limits.replyTokens);
    const isLast = usage.steps + 1 === limits.steps;
    const without = (dropped: number) => dialect.write([...openingOf(turn, dropped), ...later], isLast);
    const fits = (dropped: number): boolean => estimateInput(without(dropped)) + reserve <= room;

    if (!fits(memories)) {
      if (room < unspent) throw tooLong();
      throw new Unfinished(
        `${uri} needs more than the ${limits.tokens} tokens that one run may use. Ask for less, or have the operator raise limits.tokens.`,
      );
    }
    while (!fits(usage.droppedMemories)) usage.droppedMemories++;

    const question = without(usage.droppedMemories);
    const estimatedInputTokens = estimateInput(question);
    const maxOutputTokens = Math.min(limits.replyTokens, room - estimatedInputTokens);
    await beforeCall?.({ ...call, estimatedInputTokens });
    const step = await model.generate({ ...question, maxOutputTokens, signal: turn.signal });

    const inputTokens = countOf(step.inputTokens) ?? estimatedInputTokens;
    const outputTokens = countOf(step.outputTokens) ?? estimateTokens(step.content);
    usage.steps++;
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
    await onUsage?.({ ...call, inputTokens, outputTokens });
    // Some servers report a normal end for a reply that ran into the limit with a tool call in it.
    return { ...dialect.read(step), isWhole: step.isWhole && (step.outputTokens ?? 0) < maxOutputTokens };
  }

  return {
    usage,
    add: (...messages) => void later.push(...messages),
    async next() {
      if (usage.steps >= limits.steps) {
        throw new Unfinished(
          `${uri} did not finish in ${limits.steps} steps. Ask for less, or have the operator raise limits.steps.`,
        );
      }
      for (;;) {
        turn.signal.throwIfAborted();
        try {
          return await generate();
        } catch (error) {
          if (!(error instanceof TooLong)) throw error;
          if (usage.droppedMemories === memories) throw tooLong();
          usage.droppedMemories += Math.ceil((memories - usage.droppedMemories) / 2);
        }
      }
    },
  };
}

/** A provider's count, if it is one. Servers that do not count say 0. */
function countOf(reported: number | undefined): number | undefined {
  return reported !== undefined && reported >= 1 && reported < 2 ** 31 ? Math.ceil(reported) : undefined;
}
