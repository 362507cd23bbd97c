// Intel rates the TDX module apart from the platform, and the quote library does not read that rating.
import type { TDReport10 } from "@phala/dcap-qvl";
import { z } from "zod";

const Module = z.object({ mrsigner: z.string(), attributes: z.string(), attributesMask: z.string() });
const Level = z.object({ tcb: z.object({ isvsvn: z.number() }), tcbStatus: z.string() });
const TcbInfo = z.object({
  tdxModule: Module,
  tdxModuleIdentities: z.array(Module.extend({ id: z.string(), tcbLevels: z.array(Level) })).default([]),
});

const numberOf = (hex: string): bigint => BigInt(`0x${hex}`);
const hexOf = (bytes: Uint8Array): string => Buffer.from(bytes).toString("hex");

/** The status of the module that made a report. The first generation has none of its own. */
export function moduleStatusOf(report: TDReport10, tcbInfo: string): string | undefined {
  const { tdxModule, tdxModuleIdentities } = TcbInfo.parse(JSON.parse(tcbInfo));
  const [patch = 0, generation = 0] = report.teeTcbSvn;
  const id = `TDX_${hexOf(Uint8Array.of(generation))}`.toUpperCase();
  const identity = tdxModuleIdentities.find((it) => it.id.toUpperCase() === id);
  const module = generation === 0 ? tdxModule : identity;

  const isIntels =
    module !== undefined &&
    numberOf(hexOf(report.mrSignerSeam)) === numberOf(module.mrsigner) &&
    (numberOf(hexOf(report.seamAttributes)) & numberOf(module.attributesMask)) ===
      numberOf(module.attributes);
  if (!isIntels) throw new Error("the collateral does not know its TDX module");
  if (generation === 0) return undefined;
  return identity?.tcbLevels.find(({ tcb }) => patch >= tcb.isvsvn)?.tcbStatus ?? "Unknown";
}
