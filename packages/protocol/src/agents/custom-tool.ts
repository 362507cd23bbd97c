// Tools that an owner adds to an agent, which an operator's MCP servers run.
import type { TypedDataDefinition } from "viem";
import { z } from "zod";
import { canonicalJson } from "../base/encoding.ts";
import { address, hash, hex, type Json, json, positive, text } from "../base/primitives.ts";
import { Pin } from "../requests/job.ts";

const MAX_SCHEMA_LENGTH = 8_192;

/** A JSON Schema. Which keywords it may use is for the node that runs the tool to say. */
const JsonSchema = z
  .record(z.string(), json, "expected a JSON Schema")
  .refine(
    (it) => JSON.stringify(it).length <= MAX_SCHEMA_LENGTH,
    "expected at most 8,192 characters of JSON",
  );

/** What an operator's config calls a server. It has no underscore, so a tool's name can be read only one way. */
export const ToolServerName = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,23}$/, "expected a name of up to 24 small letters, digits and hyphens");

/** It names a server and never says where that is: the operator's config does. */
export const CustomTool = z
  .strictObject({
    server: ToolServerName,
    tool: z.string().regex(/^[\w.-]+$/, "expected a name of letters, digits, dots, hyphens and underscores"),
    /** For the lobe, which never sees the server's own description. */
    description: text(2_000).min(1),
    input: JsonSchema,
    /** Without it, the output is the result's text. */
    output: JsonSchema.optional(),
    verification: z.enum(["rerun", "signed", "unverified"]),
    /** Who signs the results of a `signed` tool. */
    signer: address.optional(),
  })
  .refine((it) => nameOfCustomTool(it).length <= 64, "expected at most 62 characters in server and tool")
  .refine(
    (it) => (it.verification === "signed") === (it.signer !== undefined),
    "a signed tool needs a signer, and no other takes one",
  )
  .refine((it) => it.verification !== "signed" || it.output, "a signed tool needs an output schema");
export type CustomTool = z.output<typeof CustomTool>;

export const CustomTools = z
  .array(CustomTool)
  .min(1)
  .max(32)
  .refine((list) => new Set(list.map(nameOfCustomTool)).size === list.length, "a tool is listed twice");

/** What a lobe calls it. No built-in tool's name has two underscores in a row, so none can be shadowed. */
export function nameOfCustomTool({ server, tool }: { server: string; tool: string }): string {
  return `${server}__${tool.replaceAll(".", "_")}`;
}

/** What a call is for. A node sends it in the `_meta` of each call, under {@link TOOL_OCCASION_KEY}. */
export const ToolOccasion = z.object({ version: z.literal(1), agentId: positive, requestId: hash, pin: Pin });
export type ToolOccasion = z.output<typeof ToolOccasion>;
export const TOOL_OCCASION_KEY = "quorate/occasion";

/** What a `signed` tool puts in the `_meta` of each result, under {@link TOOL_EVIDENCE_KEY}. */
export const ToolEvidence = z.strictObject({
  version: z.literal(1),
  signature: hex.refine((it) => it.length <= 4_096, "expected a shorter signature"),
});
export type ToolEvidence = z.output<typeof ToolEvidence>;
export const TOOL_EVIDENCE_KEY = "quorate/evidence";

/** How much of a server's error is kept, and so signed. */
export const MAX_TOOL_ERROR_LENGTH = 1_000;

/** What a server answered. */
export type ToolAnswer = { output: Json } | { error: string };

/** What a `signed` tool's server signs. The request's ID binds the chain and the deployment. */
export function toolAnswerTypedData(
  { agentId, requestId, pin }: ToolOccasion,
  { tool, input, answer }: { tool: string; input: unknown; answer: ToolAnswer },
): TypedDataDefinition {
  return {
    domain: { name: "Quorate tool", version: "1" },
    types: {
      ToolAnswer: [
        { name: "agentId", type: "uint256" },
        { name: "requestId", type: "bytes32" },
        { name: "pin", type: "Pin" },
        { name: "tool", type: "string" },
        { name: "input", type: "string" },
        { name: "answer", type: "string" },
      ],
      Pin: [
        { name: "number", type: "uint256" },
        { name: "hash", type: "bytes32" },
        { name: "timestamp", type: "uint256" },
      ],
    },
    primaryType: "ToolAnswer",
    message: { agentId, requestId, pin, tool, input: canonicalJson(input), answer: canonicalJson(answer) },
  };
}
