import type {
  JSONSchema7,
  LanguageModelV4Content,
  LanguageModelV4FunctionTool,
  LanguageModelV4Prompt,
} from "@ai-sdk/provider";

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

/** The model cannot take a prompt this long. */
export class TooLong extends Error {
  override readonly name = "TooLong";
}

/** The model replied, and its replies came to nothing. Another run may do better, and costs as much. */
export class Unfinished extends Error {
  override readonly name = "Unfinished";
}
