// The JSON Schema that a contract may use: what zod and pydantic write, in draft 7 or 2020-12.
import { schema } from "@quorate/protocol";
import { z } from "zod";

const Subschema = z.union([z.boolean(), z.record(z.string(), z.unknown())], "expected a schema");
const Subschemas = z.record(z.string(), Subschema);
const options = z.array(Subschema).min(1).optional();
const bound = schema.count.optional();
const limit = z.number().optional();

const types = ["string", "number", "integer", "boolean", "null", "array", "object"] as const;
export type Type = (typeof types)[number];
const Type = z.enum(types);

/** These check nothing. The `discriminator` only hints at what `oneOf` then checks. */
const NOTE =
  /^(\$schema|\$id|\$comment|id|title|description|markdownDescription|format|default|examples?|deprecated|readOnly|writeOnly|content(Encoding|MediaType|Schema)|discriminator|x-.*)$/;

const general = {
  type: z.union([Type, z.array(Type).min(1)], `expected one of ${types.join(", ")}`).optional(),
  enum: z.array(schema.json).min(1).optional(),
  const: schema.json.optional(),
  anyOf: options,
  oneOf: options,
  allOf: options,
  not: Subschema.optional(),
  $ref: z.string().optional(),
  $defs: Subschemas.optional(),
  definitions: Subschemas.optional(),
};
const string = { minLength: bound, maxLength: bound, pattern: z.string().max(500).optional() };
const number = {
  minimum: limit,
  maximum: limit,
  exclusiveMinimum: limit,
  exclusiveMaximum: limit,
  multipleOf: z.number().positive().optional(),
};
const array = {
  items: z.union([Subschema, z.array(Subschema)], "expected a schema").optional(),
  prefixItems: z.array(Subschema).optional(),
  additionalItems: Subschema.optional(),
  minItems: bound,
  maxItems: bound,
  uniqueItems: z.boolean().optional(),
};
const object = {
  properties: Subschemas.optional(),
  required: z.array(z.string()).optional(),
  additionalProperties: Subschema.optional(),
  patternProperties: Subschemas.optional(),
  propertyNames: Subschema.optional(),
  minProperties: bound,
  maxProperties: bound,
};
const own: Record<Type, object> = { string, number, integer: number, boolean: {}, null: {}, array, object };

export const Keywords = z.object({ ...general, ...string, ...number, ...array, ...object });
export type Keywords = z.output<typeof Keywords>;

export function typesOf({ type }: Keywords): readonly Type[] {
  return type === undefined ? types : [...new Set([type].flat())];
}

export function belongsTo(type: Type, keyword: string): boolean {
  return Object.hasOwn(own[type], keyword);
}

/** A keyword that is not understood is refused, since ignoring it would promise a check that nobody makes. */
export function isUnderstood(keyword: string, keywords: Keywords): boolean {
  const isTyped = typesOf(keywords).some((type) => belongsTo(type, keyword));
  return isTyped || NOTE.test(keyword) || Object.hasOwn(general, keyword);
}
