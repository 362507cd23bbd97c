import type { LanguageModelV4Message } from "@ai-sdk/provider";
import { ResponsePart } from "@quorate/protocol";
import { FinalError, type Reply, type Turn } from "../lobe.ts";
import type { LobeLimits, LobesOptions } from "../options.ts";
import { textIn } from "./calls.ts";
import { constrainedDialect } from "./constrained.ts";
import { nativeDialect } from "./dialect.ts";
import { type Model, type Question, type Step, TooLong, Unfinished } from "./model.ts";
import { countMemories, openingOf } from "./prompt.ts";
import { estimateInput, estimateParts } from "./tokens.ts";

/** A lobe's URI, and what the operator has set for it. */
export type Terms = Pick<LobesOptions, "beforeCall" | "onUsage"> & { uri: string; limits: LobeLimits };

/** A run's messages, kept within the model's context and the operator's limits. */
export type Conversation = {
  usage: NonNullable<Reply["usage"]>;
  add(...messages: LanguageModelV4Message[]): void;
  /** The model's next reply. Thinking and memories are dropped to make room for it, and nothing else ever is. */
  next(): Promise<Step>;
};

/** Room that is kept for a reply, at the cost of memories. */
const MIN_REPLY_TOKENS = 256;
/** Room for a reply with some thinking in it, or for a tool's result. */
const AMPLE_TOKENS = 1_024;

export function createConversation(model: Model, turn: Turn, terms: Terms): Conversation {
  const { uri, limits, beforeCall, onUsage } = terms;
  const usage = { inputTokens: 0, outputTokens: 0, steps: 0, droppedMemories: 0 };
  const call = { lobe: uri, agentId: turn.agent.agentId };
  const dialect = model.isConstrained ? constrainedDialect(turn) : nativeDialect(turn);
  const memories = countMemories(turn);
  let later: LanguageModelV4Message[] = [];
  let replyTokens = limits.replyTokens;
  let lastOutputTokens = 0;

  const draft = () =>
    dialect.write([...openingOf(turn, usage.droppedMemories), ...later], usage.steps + 1 === limits.steps);

  const tooLong = (said = ""): Error =>
    new FinalError(
      `The request does not fit in the context of ${uri}, even with no memory. ${said && `${said} `}Shorten the request or the guidance, or give the model a longer context.`,
    );

  /**
   * Gives up the model's earlier thinking, or else `count` memories. In that order, no thinking is ever
   * shown after another opening than the one that it is signed for.
   */
  function shorten(count: number): boolean {
    if (later.some(hasThinking)) later = later.map(withoutThinking);
    else if (usage.droppedMemories < memories) usage.droppedMemories += count;
    else return false;
    return true;
  }

  /** The next question, cut down to the context and to what the run may still spend. */
  function fit(): Omit<Question, "signal"> {
    const unspent = limits.tokens - usage.inputTokens - usage.outputTokens;
    const room = Math.min(unspent, model.contextTokens ?? unspent);
    const reserve = Math.min(MIN_REPLY_TOKENS, replyTokens);
    // The first step leaves room for the second, so that the opening can stay as it was cached.
    const willGrow = usage.steps === 0 && draft().tools.length > 0;
    const share = willGrow && turn.request.proposal ? Math.min(room, unspent / 2) : room;
    const wanted = willGrow
      ? reserve + AMPLE_TOKENS
      : Math.max(reserve, Math.min(lastOutputTokens, AMPLE_TOKENS));
    // What matters most of memory gives way only to a reply that could not be had otherwise.
    const isTight = (): boolean =>
      usage.droppedMemories < memories - 1 || later.some(hasThinking)
        ? estimateInput(draft()) + wanted > share
        : estimateInput(draft()) + reserve > room;
    while (isTight() && shorten(1));

    const question = draft();
    const left = room - estimateInput(question);
    if (left >= reserve) return { ...question, maxOutputTokens: Math.min(replyTokens, left) };
    if (room < unspent) throw tooLong();
    throw new Unfinished(
      `${uri} needs more than the ${limits.tokens} tokens that one run may use. Ask for less, or have the operator raise limits.tokens.`,
    );
  }

  /** Answers a provider that finds a question too large, with whatever costs the run least. */
  function giveWay({ message, countsReply, excess }: TooLong, sent: number): void {
    if (countsReply && sent > AMPLE_TOKENS) {
      // Somewhat less than would just fit, since the next step's prompt is longer.
      replyTokens = Math.max(AMPLE_TOKENS, Math.floor(excess ? (sent - excess) * 0.75 : sent / 2));
    } else if (!shorten(Math.ceil((memories - usage.droppedMemories) / 2))) {
      if (!countsReply) throw tooLong(message);
      if (sent <= MIN_REPLY_TOKENS) {
        throw new FinalError(
          `The request is too large for ${uri}, even with no memory and a short reply. ${message} Shorten the request or the guidance, or have the operator raise the provider's limit.`,
        );
      }
      replyTokens = Math.max(MIN_REPLY_TOKENS, Math.floor(sent / 2));
    }
  }

  async function generate(question: Omit<Question, "signal">): Promise<Step> {
    const estimatedInputTokens = estimateInput(question);
    await beforeCall?.({ ...call, estimatedInputTokens });
    const step = await model.generate({ ...question, signal: turn.signal });

    const inputTokens = countOf(step.inputTokens) ?? estimatedInputTokens;
    const outputTokens = countOf(step.outputTokens) ?? estimateParts(step.content);
    usage.steps++;
    usage.inputTokens += inputTokens;
    usage.outputTokens += outputTokens;
    lastOutputTokens = outputTokens;
    await onUsage?.({ ...call, inputTokens, outputTokens });
    if (!ResponsePart.shape.text.safeParse(textIn(step).toWellFormed()).success) {
      throw new Unfinished(
        `${uri} gave a reply that is too long to record. Ask for less, or use another model.`,
      );
    }
    // Some servers report a normal end for a reply that ran into the limit. One that passed it was not held to it.
    return { ...dialect.read(step), isWhole: step.isWhole && step.outputTokens !== question.maxOutputTokens };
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
        const question = fit();
        try {
          return await generate(question);
        } catch (error) {
          if (!(error instanceof TooLong)) throw error;
          giveWay(error, question.maxOutputTokens);
        }
      }
    },
  };
}

function hasThinking({ role, content }: LanguageModelV4Message): boolean {
  return role === "assistant" && content.some(({ type }) => type === "reasoning");
}

function withoutThinking(message: LanguageModelV4Message): LanguageModelV4Message {
  if (message.role !== "assistant") return message;
  return { ...message, content: message.content.filter(({ type }) => type !== "reasoning") };
}

/** A provider's count, if it is one. Servers that do not count say 0. */
function countOf(reported: number | undefined): number | undefined {
  return reported !== undefined && reported >= 1 && reported < 2 ** 31 ? Math.ceil(reported) : undefined;
}
