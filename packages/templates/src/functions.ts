import type { Bytes } from "./bytes.ts";
import { Fault } from "./errors.ts";
import { print, printf, println } from "./format/print.ts";
import { type Meter, Writer } from "./limits.ts";
import { Byte, integerOf, isNil, isTrue, kindOf, List, lengthOf, type Value } from "./values.ts";

type Call = (args: Value[], meter: Meter) => Value;

/** The two as values that `===` and `<` compare. Only scalars of one kind can be compared. */
function comparable(a: Value, b: Value, meter: Meter): [Bytes | bigint | number | boolean, typeof b & {}] {
  const [left, right] = [integerOf(a) ?? a, integerOf(b) ?? b];
  if (typeof left !== typeof right || typeof left === "object" || left === undefined || isNil(right))
    throw new Fault(`Cannot compare ${kindOf(a)} with ${kindOf(b)}. Compare scalars of the same type.`);
  meter.step(lengthOf(left));
  return [left, right];
}

function equals(a: Value, b: Value, meter: Meter): boolean {
  if (isNil(a) || isNil(b)) return isNil(a) && isNil(b);
  const [left, right] = comparable(a, b, meter);
  return left === right;
}

function isLess(a: Value, b: Value, meter: Meter): boolean {
  const [left, right] = comparable(a, b, meter);
  if (typeof left === "boolean") throw new Fault("Booleans cannot be ordered. Compare them with eq or ne.");
  return left < right;
}

function positionOf(index: Value, most: number): number {
  const position = integerOf(index);
  if (position === undefined) throw new Fault(`The index is ${kindOf(index)}. Use an integer.`);
  if (position < 0 || position > most)
    throw new Fault("The index is out of range. Test it against len first.");
  return Number(position);
}

function itemAt(item: Value, index: Value, meter: Meter): Value {
  if (item instanceof List) return item.backing[positionOf(index, item.length - 1)];
  if (typeof item === "string") return new Byte(BigInt(item.charCodeAt(positionOf(index, item.length - 1))));
  if (!(item instanceof Map)) throw new Fault(`Cannot index ${kindOf(item)}. Use text, a list or a map.`);
  if (typeof index !== "string") throw new Fault(`The map key is ${kindOf(index)}. Use text.`);
  meter.step(index.length);
  return item.get(index) ?? null;
}

const index: Call = ([item, ...indexes], meter) => {
  if (isNil(item)) throw new Fault("The value given to index is missing. Test it with if first.");
  return indexes.reduce((found, key) => itemAt(found, key, meter), item);
};

const slice: Call = ([item, ...indexes], meter) => {
  if (typeof item !== "string" && !(item instanceof List))
    throw new Fault(`Cannot slice ${kindOf(item)}. Use text or a list.`);
  const capacity = item instanceof List ? item.backing.length : item.length;
  const [start = 0, end = item.length, most = capacity] = indexes.map((it) => positionOf(it, capacity));
  if (start > end || end > most)
    throw new Fault("The slice ends before it starts. Put its indexes in order.");
  if (item instanceof List) {
    meter.step(most - start);
    return new List(item.backing.slice(start, most), end - start);
  }
  if (indexes.length === 3) throw new Fault("Text cannot be sliced with three indexes. Drop the last.");
  return item.slice(start, end);
};

const len: Call = ([item]) => {
  const length = lengthOf(item);
  if (length === undefined)
    throw new Fault(`Cannot take the length of ${kindOf(item)}. Use text, a list or a map.`);
  return BigInt(length);
};

function printer(write: (out: Writer, args: Value[]) => void): Call {
  return (args, meter) => {
    const out = new Writer(meter);
    write(out, args);
    return out.text;
  };
}

const sprintf = printer((out, [format, ...args]) => {
  if (typeof format !== "string") throw new Fault(`The format of printf is ${kindOf(format)}. Use text.`);
  printf(out, format, args);
});

type Definition = {
  takes: [least: number, most: number];
  call: Call;
  /** Once an argument has this truth, the rest are not evaluated. */
  stopsAt?: boolean;
};

const definitions = {
  and: { takes: [1, Infinity], call: (args) => args.at(-1), stopsAt: false },
  or: { takes: [1, Infinity], call: (args) => args.at(-1), stopsAt: true },
  not: { takes: [1, 1], call: ([value]) => !isTrue(value) },
  eq: { takes: [2, Infinity], call: ([a, ...others], meter) => others.some((b) => equals(a, b, meter)) },
  ne: { takes: [2, 2], call: ([a, b], meter) => !equals(a, b, meter) },
  lt: { takes: [2, 2], call: ([a, b], meter) => isLess(a, b, meter) },
  le: { takes: [2, 2], call: ([a, b], meter) => !isLess(b, a, meter) },
  gt: { takes: [2, 2], call: ([a, b], meter) => isLess(b, a, meter) },
  ge: { takes: [2, 2], call: ([a, b], meter) => !isLess(a, b, meter) },
  len: { takes: [1, 1], call: len },
  index: { takes: [1, Infinity], call: index },
  slice: { takes: [1, 4], call: slice },
  print: { takes: [0, Infinity], call: printer(print) },
  printf: { takes: [1, Infinity], call: sprintf },
  println: { takes: [0, Infinity], call: printer(println) },
} satisfies Record<string, Definition>;

export type FunctionName = keyof typeof definitions;

export const functionNames = Object.keys(definitions);

export function isFunctionName(name: string): name is FunctionName {
  return functionNames.includes(name);
}

/** The function, if it takes `count` arguments. */
export function functionFor(name: FunctionName, count: number): Definition {
  const [least, most] = definitions[name].takes;
  if (count >= least && count <= most) return definitions[name];
  const bound = count < least ? `at least ${least}` : `at most ${most}`;
  const given = `${count} argument${count === 1 ? "" : "s"}`;
  throw new Fault(`The function ${name} is given ${given}. Give it ${least === most ? least : bound}.`);
}

export function notAFunction(): Fault {
  return new Fault("This value has arguments, but is not a function. Put a function's name first.");
}

export function bareNil(): Fault {
  return new Fault("nil cannot stand alone. Use it as an argument.");
}
