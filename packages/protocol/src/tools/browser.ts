// What a definition says about the browser, and what a session leaves in its record.
import { type Address, concat, type Hash, type Hex, pad } from "viem";
import { z } from "zod";
import { hashJson } from "../base/encoding.ts";
import { count, hash, hex, text } from "../base/primitives.ts";
import { Action } from "../decisions/decision.ts";
import type { Job } from "../requests/job.ts";
import type { ToolCall } from "./call.ts";

export const BROWSER_TOOL = "browser";

/** A host in its one spelling, as an origin. Plain HTTP could be forged on the way, unless it stays on the machine. */
const Origin = text(300).transform((typed, context) => {
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  const isLocal = url?.protocol === "http:" && ["localhost", "127.0.0.1"].includes(url.hostname);
  const isBare = url?.href === `${url?.origin}/` && /^[a-z0-9.-]+$/.test(url.hostname);
  if (url && isBare && (url.protocol === "https:" || isLocal)) return url.origin;
  context.addIssue("expected an HTTPS host such as app.example.com, with no path or wildcard");
  return z.NEVER;
});

const register = z
  .string()
  .regex(/^(0x)?[0-9a-fA-F]{96}$/, "expected 48 bytes of hex")
  .transform((value): Hex => `0x${value.replace(/^0x/, "").toLowerCase()}`);

/** One image that may run the browser. MRTD covers only the firmware, so every register must be given. */
export const Measurement = z.strictObject({
  mrtd: register,
  rtmr0: register,
  rtmr1: register,
  rtmr2: register,
  rtmr3: register,
});
export type Measurement = z.output<typeof Measurement>;

/** What Intel may say of a platform's patches, best first. A revoked platform is never accepted. */
export const tcbStatuses = [
  "UpToDate",
  "SWHardeningNeeded",
  "ConfigurationNeeded",
  "ConfigurationAndSWHardeningNeeded",
  "OutOfDate",
  "OutOfDateConfigurationNeeded",
] as const;

const hosts = z.array(Origin).min(1).max(64);

export const BrowserSettings = z.discriminatedUnion("attestation", [
  z.strictObject({
    hosts,
    attestation: z.literal("tdx"),
    measurements: z.array(Measurement).min(1).max(16),
    statuses: z.array(z.enum(tcbStatuses)).min(1).max(tcbStatuses.length).default(["UpToDate"]),
  }),
  z.strictObject({ hosts, attestation: z.literal("none") }),
]);
export type BrowserSettings = z.output<typeof BrowserSettings>;

/** The quotes that a definition accepts. */
export type QuotePolicy = { measurements: readonly Measurement[]; statuses: readonly string[] };

/** The field of a definition that does not go with the browser, and why. */
export function browserConflictIn(definition: {
  browser?: BrowserSettings | undefined;
  tools: readonly string[];
  executors: readonly Address[];
  public?: true | undefined;
}): { path: string[]; message: string } | undefined {
  const { browser, tools, executors } = definition;
  if (tools.includes(BROWSER_TOOL) !== (browser !== undefined)) {
    return { path: ["tools"], message: "the browser tool and the browser section go together" };
  }
  if (browser && executors.length !== 1) {
    return { path: ["executors"], message: "an agent with the browser needs exactly one executor" };
  }
  if (browser && definition.public) {
    return { path: ["public"], message: "the browser's recordings are too large to put on chain" };
  }
  return undefined;
}

/** What Intel signs about a platform, in the form that its verification libraries take. */
export const Collateral = z.object({
  root_ca_crl: text(32_768),
  pck_crl: text(65_536),
  pck_crl_issuer_chain: text(8_192),
  tcb_info: text(32_768),
  tcb_info_signature: text(128),
  tcb_info_issuer_chain: text(8_192),
  qe_identity: text(8_192),
  qe_identity_signature: text(128),
  qe_identity_issuer_chain: text(8_192),
});
export type Collateral = z.output<typeof Collateral>;

/** A TDX quote, with all that it takes to check it offline. */
export const Attestation = z.strictObject({
  quote: hex.refine((it) => it.length <= 32_768, "expected a shorter quote"),
  collateral: Collateral.strict(),
});
export type Attestation = z.output<typeof Attestation>;

export const MAX_PICTURE_LENGTH = 64_000;

/** The evidence of one step of a session. */
export const BrowserFrame = z.strictObject({
  version: z.literal(1),
  /** When the step ended, in milliseconds from the start of the session. */
  ms: count,
  /** The window after the step, as WebP. A page that hangs gives none. */
  picture: z.base64().max(MAX_PICTURE_LENGTH).optional(),
  /** What a page asked the wallet to send. */
  transaction: z.strictObject({ origin: text(300), action: Action }).optional(),
  /** Only the last step has it. */
  seal: z
    .strictObject({ recording: hash, attestation: z.union([z.literal("none"), Attestation]) })
    .optional(),
});
export type BrowserFrame = z.output<typeof BrowserFrame>;

/** A call that reached the browser: what the lobe asked for, what it was shown, and the frame. */
export type BrowserStep = Omit<ToolCall, "evidence"> & { frame: BrowserFrame };

export function recordingIn(calls: readonly ToolCall[]): BrowserStep[] {
  return calls.flatMap(({ evidence, ...call }) => {
    const frame = call.name === BROWSER_TOOL && BrowserFrame.safeParse(evidence).data;
    return frame ? [{ ...call, frame }] : [];
  });
}

export function hashRecording(steps: readonly BrowserStep[]): Hash {
  return hashJson(
    "recording",
    steps.map(({ frame: { seal: _, ...frame }, ...call }) => ({ ...call, frame })),
  );
}

/** The 64 bytes that a session's quote carries. The job's request ID binds the chain and the deployment. */
export function reportDataOf(session: {
  job: Job;
  definition: Hash;
  recording: Hash;
  executor: Address;
}): Hex {
  const { executor, ...bound } = session;
  return concat([hashJson("browser-session", bound), pad(executor.toLowerCase() as Hex)]);
}
