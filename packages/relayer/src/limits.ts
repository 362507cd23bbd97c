import { schema } from "@quorate/protocol";
import { parseGwei } from "viem";
import { z } from "zod";

/** What an operator is willing to pay. */
export const RelayLimits = z.strictObject({
  /** The most to offer for a unit of gas, in wei. */
  feeCeiling: schema.uint256.refine((wei) => wei > 0n, "expected more than 0").default(parseGwei("200")),
  /** How long a transaction may stay unmined before its fees are raised. */
  bumpAfterMs: schema.positive.default(15_000),
  /** The most gas to give one transaction. A run of 200 lines to new payees needs most of the default. */
  maxGas: schema.positive.min(100_000).default(16_000_000),
});
export type RelayLimits = z.output<typeof RelayLimits>;
