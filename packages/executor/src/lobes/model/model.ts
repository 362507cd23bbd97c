import type {
  JSONSchema7,
  LanguageModelV4Content,
  LanguageModelV4FunctionTool,
  LanguageModelV4Prompt,
} from "@ai-sdk/provider";
import { FinalError } from "../lobe.ts";

export type Question = {
  prompt: LanguageModelV4Prompt;
  tools: LanguageModelV4FunctionTool[];
  /** What the reply's text must fit. Only a constrained model is given one. */
  schema?: JSONSchema7;
  maxOutputTokens: number;
  signal: AbortSignal;
};

/** One reply from a model. A tool call's `input` is the text that the model wrote. */
export type Step = {
  content: LanguageModelV4Content[];
  /** Whether the model itself ended it, and no limit or filter did. */
  isWhole: boolean;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
};

export type Model = {
  contextTokens?: number | undefined;
  /** It has no tool calling of its own, and its server holds a reply to a schema. */
  isConstrained?: boolean | undefined;
  generate(question: Question): Promise<Step>;
};

/** The model cannot take a question this large. The message is what its provider said, if anything. */
export class TooLong extends Error {
  override readonly name = "TooLong";
  /** Whether the limit on the reply counts towards it. */
  readonly countsReply: boolean;
  /** By how many tokens it is too large, if the provider says. */
  readonly excess: number | undefined;

  constructor(said = "", size: { countsReply?: boolean; excess?: number | undefined } = {}) {
    super(said);
    this.countsReply = size.countsReply ?? false;
    this.excess = size.excess;
  }
}

/** The server refuses to give this model tools. */
export class NoTools extends FinalError {}

/** The model replied, but never reached an answer or a verdict. Another run may do better, and costs as much. */
export class Unfinished extends Error {
  override readonly name = "Unfinished";
}
