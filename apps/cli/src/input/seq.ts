import { quote } from "@quorate/home/parse/typed";
import { invalidInput } from "@quorate/protocol";

/** An interaction's number, with or without the # that `history` prints. */
export function parseSeq(typed: string, fix: string): number {
  const seq = Number(/^#?([1-9]\d{0,14})$/.exec(typed)?.[1]);
  if (!seq) throw invalidInput(`${quote(typed)} is not an interaction. ${fix}`);
  return seq;
}
