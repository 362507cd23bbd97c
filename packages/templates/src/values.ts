import { QuorateError } from "@quorate/protocol";
import { type Bytes, toBytes } from "./bytes.ts";
import { limits } from "./limits.ts";

/** Go's `uint8`, which is what indexing a text gives. */
export class Byte {
  readonly value: bigint;

  constructor(value: bigint) {
    this.value = value;
  }
}

/** Go's slice: the first `length` items of `backing`. Slicing it again may reach the rest. */
export class List {
  readonly backing: readonly Value[];
  readonly length: number;

  constructor(backing: readonly Value[], length = backing.length) {
    this.backing = backing;
    this.length = length;
  }

  *entries(): Iterable<[bigint, Value]> {
    for (let i = 0; i < this.length; i++) yield [BigInt(i), this.backing[i]];
  }
}

/**
 * A `bigint` is Go's `int` and a `number` its `float64`. A map is in the order of its keys. Go has two
 * kinds of nothing: `undefined` is no value at all, and `null` is a nil that a list or a map holds.
 */
export type Value = Bytes | bigint | number | boolean | Byte | List | Map<Bytes, Value> | null | undefined;

export function isNil(value: Value): value is null | undefined {
  return value === null || value === undefined;
}

export function integerOf(value: Value): bigint | undefined {
  if (value instanceof Byte) return value.value;
  return typeof value === "bigint" ? value : undefined;
}

export function lengthOf(value: Value): number | undefined {
  if (value instanceof Map) return value.size;
  return typeof value === "string" || value instanceof List ? value.length : undefined;
}

export function isTrue(value: Value): boolean {
  return Boolean(lengthOf(value) ?? integerOf(value) ?? value);
}

function namesOf(value: Value): [go: string, plain: string] {
  if (isNil(value)) return ["<nil>", "a missing value"];
  if (value instanceof List) return ["[]interface {}", "a list"];
  if (value instanceof Map) return ["map[string]interface {}", "a map"];
  if (value instanceof Byte) return ["uint8", "a byte"];
  if (typeof value === "string") return ["string", "text"];
  if (typeof value === "boolean") return ["bool", "a boolean"];
  return typeof value === "bigint" ? ["int", "an integer"] : ["float64", "a float"];
}

export const goTypeOf = (value: Value): string => namesOf(value)[0];

/** The kind of a value, for an error. The value itself may be private, and is never shown. */
export const kindOf = (value: Value): string => namesOf(value)[1];

/** Copies JSON into values. Only an object's own entries are copied, so nothing of JavaScript's is a field. */
export function toValue(data: unknown, depth = 0): Value {
  if (data === null || data === undefined) return null;
  if (typeof data === "boolean") return data;
  if (typeof data === "string") return toBytes(data);
  if (typeof data === "number" && Number.isFinite(data))
    return Number.isSafeInteger(data) ? BigInt(data) : data;
  if (depth === limits.nesting)
    throw new QuorateError(
      "too_large",
      `The template data is nested over ${limits.nesting} deep. Flatten it.`,
    );
  if (Array.isArray(data)) return new List(Array.from(data, (item) => toValue(item, depth + 1)));
  if (Object.prototype.toString.call(data) !== "[object Object]")
    throw new QuorateError(
      "invalid_input",
      "The template data holds a value that is not JSON. Pass it as text.",
    );
  const entries = Object.entries(data)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]): [Bytes, Value] => [toBytes(key), toValue(item, depth + 1)]);
  return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}
