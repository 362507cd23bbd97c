// These schemas are untrusted and every node applies them, so their cost is bounded: references stay within
// the schema, each reference and pattern judges a value once, and patterns run in linear time.
import { canonicalJson, type Json, QuorateError } from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { type ZodType, z } from "zod";
import { belongsTo, isUnderstood, Keywords, type Type, typesOf } from "./keywords.ts";
import { compilePattern } from "./patterns.ts";

const MAX_DEPTH = 8;
/** Of all the patterns in one schema, in RE2's instructions. */
const MAX_PATTERN_SIZE = 1_000;
/** How many references may be open at once, which bounds a recursive schema's stack. */
const MAX_OPEN_REFERENCES = 48;

type Issue = { path: PropertyKey[]; message: string };
type Judge = (value: unknown) => Issue | undefined;

/** What the whole of one schema shares. Each memo is emptied after each value. */
type Whole = {
  root: unknown;
  patternSize: number;
  openReferences: number;
  judges: Map<string, Judge>;
  memos: Map<unknown, unknown>[];
};
type Place = { path: string; depth: number; whole: Whole };

/** What checks values against the JSON Schema of an object. It changes no value, and shows as the schema. */
export function compileContract(written: Record<string, Json>, what: "input" | "output"): ZodType {
  // In one order of keys, so that every node finds the same fault first.
  const root = JSON.parse(canonicalJson(written));
  const whole: Whole = { root, patternSize: 0, openReferences: 0, judges: new Map(), memos: [] };
  const place = { path: what, depth: 1, whole };
  const top = typeof written.$ref === "string" ? { ...Object(resolve(written.$ref, place)), ...root } : root;
  if (top.type !== "object") throw fault(place, 'needs "type": "object"');
  const judge = judgeOf(compile(root, place));
  const { $schema: _, ...shown } = written;
  return checkOf((value) => {
    const issue = judge(value);
    for (const memo of whole.memos) memo.clear();
    return issue;
  }).meta(shown);
}

function fault({ path }: Pick<Place, "path">, problem: string): QuorateError {
  return new QuorateError("invalid_input", `The schema at ${quote(clip(path, 200))} ${problem}. Change it.`);
}

function inside(place: Place, step: string | number): Place {
  return { ...place, path: `${place.path}.${step}`, depth: place.depth + 1 };
}

const issueOf = (message: string): Issue => ({ path: [], message });

function judgeOf(check: ZodType): Judge {
  return (value) => check.safeParse(value).error?.issues[0];
}

/** Applies each judge in turn, and reports the first issue. */
function checkOf(...judges: Judge[]): ZodType {
  return z.unknown().superRefine((value, context) => {
    for (const judge of judges) {
      const issue = judge(value);
      if (issue) return context.addIssue({ code: "custom", path: issue.path, message: issue.message });
    }
  });
}

function rule(holds: (value: never) => boolean, message: string): Judge {
  return (value) => (holds(value as never) ? undefined : issueOf(message));
}

function compile(written: unknown, place: Place): ZodType {
  if (place.depth > MAX_DEPTH) throw fault(place, `is nested more than ${MAX_DEPTH} deep`);
  if (written === false) return z.never();
  const fields = written === true ? {} : written;
  const { data: keywords, error } = Keywords.safeParse(fields);
  if (!keywords) {
    const { path = [], message } = error.issues[0] ?? {};
    throw fault(inside(place, path.join(".")), `cannot be used (${message})`);
  }
  const stray = Object.keys(Object(fields)).find((keyword) => !isUnderstood(keyword, keywords));
  if (stray !== undefined) throw fault(place, `has ${quote(clip(stray, 64))}, which cannot be used there`);

  const checks = [...compileTypes(keywords, place), ...compileGeneral(keywords, place)];
  const [only] = checks;
  if (only && checks.length === 1) return only;
  return checkOf(...checks.map(judgeOf), isPresent);
}

const isPresent = rule((value) => value !== undefined, "expected a value");

function compileTypes(keywords: Keywords, place: Place): ZodType[] {
  const types = typesOf(keywords);
  const isFree = !Object.keys(keywords).some((keyword) => types.some((type) => belongsTo(type, keyword)));
  if (keywords.type === undefined && isFree) return [];
  const checks = types.map((type) => compileType(type, keywords, place));
  return checks.length === 1 ? checks : [z.union(checks)];
}

/** The keywords that apply to a value of any type. */
function compileGeneral(keywords: Keywords, place: Place): ZodType[] {
  const { anyOf, oneOf, allOf = [], not, $ref } = keywords;
  const each = (list: unknown[], name: string): ZodType[] =>
    list.map((option, index) => compile(option, inside(place, `${name}.${index}`)));
  const fitting = (options: ZodType[], count: number, message: string): ZodType => {
    const holds = (value: unknown): boolean =>
      options.filter((it) => it.safeParse(value).success).length === count;
    return checkOf(isPresent, rule(holds, message));
  };
  return [
    keywords.enum && compileChoice(keywords.enum),
    keywords.const !== undefined && compileChoice([keywords.const]),
    anyOf && z.union(each(anyOf, "anyOf")),
    oneOf && fitting(each(oneOf, "oneOf"), 1, "expected to fit exactly one of its forms"),
    ...each(allOf, "allOf"),
    not !== undefined && fitting([compile(not, inside(place, "not"))], 0, "expected another value"),
    $ref !== undefined && checkOf(compileReference($ref, place)),
  ].filter((check) => typeof check === "object");
}

function compileChoice(values: Json[]): ZodType {
  if (values.every((value) => typeof value !== "object" || value === null)) return z.literal(values);
  const texts = new Set(values.map(canonicalJson));
  return checkOf(
    isPresent,
    rule((value) => texts.has(canonicalJson(value)), "expected a listed value"),
  );
}

/** One judge for each `key`, however often the schema uses it, which answers once for each value. */
function shared({ judges, memos }: Whole, key: string, create: () => Judge): Judge {
  const known = judges.get(key);
  if (known) return known;
  const memo = new Map<unknown, Issue | undefined>();
  memos.push(memo);
  const judge: Judge = (value) => {
    if (!memo.has(value)) {
      // A reference that comes back to the same value finds this, and goes no further.
      memo.set(value, issueOf("its schema refers to itself"));
      memo.set(value, created(value));
    }
    return memo.get(value);
  };
  judges.set(key, judge);
  const created = create();
  return judge;
}

function resolve(reference: string, place: Place): unknown {
  const [start, ...steps] = reference
    .split("/")
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const into = (node: unknown, step: string): unknown =>
    Object.hasOwn(Object(node), step) ? Object(node)[step] : undefined;
  const target = start === "#" ? steps.reduce(into, place.whole.root) : undefined;
  if (target === undefined) throw fault(place, 'has "$ref" to something that is not in the schema');
  return target;
}

function compileReference(reference: string, place: Place): Judge {
  const { whole } = place;
  return shared(whole, `reference ${reference}`, () => {
    const judge = judgeOf(compile(resolve(reference, place), { whole, path: reference, depth: 1 }));
    return (value) => {
      if (whole.openReferences === MAX_OPEN_REFERENCES) return issueOf("expected less nesting");
      whole.openReferences++;
      const issue = judge(value);
      whole.openReferences--;
      return issue;
    };
  });
}

function compileMatch(source: string, place: Place): Judge {
  return shared(place.whole, `pattern ${source}`, () => {
    const pattern = compilePattern(source);
    if (!pattern)
      throw fault(place, "has a pattern that is not RE2, which has no lookaround and no backreferences");
    place.whole.patternSize += pattern.size;
    if (place.whole.patternSize > MAX_PATTERN_SIZE)
      throw fault(place, "has a pattern that makes the schema too slow to check");
    return rule(pattern.test, `expected to match ${source}`);
  });
}

function compileType(type: Type, keywords: Keywords, place: Place): ZodType {
  switch (type) {
    case "null":
      return z.null();
    case "boolean":
      return z.boolean();
    case "number":
    case "integer":
      return compileNumber(type === "integer" ? z.int() : z.number(), keywords);
    case "string":
      return compileString(keywords, place);
    case "array":
      return compileArray(keywords, place);
    case "object":
      return compileObject(keywords, place);
  }
}

function compileNumber(base: z.ZodNumber, keywords: Keywords): ZodType {
  const { minimum = -Number.MAX_VALUE, maximum = Number.MAX_VALUE, multipleOf } = keywords;
  const { exclusiveMinimum = -Infinity, exclusiveMaximum = Infinity } = keywords;
  const inRange = base.min(minimum).max(maximum).gt(exclusiveMinimum).lt(exclusiveMaximum);
  return multipleOf ? inRange.multipleOf(multipleOf) : inRange;
}

function compileString({ minLength = 0, maxLength = Infinity, pattern }: Keywords, place: Place): ZodType {
  const mismatch = pattern === undefined ? undefined : compileMatch(pattern, place);
  // JSON Schema counts code points.
  return z
    .string()
    .refine((value) => [...value].length >= minLength, `expected at least ${minLength} characters`)
    .refine((value) => [...value].length <= maxLength, `expected at most ${maxLength} characters`)
    .refine((value) => !mismatch?.(value), `expected to match ${pattern}`);
}

function compileArray(keywords: Keywords, place: Place): ZodType {
  const { items = true, prefixItems = [], additionalItems = true, uniqueItems } = keywords;
  const { minItems = 0, maxItems = Number.MAX_VALUE } = keywords;
  // Draft 7 gives a tuple's items as a list.
  const [first, others] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
  const leading = first.map((item, index) => judgeOf(compile(item, inside(place, `prefixItems.${index}`))));
  const rest = judgeOf(compile(others, others === true ? place : inside(place, "items")));
  const isUnique = (list: Json[]): boolean => new Set(list.map(canonicalJson)).size === list.length;
  return checkOf(
    judgeOf(z.array(z.unknown())),
    (list) => firstIssue([...(list as unknown[]).entries()], (index, item) => (leading[index] ?? rest)(item)),
    judgeOf(z.array(z.unknown()).min(minItems).max(maxItems)),
    rule((list) => !uniqueItems || isUnique(list), "expected no item twice"),
  );
}

function firstIssue<Key extends PropertyKey>(
  entries: readonly [Key, unknown][],
  judge: (key: Key, value: unknown) => Issue | undefined,
): Issue | undefined {
  for (const [key, value] of entries) {
    const issue = judge(key, value);
    if (issue) return { message: issue.message, path: [key, ...issue.path] };
  }
}

function compileObject(keywords: Keywords, place: Place): ZodType {
  const { properties = {}, required = [], additionalProperties: others = true, propertyNames } = keywords;
  const { patternProperties = {}, minProperties = 0, maxProperties = Infinity } = keywords;
  const undeclared = required.filter((name) => !Object.hasOwn(properties, name));
  // A record lists its keys in `propertyNames`. Anywhere else, this is a misspelling.
  if (undeclared[0] !== undefined && propertyNames === undefined)
    throw fault(place, `requires ${quote(clip(undeclared[0], 64))}, which is not a property`);

  const fields = Object.entries(properties).map(([name, written]) => {
    // Every object seems to have one of these.
    if (name in Object.prototype)
      throw fault(place, `has a property named ${quote(name)}, which is reserved`);
    const field = compile(written, inside(place, name));
    return [name, required.includes(name) ? field : field.optional()] as const;
  });
  const patterned = Object.entries(patternProperties).map(([pattern, written]) => ({
    mismatch: compileMatch(pattern, place),
    judge: judgeOf(compile(written, inside(place, "patternProperties"))),
  }));
  const sub = (written: unknown, name: string): Judge =>
    judgeOf(compile(written, typeof written === "boolean" ? place : inside(place, name)));
  const [judgeName, judgeOther] = [
    sub(propertyNames ?? true, "propertyNames"),
    sub(others, "additionalProperties"),
  ];

  function judgeEntry(name: string, value: unknown): Issue | undefined {
    const judges = patterned.filter(({ mismatch }) => !mismatch(name)).map(({ judge }) => judge);
    if (judges.length === 0 && !Object.hasOwn(properties, name)) judges.push(judgeOther);
    return judgeName(name) ?? judges.map((judge) => judge(value)).find(Boolean);
  }
  const isClosed = others === false && patterned.length === 0;
  const countOf = (value: object): number => Object.keys(value).length;
  return checkOf(
    judgeOf((isClosed ? z.strictObject : z.looseObject)(Object.fromEntries(fields))),
    (value) => firstIssue(Object.entries(value as object), judgeEntry),
    rule(
      (value) => undeclared.every((name) => Object.hasOwn(value, name)),
      `expected ${undeclared.join(", ")}`,
    ),
    rule((value) => countOf(value) >= minProperties, `expected at least ${minProperties} properties`),
    rule((value) => countOf(value) <= maxProperties, `expected at most ${maxProperties} properties`),
  );
}
