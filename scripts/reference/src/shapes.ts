// Zod schemas as JSON Schema, and that as a type to read.
import { schema as primitives, toJson } from "@quorate/protocol";
import { z } from "zod";

/** The part of JSON Schema that zod writes. A `title` is the name of a type. */
export type Shape = {
  title?: string;
  description?: string;
  type?: string | string[];
  enum?: readonly unknown[];
  const?: unknown;
  default?: unknown;
  anyOf?: Shape[];
  oneOf?: Shape[];
  items?: Shape;
  prefixItems?: Shape[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
};

const { address, hash, hex, uint256, int256, json } = primitives;

/** The shape of what `schema` takes. Each of `named` is known by its name wherever it occurs. */
export function shapeOf(schema: z.ZodType, named: Record<string, z.ZodType> = {}): Shape {
  const all = Object.entries({ ...named, address, hash, hex, uint256, int256, JSON: json });
  const names = new Map<unknown, string>(all.map(([name, it]) => [it, name]));
  // `describe` and `refine` make copies.
  const nameOf = (it?: z.core.$ZodType): string | undefined =>
    it && (names.get(it) ?? nameOf(it._zod.parent));
  return z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      const title = nameOf(zodSchema);
      if (title) jsonSchema.title = title;
      // Zod leaves out the default of a schema that transforms.
      const { def } = zodSchema._zod;
      if (def.type === "default")
        jsonSchema.default = toJson(z.globalRegistry.get(zodSchema)?.default ?? def.defaultValue);
    },
  }) as Shape;
}

export const optionsOf = (shape: Shape): Shape[] =>
  (shape.anyOf ?? shape.oneOf)?.flatMap(optionsOf) ?? [shape];

/** The shape of a list's items, or of a map's values. */
export function innerOf({ items, additionalProperties: values, properties }: Shape): Shape | undefined {
  return items || (typeof values === "object" && !properties ? values : undefined);
}

/** A shape in TypeScript's notation, on one line. */
export function typeOf(shape: Shape): string {
  if (shape.title) return shape.title;
  const options = shape.anyOf ?? shape.oneOf;
  if (options) return [...new Set(options.map(typeOf))].join(" | ");
  const values = shape.enum ?? ("const" in shape ? [shape.const] : undefined);
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (shape.prefixItems) return `[${shape.prefixItems.map(typeOf).join(", ")}]`;
  if (shape.properties) {
    const fields = Object.entries(shape.properties).map(
      ([key, field]) => `${key}${shape.required?.includes(key) ? "" : "?"}: ${typeOf(field)}`,
    );
    return fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
  }
  const inner = innerOf(shape);
  if (!inner) return [shape.type ?? "JSON"].flat().join(" | ");
  const item = typeOf(inner);
  if (!shape.items) return `Record<string, ${item}>`;
  return /^\w+$/.test(item) ? `${item}[]` : `Array<${item}>`;
}

const WIDTH = 100;

/** As `typeOf`, over several lines where one would be too long. */
export function layOut(shape: Shape, indent = ""): string {
  const line = typeOf(shape);
  if (indent.length + line.length <= WIDTH) return line;
  const inner = `${indent}  `;
  const options = shape.anyOf ?? shape.oneOf;
  if (options) return options.map((option) => layOut(option, indent)).join(`\n${indent}| `);
  if (shape.items) return `Array<${layOut(shape.items, indent)}>`;
  if (!shape.properties) return line;
  const fields = Object.entries(shape.properties).map(
    ([key, field]) => `${inner}${key}${shape.required?.includes(key) ? "" : "?"}: ${layOut(field, inner)},\n`,
  );
  return `{\n${fields.join("")}${indent}}`;
}
