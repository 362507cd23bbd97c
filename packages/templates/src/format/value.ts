import type { Bytes } from "../bytes.ts";
import { Fault } from "../errors.ts";
import type { Writer } from "../limits.ts";
import { Byte, goTypeOf, isNil, List, type Value } from "../values.ts";
import { formatFloat } from "./float.ts";
import { formatInteger } from "./integer.ts";
import { pad, type Spec } from "./spec.ts";
import { formatText } from "./text.ts";

type Collection = List | Map<Bytes, Value>;

/** Exact rounding works on integers of up to 1,100 digits, however few it prints. */
const FLOAT_BYTES = 1_100;

function formatScalar(value: Exclude<Value, Collection>, verb: string, spec: Spec): Bytes | undefined {
  if (isNil(value)) return verb === "v" || verb === "T" ? pad("<nil>", spec) : undefined;
  if (typeof value === "string") return formatText(value, verb, spec);
  if (typeof value === "number") return formatFloat(value, verb, spec);
  if (typeof value === "boolean") return verb === "v" || verb === "t" ? pad(`${value}`, spec) : undefined;
  if (!(value instanceof Byte)) return formatInteger(value, verb, spec);
  return spec.goSyntax && verb === "v"
    ? formatInteger(value.value, "x", { ...spec, sharp: true })
    : formatInteger(value.value, verb, spec);
}

function writeBadVerb(out: Writer, value: Value, verb: Bytes, spec: Spec): void {
  out.write(`%!${verb}(${goTypeOf(value)}`);
  if (!isNil(value)) {
    out.write("=");
    writeValue(out, value, "v", spec);
  }
  out.write(")");
}

function writeCollection(out: Writer, collection: Collection, verb: Bytes, spec: Spec): void {
  const isMap = collection instanceof Map;
  if (spec.goSyntax) out.write(`${goTypeOf(collection)}{`);
  else out.write(isMap ? "map[" : "[");
  let isFirst = true;
  for (const [key, item] of collection.entries()) {
    if (!isFirst) out.write(spec.goSyntax ? ", " : " ");
    isFirst = false;
    if (isMap) {
      writeValue(out, key, verb, spec);
      out.write(":");
    }
    if (isNil(item)) out.write(spec.goSyntax ? "interface {}(nil)" : "<nil>");
    else writeValue(out, item, verb, spec);
  }
  out.write(spec.goSyntax ? "}" : "]");
}

/** Writes one value as Go's `fmt` does. On a list or a map, the verb applies to each item. */
export function writeValue(out: Writer, value: Value, verb: Bytes = "v", spec: Spec = {}): void {
  if (verb === "T" && !isNil(value)) {
    writeValue(out, goTypeOf(value), "s", spec);
  } else if (value instanceof List || value instanceof Map) {
    if (verb === "p") throw new Fault("%p would print an address in memory. Use %v.");
    if (verb === "w") writeBadVerb(out, value, verb, spec);
    else writeCollection(out, value, verb, spec);
  } else {
    if (typeof value === "number") out.meter.step(FLOAT_BYTES);
    if (typeof value === "string") out.meter.step(value.length);
    const text = formatScalar(value, verb, spec);
    if (text === undefined) writeBadVerb(out, value, verb, spec);
    else out.write(text);
  }
}
