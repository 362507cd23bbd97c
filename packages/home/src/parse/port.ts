import { invalidInput } from "@quorate/protocol";
import { quote } from "./typed.ts";

export function parsePort(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw invalidInput(`${quote(typed)} is not a port. Give a number up to 65535, or 0 for a free one.`);
}
