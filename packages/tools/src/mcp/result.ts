import type { CallToolResult } from "@modelcontextprotocol/client";
import {
  type CustomTool,
  canonicalJson,
  type Json,
  MAX_TOOL_ERROR_LENGTH,
  type Observation,
  readJson,
  sameJson,
  schema,
  type ToolAnswer,
} from "@quorate/protocol";
import { clip } from "@quorate/sdk/internal";
import type { ZodType } from "zod";
import { failure, success } from "../tool.ts";

export const MAX_OUTPUT_LENGTH = 16_384;
const MAX_OUTPUT_DEPTH = 32;

const TOOL_ERROR = "tool_error";
const tooLarge = failure(
  "too_large",
  `The result is over ${MAX_OUTPUT_LENGTH} characters, or nested too deep. Ask for less.`,
);
// It does not say how, or a result that the contract keeps from the lobe would reach it this way.
const unfit = failure("invalid_output", "The result does not fit the tool's contract. Answer without it.");

/** What the lobe is shown of a server's result. */
export function observationOf(tool: CustomTool, contract: ZodType, result: CallToolResult): Observation {
  const texts = result.content.flatMap((part) => (part.type === "text" ? part.text : []));
  const text = texts.join("\n");
  if (result.isError) return failure(TOOL_ERROR, clip(text, MAX_TOOL_ERROR_LENGTH));
  if (!tool.output) return texts.length < result.content.length ? unfit : admit(contract, { text });
  return admit(contract, result.structuredContent ?? readJson(schema.json, text));
}

/** Whether some result would have been shown as this observation. */
export function isObservable(contract: ZodType, observation: Observation): boolean {
  if (observation.ok) return admit(contract, observation.output).ok;
  if (observation.error === TOOL_ERROR)
    return observation.message === clip(observation.message, MAX_TOOL_ERROR_LENGTH);
  return [tooLarge, unfit].some((known) => sameJson(known, observation));
}

/** The server's own answer, if the observation holds it. */
export function answerIn(observation: Observation): ToolAnswer | undefined {
  if (observation.ok) return { output: observation.output };
  return observation.error === TOOL_ERROR ? { error: observation.message } : undefined;
}

function admit(contract: ZodType, output: unknown): Observation {
  if (output === undefined) return unfit;
  if (isDeeperThan(output, MAX_OUTPUT_DEPTH) || JSON.stringify(output).length > MAX_OUTPUT_LENGTH)
    return tooLarge;
  const recorded = recordable(output);
  return recorded !== undefined && contract.safeParse(recorded).success ? success(recorded) : unfit;
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(item, depth - 1));
}

/** The value as history will hold it. Text with a lone surrogate has no canonical form. */
function recordable(value: unknown): Json | undefined {
  try {
    return readJson(schema.json, canonicalJson(value));
  } catch {
    return undefined;
  }
}
