// A file's keys, as a table.
import { code, escapeText, table } from "./markdown.ts";
import { innerOf, optionsOf, type Shape } from "./shapes.ts";

const KINDS: Record<string, string> = {
  string: "text",
  integer: "whole number",
  boolean: "`true` or `false`",
  object: "map",
  array: "list",
};

const figure = (value: number): string => value.toLocaleString("en-US");

function limitOf({ minimum = 0, maximum = Number.POSITIVE_INFINITY, maxLength, maxItems }: Shape): string {
  if (maxItems !== undefined) return `up to ${figure(maxItems)}`;
  if (maxLength !== undefined) return `up to ${figure(maxLength)} characters`;
  // Zod bounds every integer, and a timestamp has 40 bits.
  const most = maximum < 2 ** 32 ? figure(maximum) : undefined;
  if (minimum > 1) return most ? `${figure(minimum)} to ${most}` : `at least ${figure(minimum)}`;
  return most ? `up to ${most}` : "";
}

function kindOf(shape: Shape): string {
  if (shape.title) return shape.title;
  if (shape.anyOf ?? shape.oneOf) return [...new Set(optionsOf(shape).map(kindOf))].join(" or ");
  const values = shape.enum ?? ("const" in shape ? [shape.const] : undefined);
  if (values) return values.map((value) => code(JSON.stringify(value).replace(/^"(.+)"$/, "$1"))).join(", ");
  const limit = limitOf(shape);
  const kinds = [shape.type ?? "any value"].flat().map((type) => KINDS[type] ?? type);
  const kind = kinds.join(" or ") + (limit && ` (${limit})`);
  const inner = innerOf(shape);
  const of = inner && (inner.title || !inner.properties) && kindOf(inner);
  return of && of !== "any value" ? `${kind} of ${of}` : kind;
}

function defaultOf({ default: value }: Shape): string {
  if (value === undefined || (typeof value !== "number" && typeof value !== "boolean" && isEmpty(value)))
    return "";
  return code(typeof value === "string" ? value : JSON.stringify(value));
}

const isEmpty = (value: unknown): boolean => Object.keys(Object(value)).length === 0;

type Options = {
  /** Keys whose own keys are listed elsewhere. */
  closed?: readonly string[];
};

function rowsOf(shape: Shape, prefix: string, options: Options): string[][] {
  return Object.entries(shape.properties ?? {}).flatMap(([name, field]) => {
    const key = prefix + name;
    if (!field.description) throw new Error(`The key ${key} has no description. Give its schema one.`);
    const isRequired = shape.required?.includes(name) && field.default === undefined;
    const row = [
      code(key),
      kindOf(field),
      isRequired ? "required" : defaultOf(field),
      escapeText(field.description),
    ];
    const inner = innerOf(field) ?? field;
    if (inner.title || options.closed?.includes(key)) return [row];
    return [row, ...rowsOf(inner, `${key}${field.items ? "[]" : inner === field ? "" : ".*"}.`, options)];
  });
}

/** Every key, with those of its maps and of its lists' items. It fails on one that has no description. */
export function keyTable(shape: Shape, options: Options = {}): string {
  return table(["Key", "Type", "Default", "Meaning"], rowsOf(shape, "", options));
}

/** The fields of something that is only read, which have no defaults to speak of. */
export function fieldTable({ properties = {} }: Shape): string {
  const rows = Object.entries(properties).map(([name, field]) => [
    code(name),
    kindOf(field),
    escapeText(field.description ?? ""),
  ]);
  return table(["Field", "Type", "Meaning"], rows);
}
