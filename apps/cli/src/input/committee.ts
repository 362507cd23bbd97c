import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";

export function parseCommittee(typed: string): number {
  if (/^[1-9]\d{0,8}$/.test(typed.trim())) return Number(typed);
  throw invalidInput(`${quote(typed)} is not a committee's ID. Give a number from 1.`);
}
