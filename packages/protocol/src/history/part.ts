import type { Hash } from "viem";
import { z } from "zod";
import { canonicalJson, hashJson } from "../base/encoding.ts";
import { hash } from "../base/primitives.ts";
import { Request } from "../requests/request.ts";
import { citationsOf, ResponsePart, ToolPart } from "../tools/call.ts";

/** One piece of a record. Each has its own salt, so it can be shown or erased alone. */
export const Part = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("request"), salt: hash, request: Request }),
  ResponsePart,
  ToolPart,
]);
export type Part = z.output<typeof Part>;

/** A part as memory shows it. */
export function textOf(part: Part): string {
  switch (part.kind) {
    case "request": {
      const { text, proposal } = part.request;
      return proposal ? `${text} [proposal ${JSON.stringify(proposal.key)}]`.trimStart() : text;
    }
    case "response":
      return part.text;
    case "tool": {
      const { directive, observation } = part.call;
      if (directive?.type === "remember") return directive.text;
      return citationsOf([part.call])[0]?.text ?? canonicalJson(observation);
    }
  }
}

export function hashPart(part: Part): Hash {
  return hashJson("part", part);
}
