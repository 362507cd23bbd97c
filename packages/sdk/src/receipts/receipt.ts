import { Header, type Json, QuorateError, Request, ResponsePart, schema } from "@quorate/protocol";
import type { Address } from "viem";
import { z } from "zod";

/** One question and its answer, and where the chain holds their hash. It is plain JSON. */
export type Receipt = {
  version: 1;
  chainId: number;
  ledger: Address;
  seq: number;
  blockNumber: number;
  header: Json;
  question: Json;
  answer: Json;
};

export const ParsedReceipt = z.strictObject({
  version: z.literal(1),
  chainId: schema.positive,
  ledger: schema.address,
  seq: schema.positive,
  blockNumber: schema.count,
  header: Header,
  question: z.strictObject({ kind: z.literal("request"), salt: schema.hash, request: Request }),
  answer: ResponsePart,
});
export type ParsedReceipt = z.output<typeof ParsedReceipt>;

/**
 * What a receipt would show besides one asker's question and its answer, if anything. The header and the request are
 * each hashed whole, so nothing can be cut from either.
 */
export function excessOf(header: Header, { origin, turn }: Request): string | undefined {
  if (turn) return "a team's conversation";
  if (origin.kind === "trigger") return "a trigger of the agent's definition, and what set it off";
  if (origin.kind !== "signed" && origin.kind !== "chain") return "a part of the interaction that caused it";
  if (header.bill || header.job.drafted) return "the names of bills that the agent read";
  return undefined;
}

export function falseReceipt(cause: string): QuorateError {
  return new QuorateError("corrupt", `The receipt does not verify: ${cause}. Do not rely on it.`);
}
