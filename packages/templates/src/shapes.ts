import { z } from "zod";
import { excerpt, Fault } from "./errors.ts";
import { TurnData } from "./turn.ts";

/** What is known of a value before there is any data. */
export type Shape =
  | { kind: "scalar" | "integer" }
  | { kind: "list" | "map"; item: Shape }
  | { kind: "record"; fields: Map<string, Shape> };

/** Every shape that a value may have. There are few, and each exists once. */
export type Shapes = ReadonlySet<Shape>;

const SCALAR: Shape = { kind: "scalar" };
const INTEGER: Shape = { kind: "integer" };

function shapeOf(schema: z.core.$ZodType): Shape {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional)
    return shapeOf(schema.unwrap());
  if (schema instanceof z.ZodArray) return { kind: "list", item: shapeOf(schema.element) };
  if (schema instanceof z.ZodRecord) return { kind: "map", item: shapeOf(schema.valueType) };
  if (!(schema instanceof z.ZodObject)) return schema instanceof z.ZodNumber ? INTEGER : SCALAR;
  const fields = Object.entries(schema.shape).map(([name, field]) => [name, shapeOf(field)] as const);
  return { kind: "record", fields: new Map(fields) };
}

export const scalar: Shapes = new Set([SCALAR]);
export const integer: Shapes = new Set([INTEGER]);
export const turn: Shapes = new Set([shapeOf(TurnData)]);

function across(shapes: Shapes, pick: (shape: Shape) => Iterable<Shape | undefined>): Shapes {
  return new Set([...shapes].flatMap((shape) => [...pick(shape)].filter((found) => found !== undefined)));
}

function contentsOf(shape: Shape): Iterable<Shape> {
  if (shape.kind === "record") return shape.fields.values();
  return "item" in shape ? [shape.item] : [];
}

export function union(all: readonly Shapes[]): Shapes {
  return new Set(all.flatMap((shapes) => [...shapes]));
}

/** Empty if none of the shapes has the field. */
export function fieldOf(shapes: Shapes, name: string): Shapes {
  return across(shapes, (shape) => {
    if (shape.kind === "map") return [shape.item];
    return shape.kind === "record" ? [shape.fields.get(name)] : [];
  });
}

/** What `index` gives for a key that only the data will tell. */
export function itemsOf(shapes: Shapes): Shapes {
  return across(shapes, (shape) => (shape === SCALAR ? [INTEGER] : contentsOf(shape)));
}

/** What `range` visits. Empty if it cannot. */
export function stepsOf(shapes: Shapes): Shapes {
  return across(shapes, (shape) => (shape === INTEGER ? [INTEGER] : contentsOf(shape)));
}

/** What `range` gives as its index. */
export function keysOf(shapes: Shapes): Shapes {
  return across(shapes, ({ kind }) => [kind === "list" ? INTEGER : SCALAR]);
}

export function unknownField(shapes: Shapes, name: string): Fault {
  const known = new Set(
    [...shapes].flatMap((shape) => (shape.kind === "record" ? [...shape.fields.keys()] : [])),
  );
  let fix = "This value has no fields; the turn's own are under $.";
  if ([...shapes].some(({ kind }) => kind === "list")) fix = "This is a list: use range, index or len.";
  if (known.size > 0) fix = `Use one of: ${[...known].join(", ")}.`;
  return new Fault(`There is no field ${excerpt(name)} here. ${fix}`);
}
