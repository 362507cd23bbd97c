// A caller's payments, as lines with keys.
import {
  ETH,
  groupBy,
  hashDecisionKey,
  invalidInput,
  lineKeyOf,
  MAX_REFERENCE_LENGTH,
  MAX_RUN_LINES,
  type Payment,
  parse,
  schema,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { z } from "zod";
import { quote } from "../simulate/text.ts";

/** A payment to make. `amount` is in the asset's base units. `reference` is an invoice number or the like. */
export type RunPayment = Payment & { reference?: string | undefined };

/** A payment with the key that it pays under: its reference, or else the run's key, and then `@` and the payee. */
export type PlannedLine = RunPayment & { key: string };

/** A payment that is left out of a run, and why. */
export type SkippedLine = PlannedLine & {
  /** `conflict`: its key is paid or open, but for another payment than this one. Somebody must look. */
  reason: "paid" | "open" | "conflict" | "unpayable";
  /** The reason, in a sentence or two. */
  message: string;
  /** The decision that has its key, and what that pays. */
  decisionId?: Hash;
  earlier?: Payment;
};

/** A line's key is at most 200 characters long, as any is, and ends with its payee. */
const MAX_RUN_KEY_LENGTH = 150;

const Input = z.object({
  key: schema.text(MAX_RUN_KEY_LENGTH).trim().min(1),
  from: schema.address.optional(),
  payments: z.array(
    z.strictObject({
      payee: schema.address,
      asset: schema.address,
      amount: schema.uint256.refine((amount) => amount < 2n ** 248n, "expected a smaller amount"),
      reference: schema.text(MAX_REFERENCE_LENGTH).trim().optional(),
    }),
  ),
});

export function parseRun(given: {
  key: string;
  from?: Address | undefined;
  payments: readonly RunPayment[];
}): {
  key: string;
  funder: Address | undefined;
  lines: PlannedLine[];
} {
  const { key, from: funder, payments } = parse(Input, given, "run");
  if (payments.length === 0 || payments.length > MAX_RUN_LINES)
    throw invalidInput(`A run cannot have ${payments.length} lines. Give it from 1 to ${MAX_RUN_LINES}.`);
  if (funder && payments.some(({ asset }) => asset === ETH))
    throw invalidInput("A mandate pays only tokens. Pay the native coin from the agent's account.");

  const lines = payments.map(({ reference, ...payment }) => ({
    key: lineKeyOf(reference || key, payment.payee),
    ...payment,
    ...(reference && { reference }),
  }));
  for (const [line, twin] of groupBy(lines, (it) => hashDecisionKey(it.key)).values()) {
    if (!line || !twin) continue;
    const shared = line.reference ? `the reference ${quote(line.reference)}` : "no reference";
    throw invalidInput(
      `Payments ${lines.indexOf(line) + 1} and ${lines.indexOf(twin) + 1} are both to ${line.payee}, with ${shared}. Remove one, or give each a reference of its own.`,
    );
  }
  return { key, funder, lines };
}
