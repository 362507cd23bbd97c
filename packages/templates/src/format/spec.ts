import { type Bytes, takeRunes } from "../bytes.ts";

/** All that stands between a `%` and its verb. */
export type Spec = {
  plus?: boolean;
  minus?: boolean;
  sharp?: boolean;
  space?: boolean;
  zero?: boolean;
  /** `%#v`. */
  goSyntax?: boolean;
  width?: number;
  precision?: number;
};

/** Pads to the width, which counts runes. */
export function pad(bytes: Bytes, { width = 0, minus, zero }: Spec): Bytes {
  const missing = width - takeRunes(bytes, width).count;
  return minus ? bytes + " ".repeat(missing) : (zero ? "0" : " ").repeat(missing) + bytes;
}

export function signOf(isNegative: boolean, { plus, space }: Spec): string {
  if (isNegative) return "-";
  if (plus) return "+";
  return space ? " " : "";
}
