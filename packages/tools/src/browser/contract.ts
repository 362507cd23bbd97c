// What a lobe may ask of the browser, and what a node must supply for it.
import { type Attestation, type BrowserFrame, type Check, type QuotePolicy, schema } from "@quorate/protocol";
import type { Hex } from "viem";
import { z } from "zod";
import { optional } from "../chain-query/query.ts";
import { keyFields } from "../directives/key.ts";
import type { ToolContext } from "../tool.ts";

const needs = {
  open: ["url"],
  read: [],
  click: ["ref"],
  type: ["ref", "text"],
  screenshot: [],
} as const;

// One flat object, because providers refuse a union at the top of a tool's schema.
export const BrowserInput = z
  .strictObject({
    action: z.enum(["open", "read", "click", "type", "screenshot"]),
    url: optional(schema.text(2_000), "open: the page's address"),
    ref: optional(
      z.string().regex(/^[a-z0-9]{1,20}$/),
      'click, type: an element of the last result, as "e12"',
    ),
    text: optional(schema.text(2_000), "type: the text to put in the field, or the option to choose"),
    submit: optional(z.boolean(), "type: press Enter afterwards"),
    until: optional(schema.text(200), "words to wait for on the page, if it is slow"),
    from: optional(schema.count, "read: where to go on from, as `next` gave it"),
    ...keyFields,
  })
  .superRefine((input, context) => {
    for (const field of needs[input.action].filter((it) => input[it] === undefined)) {
      context.addIssue({ code: "custom", path: [field], message: `${input.action} needs it` });
    }
  });
export type BrowserInput = z.output<typeof BrowserInput>;

export const pageLimits = { url: 2_000, title: 200, content: 6_000, events: 12, message: 400 } as const;

export const PageView = z.strictObject({
  url: schema.text(pageLimits.url),
  title: schema.text(pageLimits.title),
  /** The accessibility tree, with a `ref` on each element. */
  content: schema.text(pageLimits.content),
  /** Where `content` was cut. */
  next: schema.count.optional(),
  /** What else has happened since the last result, such as a request that was refused. */
  events: z.array(schema.text(pageLimits.message)).max(pageLimits.events),
});
export type PageView = z.output<typeof PageView>;

export const pageErrors = ["no_page", "no_element", "unreachable", "timeout", "page_error"] as const;

export type StepResult = Pick<BrowserFrame, "ms" | "picture"> &
  (
    | { view: PageView; transaction?: BrowserFrame["transaction"] }
    | { error: (typeof pageErrors)[number]; message: string }
  );

export type BrowserSession = {
  /** What a page does wrong is a result. It throws if the browser itself has gone. */
  step(input: BrowserInput): Promise<StepResult>;
  /** Safe to call twice. */
  close(): Promise<void>;
};

/** What a node's operator has set up for the browser. */
export type BrowserAccess = {
  /** Starts a browser that has not yet sent anything. It closes when the context's signal aborts. */
  open(
    context: Pick<ToolContext, "connection" | "agent" | "pin" | "signal">,
    hosts: readonly string[],
  ): Promise<BrowserSession>;
  /** Reads the node's collateral, and returns a function that makes matching quotes. */
  attester(): Promise<(reportData: Hex) => Promise<Attestation>>;
  checkQuote(
    attestation: Attestation,
    expected: QuotePolicy & { reportData: Hex; time: number },
  ): Promise<Check>;
};

/** It says what it can do without loading anything. */
export type BrowserHost = { canBrowse: boolean; canAttest: boolean; load(): Promise<BrowserAccess> };
