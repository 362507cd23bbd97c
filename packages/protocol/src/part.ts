import type { Hash } from "viem";
import { z } from "zod";
import { canonicalJson, countTokens, hashJson } from "./encoding.ts";
import { count, hash, json, text } from "./primitives.ts";
import { Request } from "./request.ts";

/** What a tool gave back. A failure is an observation too, so that the lobe can reason about it. */
export const Observation = z.discriminatedUnion("ok", [
  z.strictObject({ ok: z.literal(true), output: json }),
  z.strictObject({ ok: z.literal(false), error: z.string(), message: z.string() }),
]);
export type Observation = z.output<typeof Observation>;

export const ToolCall = z.strictObject({
  name: text(64),
  input: json,
  observation: Observation,
  /** What the tool's verifier needs, and the lobe never sees. */
  evidence: json.optional(),
});
export type ToolCall = z.output<typeof ToolCall>;

/** One piece of a record. Each has its own salt, so it can be shown or erased alone. */
export const Part = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("request"), salt: hash, request: Request }),
  z.strictObject({ kind: z.literal("response"), salt: hash, text: text(200_000) }),
  z.strictObject({ kind: z.literal("tool"), salt: hash, call: ToolCall }),
]);
export type Part = z.output<typeof Part>;

/** What a header says about a part. */
export const PartSummary = z.strictObject({
  kind: z.enum(["request", "response", "tool"]),
  hash,
  tokens: count,
});
export type PartSummary = z.output<typeof PartSummary>;

/** A part as memory shows it. */
export function textOf(part: Part): string {
  switch (part.kind) {
    case "request": {
      const { text, proposal } = part.request;
      return proposal ? `${text} [proposal ${JSON.stringify(proposal.key)}]`.trimStart() : text;
    }
    case "response":
      return part.text;
    case "tool":
      return canonicalJson(part.call.observation);
  }
}

export function hashPart(part: Part): Hash {
  return hashJson("part", part);
}

export function summarize(part: Part): PartSummary {
  return { kind: part.kind, hash: hashPart(part), tokens: countTokens(textOf(part)) };
}
