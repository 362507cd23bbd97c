// A stranger writes these schemas and every node applies them, so they are the part of JSON Schema whose cost
// is bounded: there are no references, and patterns run in linear time.
import { canonicalJson, type Json, QuorateError, schema } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { RE2JS } from "re2js";
import { type ZodType, z } from "zod";

const MAX_DEPTH = 8;
/** Of all the patterns in one schema, in RE2's instructions. Matching costs at most this for each character. */
const MAX_PATTERN_SIZE = 1_000;

const Subschema = z.record(z.string(), z.unknown());
const bound = schema.count.optional();
const notes = {
  $schema: z.string().optional(),
  title: z.string().optional(),
  description: z.string().optional(),
  format: z.string().optional(),
  default: schema.json.optional(),
  examples: schema.json.optional(),
};
const numbers = { minimum: z.number().optional(), maximum: z.number().optional() };
const choices = <Value extends ZodType>(value: Value) => z.array(value).min(1).optional();

/** A keyword that is not here is refused, since ignoring it would promise a check that nobody makes. */
const Keywords = z.discriminatedUnion(
  "type",
  [
    z.strictObject({
      ...notes,
      type: z.literal("string"),
      enum: choices(z.string()),
      minLength: bound,
      maxLength: bound,
      pattern: z.string().max(200).optional(),
    }),
    z.strictObject({ ...notes, ...numbers, type: z.enum(["number", "integer"]), enum: choices(z.number()) }),
    z.strictObject({ ...notes, type: z.enum(["boolean", "null"]) }),
    z.strictObject({
      ...notes,
      type: z.literal("array"),
      items: Subschema,
      minItems: bound,
      maxItems: bound,
    }),
    z.strictObject({
      ...notes,
      type: z.literal("object"),
      properties: z.record(z.string(), Subschema).default({}),
      required: z.array(z.string()).default([]),
      additionalProperties: z.union([z.boolean(), Subschema]).default(true),
    }),
    z.strictObject({ ...notes, type: z.undefined().optional(), anyOf: z.array(Subschema).min(1) }),
  ],
  { error: "expected one of string, number, integer, boolean, null, array and object" },
);
type Keywords<Type> = z.output<typeof Keywords> & { type: Type };

type Place = { path: string; depth: number; budget: { patternSize: number } };

/** What checks values against the JSON Schema of an object. It changes no value, and shows as the schema. */
export function compileContract(written: Record<string, Json>, what: "input" | "output"): ZodType {
  const place = { path: what, depth: 1, budget: { patternSize: MAX_PATTERN_SIZE } };
  if (written.type !== "object") throw fault(place, 'needs "type": "object"');
  // In one order of keys, so that every node finds the same fault first.
  const check = compile(JSON.parse(canonicalJson(written)), place);
  const { $schema: _, ...shown } = written;
  return z
    .unknown()
    .superRefine((value, context) => {
      const [issue] = check.safeParse(value).error?.issues ?? [];
      if (issue) context.addIssue({ code: "custom", path: issue.path, message: issue.message });
    })
    .meta(shown);
}

function fault({ path }: Pick<Place, "path">, problem: string): QuorateError {
  return new QuorateError("invalid_input", `The schema at ${quote(clip(path, 200))} ${problem}. Change it.`);
}

function inside(place: Place, step: string | number): Place {
  return { ...place, path: `${place.path}.${step}`, depth: place.depth + 1 };
}

function compile(written: unknown, place: Place): ZodType {
  if (place.depth > MAX_DEPTH) throw fault(place, `is nested more than ${MAX_DEPTH} deep`);
  const { data: keywords, error } = Keywords.safeParse(written);
  if (!keywords) {
    const [stray] = error.issues.flatMap((issue) => (issue.code === "unrecognized_keys" ? issue.keys : []));
    if (stray !== undefined) throw fault(place, `has ${quote(clip(stray, 64))}, which cannot be used there`);
    const { path = [], message } = error.issues[0] ?? {};
    if (path[0] === "anyOf" && !Object(written).anyOf) throw fault(place, 'has no "type"');
    throw fault(inside(place, path.join(".")), `cannot be used (${message})`);
  }
  switch (keywords.type) {
    case undefined:
      return z.union(keywords.anyOf.map((option, index) => compile(option, inside(place, `anyOf.${index}`))));
    case "null":
      return z.null();
    case "boolean":
      return z.boolean();
    case "number":
    case "integer": {
      const { type, minimum = -Number.MAX_VALUE, maximum = Number.MAX_VALUE } = keywords;
      const inRange = (type === "integer" ? z.int() : z.number()).min(minimum).max(maximum);
      return keywords.enum ? inRange.pipe(z.literal(keywords.enum)) : inRange;
    }
    case "string":
      return compileString(keywords, place);
    case "array": {
      const { items, minItems = 0, maxItems = Number.MAX_VALUE } = keywords;
      return z
        .array(compile(items, inside(place, "items")))
        .min(minItems)
        .max(maxItems);
    }
    case "object":
      return compileObject(keywords, place);
  }
}

function compileString(keywords: Keywords<"string">, place: Place): ZodType {
  const { minLength = 0, maxLength = Number.MAX_VALUE, pattern } = keywords;
  const compiled = pattern === undefined ? undefined : compilePattern(pattern, place);
  // JSON Schema counts code points.
  const fitting = z
    .string()
    .refine((value) => [...value].length >= minLength, `expected at least ${minLength} characters`)
    .refine((value) => [...value].length <= maxLength, `expected at most ${maxLength} characters`)
    .refine((value) => compiled?.test(value) ?? true, `expected to match ${pattern}`);
  return keywords.enum ? fitting.pipe(z.literal(keywords.enum)) : fitting;
}

function compilePattern(pattern: string, place: Place): RE2JS {
  let compiled: RE2JS;
  try {
    compiled = RE2JS.compile(pattern);
  } catch {
    throw fault(place, "has a pattern that is not RE2, which has no lookaround and no backreferences");
  }
  place.budget.patternSize -= compiled.programSize();
  if (place.budget.patternSize < 0)
    throw fault(place, "has a pattern that makes the schema too slow to check");
  return compiled;
}

function compileObject(keywords: Keywords<"object">, place: Place): ZodType {
  const { properties, required, additionalProperties: others } = keywords;
  const stray = required.find((name) => !Object.hasOwn(properties, name));
  if (stray !== undefined) throw fault(place, `requires ${quote(clip(stray, 64))}, which is not a property`);

  const fields = Object.entries(properties).map(([name, written]) => {
    // Every object seems to have one of these.
    if (name in Object.prototype)
      throw fault(place, `has a property named ${quote(name)}, which is reserved`);
    const field = compile(written, inside(place, name));
    return [name, required.includes(name) ? field : field.optional()] as const;
  });
  const shape = Object.fromEntries(fields);
  if (typeof others === "boolean") return others ? z.looseObject(shape) : z.strictObject(shape);
  return z.object(shape).catchall(compile(others, inside(place, "additionalProperties")));
}
