import { z } from "zod";
import { address, count, grantIds, hash, json, positive, text, timestamp } from "../base/primitives.ts";
import { MAX_RUN_LINES } from "../decisions/bill.ts";
import { DraftLine } from "../decisions/draft.ts";
import { Proposal } from "../decisions/proposal.ts";

/** What a tool gave back. A failure is an observation too, so that the lobe can reason about it. */
export const Observation = z.discriminatedUnion("ok", [
  z.strictObject({ ok: z.literal(true), output: json }),
  z.strictObject({ ok: z.literal(false), error: z.string(), message: z.string() }),
]);
export type Observation = z.output<typeof Observation>;

/** The most requests in a row that agents may make with no person between them. */
export const MAX_HOPS = 4;

/** The most proposals that one draft may make besides its first. */
export const MAX_FURTHER_RUNS = 7;

/** The most people for whom one turn in a team may be taken. */
export const MAX_TURN_ASKERS = 100;

/** Someone for whom a request is made: their address, and then their human agent's account if they spoke as one. */
export const Principal = z.array(address).min(1).max(2);
export type Principal = z.output<typeof Principal>;

/** What a lobe asks for, to happen once its interaction has landed. */
export const Directive = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("remember"), text: text(8_000) }),
  z.strictObject({ type: z.literal("forget"), seq: positive }),
  z.strictObject({ type: z.literal("bind"), session: text(100) }),
  /** A new request: a proposal to the agent itself, or a question or proposal to another. */
  z.strictObject({
    type: z.literal("request"),
    agentId: positive,
    asker: address,
    session: hash,
    text: text(16_000),
    proposal: Proposal.optional(),
    /** Where a lobe drafted a run, `proposal` is the first that its lines make. */
    run: z
      .strictObject({
        draft: z.array(DraftLine).min(1).max(MAX_RUN_LINES),
        further: z.array(Proposal).max(MAX_FURTHER_RUNS),
        /** A sentence on each line that is in no proposal. */
        leftOut: z.array(text(2_000)).max(2 * MAX_RUN_LINES + 1),
      })
      .optional(),
    deadline: timestamp,
    hops: count.min(1).max(MAX_HOPS),
    /** Those besides its asker for whom the parent request was made. */
    onBehalfOf: z
      .array(Principal)
      .min(1)
      .max(MAX_TURN_ASKERS + MAX_HOPS)
      .optional(),
  }),
]);
export type Directive = z.output<typeof Directive>;
export type RequestDirective = Extract<Directive, { type: "request" }>;

export const ToolCall = z.strictObject({
  name: text(64),
  input: json,
  observation: Observation,
  /** What the tool's verifier needs, and the lobe never sees. */
  evidence: json.optional(),
  /** The grants whose data the observation holds. */
  grants: grantIds.optional(),
  /** Ends the run: this is the whole response, no directive acts, and a proposal is rejected. */
  stop: text(2_000).optional(),
  directive: Directive.optional(),
});
export type ToolCall = z.output<typeof ToolCall>;

/** The answer of a run that a tool stopped. */
export function stopIn(calls: readonly ToolCall[]): string | undefined {
  return calls.find(({ stop }) => stop !== undefined)?.stop;
}

export function directivesIn(calls: readonly ToolCall[]): Directive[] {
  return stopIn(calls) === undefined ? calls.flatMap(({ directive }) => directive ?? []) : [];
}

/** What a response must end with, so that its asker hears of every line that was left out, whatever the lobe says. */
export function postscriptOf(calls: readonly ToolCall[]): string {
  const leftOut = directivesIn(calls).flatMap((it) => (it.type === "request" && it.run?.leftOut) || []);
  return leftOut.length > 0 ? `\n\nLeft out of the run:\n${leftOut.map((it) => `- ${it}`).join("\n")}` : "";
}

const Citation = z.object({ source_id: z.string(), text: z.string() });
export type Citation = z.output<typeof Citation>;

/** What was read from sources. */
export function citationsOf(calls: readonly ToolCall[]): Citation[] {
  return calls.flatMap(({ grants, observation }) =>
    grants && observation.ok ? (Citation.safeParse(observation.output).data ?? []) : [],
  );
}

export const ResponsePart = z.strictObject({ kind: z.literal("response"), salt: hash, text: text(200_000) });
export const ToolPart = z.strictObject({ kind: z.literal("tool"), salt: hash, call: ToolCall });
