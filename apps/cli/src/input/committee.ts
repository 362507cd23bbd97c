import { invalid, quote } from "@quorate/home/parse/invalid";

export function parseCommittee(typed: string): number {
  if (/^[1-9]\d{0,8}$/.test(typed.trim())) return Number(typed);
  throw invalid(`${quote(typed)} is not a committee's ID. Give a number from 1.`);
}
