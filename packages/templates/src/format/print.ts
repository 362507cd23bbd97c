import { type Bytes, isStrayByte, runeAt, toBytes } from "../bytes.ts";
import { limits, overLimit, type Writer } from "../limits.ts";
import { goTypeOf, integerOf, isNil, type Value } from "../values.ts";
import type { Spec } from "./spec.ts";
import { writeValue } from "./value.ts";

/** Past this, Go gives up on a number in a format. */
const GO_MOST = 1_000_000;

export function print(out: Writer, args: readonly Value[]): void {
  for (const [i, arg] of args.entries()) {
    if (i > 0 && typeof arg !== "string" && typeof args[i - 1] !== "string") out.write(" ");
    writeValue(out, arg);
  }
}

export function println(out: Writer, args: readonly Value[]): void {
  for (const [i, arg] of args.entries()) {
    if (i > 0) out.write(" ");
    writeValue(out, arg);
  }
  out.write("\n");
}

function bounded(size: number): number {
  if (Math.abs(size) <= limits.width) return size;
  throw overLimit((most) => `A printf width or precision is over ${most}. Use a smaller one.`, limits.width);
}

function writeExtra(out: Writer, extra: readonly Value[]): void {
  for (const [i, arg] of extra.entries()) {
    out.write(i === 0 ? "%!(EXTRA " : ", ");
    if (!isNil(arg)) out.write(`${goTypeOf(arg)}=`);
    writeValue(out, arg);
  }
  out.write(")");
}

/** Go's `fmt.Sprintf`. A mistake in the format shows in the text, as `%!d(MISSING)` and the like. */
export function printf(out: Writer, format: Bytes, args: readonly Value[]): void {
  const lastBracket = format.lastIndexOf("]");
  let offset = 0;
  let nextArg = 0;
  let isReordered = false;
  let isBadIndex = false;

  function take(pattern: RegExp): string {
    pattern.lastIndex = offset;
    const text = pattern.exec(format)?.[0] ?? "";
    offset += text.length;
    return text;
  }

  /** Reads an `[n]`, and says whether a well-formed one was there. */
  function takeIndex(): boolean {
    if (format[offset] !== "[") return false;
    isReordered = true;
    const text = offset < lastBracket && offset + 3 <= format.length ? take(/[^\]]*\]/y) : take(/\[/y);
    const digits = /^\[(\d+)\]$/.exec(text)?.[1];
    const position = Number(digits);
    if (position >= 1 && position <= args.length) nextArg = position - 1;
    else isBadIndex = true;
    return Math.floor(position / 10) <= GO_MOST;
  }

  /** The argument that a `*` stands for. */
  function takeSize(): number | undefined {
    const size = Number(nextArg < args.length ? integerOf(args[nextArg++]) : undefined);
    return Math.abs(size) <= GO_MOST ? size : undefined;
  }

  function takeSpec(): Spec {
    const flags = take(/[-+# 0]*/y);
    const [plus, minus, sharp, space, zero] = [..."+-# 0"].map((flag) => flags.includes(flag));
    const spec: Spec = { plus, minus, sharp, space, zero };

    let followsIndex = takeIndex();
    if (take(/\*/y)) {
      const size = takeSize();
      if (size === undefined) out.write("%!(BADWIDTH)");
      else Object.assign(spec, { width: bounded(Math.abs(size)), minus: minus || size < 0 });
      followsIndex = false;
    } else {
      const digits = take(/\d*/y);
      spec.width = bounded(Number(digits));
      if (digits && followsIndex) isBadIndex = true;
    }

    if (take(/\.(?!$)/y)) {
      if (followsIndex) isBadIndex = true;
      followsIndex = takeIndex();
      if (take(/\*/y)) {
        const size = takeSize();
        if (size === undefined || size < 0) out.write("%!(BADPREC)");
        else spec.precision = bounded(size);
        followsIndex = false;
      } else {
        spec.precision = bounded(Number(take(/\d*/y)));
      }
    }
    if (!followsIndex) takeIndex();
    return spec;
  }

  function writeDirective(): void {
    isBadIndex = false;
    const spec = takeSpec();
    const rune = runeAt(format, offset);
    offset += rune.length;
    const verb = isStrayByte(rune) ? toBytes("\ufffd") : rune;
    if (verb === "") out.write("%!(NOVERB)");
    else if (verb === "%") out.write("%");
    else if (isBadIndex) out.write(`%!${verb}(BADINDEX)`);
    else if (nextArg >= args.length) out.write(`%!${verb}(MISSING)`);
    else if (verb !== "v" && verb !== "w") writeValue(out, args[nextArg++], verb, spec);
    else writeValue(out, args[nextArg++], verb, { ...spec, goSyntax: spec.sharp, sharp: false, plus: false });
  }

  out.meter.step(format.length);
  while (offset < format.length) {
    out.write(take(/[^%]*/y));
    if (take(/%/y)) writeDirective();
  }
  if (!isReordered && nextArg < args.length) writeExtra(out, args.slice(nextArg));
}
