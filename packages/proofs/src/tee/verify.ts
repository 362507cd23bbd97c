import { constants, Quote, QuoteVerifier } from "@phala/dcap-qvl";
import {
  type Attestation,
  type Check,
  describeError,
  invalid,
  type Measurement,
  type QuotePolicy,
  sameJson,
  valid,
} from "@quorate/protocol";
import { clip } from "@quorate/sdk/internal";
import { bytesToHex, type Hex, hexToBytes } from "viem";
import { requireSoundChains } from "./chains.ts";
import { moduleStatusOf } from "./module.ts";

/** What genuine hardware has vouched for. */
export type Report = { measurement: Measurement; reportData: Hex; statuses: string[] };

/** Verifies a TDX quote offline, as of `time` in seconds, or throws the reason. `root` is DER, and Intel's if left out. */
export async function readQuote(
  { quote, collateral }: Attestation,
  time: number,
  root: Uint8Array = constants.TRUSTED_ROOT_CA_DER,
): Promise<Report> {
  // Given no time, the library skips every expiry check.
  if (!Number.isSafeInteger(time)) throw new Error("there is no time to check it at");
  const bytes = hexToBytes(quote);
  const verified = QuoteVerifier.newWithRootCa(Buffer.from(root)).verify(bytes, collateral, time);
  const report = verified.report.asTd10();
  if (!report) throw new Error("it is not a TDX quote");
  await requireSoundChains(Quote.parse(bytes).rawCertChain(), collateral, { root, time });

  return {
    measurement: {
      mrtd: bytesToHex(report.mrTd),
      rtmr0: bytesToHex(report.rtMr0),
      rtmr1: bytesToHex(report.rtMr1),
      rtmr2: bytesToHex(report.rtMr2),
      rtmr3: bytesToHex(report.rtMr3),
    },
    reportData: bytesToHex(report.reportData),
    statuses: [verified.status, moduleStatusOf(report, collateral.tcb_info) ?? []].flat(),
  };
}

/** Whether a quote is genuine, comes from an image and a platform that the policy lists, and carries `reportData`. */
export async function checkQuote(
  attestation: Attestation,
  expected: QuotePolicy & { reportData: Hex; time: number },
  root?: Uint8Array,
): Promise<Check> {
  let report: Report;
  try {
    report = await readQuote(attestation, expected.time, root);
  } catch (error) {
    // The library may repeat what the sender wrote.
    return invalid(clip(describeError(error), 200).replace(/[^ -~]/g, "?"));
  }
  const status = report.statuses.find((it) => !expected.statuses.includes(it));
  if (status !== undefined) return invalid(`the definition does not list the status ${status}`);
  if (!expected.measurements.some((it) => sameJson(it, report.measurement))) {
    const registers = Object.entries(report.measurement).map((entry) => entry.join(" "));
    return invalid(`the definition does not list the measurement ${registers.join(", ")}`);
  }
  return report.reportData === expected.reportData
    ? valid
    : invalid("it was made for another job, executor or recording");
}
