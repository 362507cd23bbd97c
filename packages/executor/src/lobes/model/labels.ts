// Only this module writes a label, and nothing inside one can spell another.
import { stringify } from "@quorate/protocol";

/** The first character of a label, or of a marker that chat templates use: `<|im_end|>`, `[INST]`. */
const MARKER = /<(?=\s*[/|｜<]|\p{L})|\[(?=\/?[A-Z_]{3,}\])/gu;
/** What JSON leaves as it is, and a reader cannot see or takes for a new line. */
const UNSEEN = /[\u007f-\u009f\u2028\u2029\p{Cf}]/gu;

function escapeUnits(text: string): string {
  return text.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Prose that may hold other people's words, with no marker left in it. */
export function withoutMarkers(text: string): string {
  return text.replace(MARKER, escapeUnits);
}

/** One line of JSON that parses back to `value`. */
export function asData(value: unknown): string {
  return withoutMarkers(stringify(value)).replace(UNSEEN, escapeUnits);
}

export function labelled(label: string, values: readonly unknown[]): string {
  return [`<${label}>`, ...values.map(asData), `</${label}>`].join("\n");
}
