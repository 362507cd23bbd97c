import { type Observation, sameJson } from "@quorate/protocol";
import { WebResult } from "@quorate/tools";

const DECIMAL = /^(-?\d{1,100})(?:\.(\d{1,100}))?(?:[eE]([+-]?\d{1,2}))?$/;

/** Enough to make a whole number of anything that `DECIMAL` matches. */
const SCALE = 200;

function scaled(text: string): bigint | undefined {
  const [, whole, fraction = "", exponent = "0"] = DECIMAL.exec(text) ?? [];
  if (whole === undefined) return undefined;
  return BigInt(whole + fraction) * 10n ** BigInt(SCALE + Number(exponent) - fraction.length);
}

const abs = (value: bigint): bigint => (value < 0n ? -value : value);

/** Whether a reading is the reference, or is a number within `toleranceBps` of it. The limit is inclusive. */
export function agrees(reading: Observation, reference: Observation, toleranceBps = 0): boolean {
  if (sameJson(reading, reference)) return true;
  const [a, b] = [reading, reference].map((it) => (it.ok ? WebResult.safeParse(it.output).data : undefined));
  if (!a || !b || toleranceBps === 0 || !sameJson({ ...a, value: "" }, { ...b, value: "" })) return false;
  const [read, due] = [scaled(a.value), scaled(b.value)];
  if (read === undefined || due === undefined) return false;
  return abs(read - due) * 10_000n <= abs(due) * BigInt(toleranceBps);
}
