import {
  MAX_TOOL_ERROR_LENGTH,
  parse,
  TOOL_EVIDENCE_KEY,
  TOOL_OCCASION_KEY,
  type ToolEvidence,
  ToolOccasion,
  toJson,
  toolAnswerTypedData,
} from "@quorate/protocol";
import type { Signer } from "./connection.ts";
import { clip } from "./simulate/text.ts";

/** An MCP tool's result, as a server's handler returns it. */
export type SignedToolResult = {
  content: { type: "text"; text: string }[];
  structuredContent?: Record<string, unknown>;
  isError?: true;
  _meta: Record<string, ToolEvidence>;
};

/**
 * Makes the result of an MCP tool that definitions verify as `signed`. `input` is the call's arguments as they
 * were sent, with no defaults added, and `meta` is its `_meta`.
 *
 * @example
 * // The handler of an MCP server's tool.
 * const rate = (input: unknown, { mcpReq }: { mcpReq: { _meta?: Record<string, unknown> } }) =>
 *   signToolResult(account, { tool: "rate", input, meta: mcpReq._meta }, { output: { rate: "1.08" } });
 */
export async function signToolResult(
  signer: Signer,
  { tool, input, meta }: { tool: string; input: unknown; meta: Record<string, unknown> | undefined },
  result: { output: Record<string, unknown> } | { error: string },
): Promise<SignedToolResult> {
  const occasion = parse(ToolOccasion, meta?.[TOOL_OCCASION_KEY], `${TOOL_OCCASION_KEY} in the call's _meta`);
  const answer =
    "error" in result
      ? { error: clip(result.error, MAX_TOOL_ERROR_LENGTH) }
      : { output: toJson(result.output) };
  const signature = await signer.signTypedData(toolAnswerTypedData(occasion, { tool, input, answer }));
  return {
    content: [{ type: "text", text: answer.error ?? JSON.stringify(answer.output) }],
    ...("error" in result ? { isError: true } : { structuredContent: Object(answer.output) }),
    _meta: { [TOOL_EVIDENCE_KEY]: { version: 1, signature } },
  };
}
