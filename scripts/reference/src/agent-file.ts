// agent-file.md and agent.schema.json, from the schema that reads a file and the one that checks its definition.
import { Fields } from "@quorate/cli/agent-file";
import { Definition } from "@quorate/protocol";
import type { Files } from "./folder.ts";
import { keyTable } from "./keys.ts";
import { codeBlock, page } from "./markdown.ts";
import { innerOf, optionsOf, type Shape, shapeOf } from "./shapes.ts";
import { commentOn } from "./source.ts";

const LIMITS = ["minimum", "maximum", "maxLength", "maxItems"] as const;

const mapFields = (fields: Record<string, Shape>, change: (field: Shape, key: string) => Shape) =>
  Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, change(field, key)]));

/** A file's shape, with the defaults and limits that the definition has in the same places. */
function withLimits(shape: Shape, twins: Shape[]): Shape {
  const options = twins.flatMap(optionsOf);
  const alike = options.filter(({ type }) => type === shape.type);
  const limits = LIMITS.map((key) => [key, alike.find((it) => key in it)?.[key]] as const);
  const inner = options.flatMap((it) => innerOf(it) ?? []);
  const twinsOf = (key: string): Shape[] => [
    ...options.flatMap((it) => it.properties?.[key] ?? []),
    ...inner,
  ];
  return {
    ...Object.fromEntries(
      limits.filter(([, limit]) => limit !== undefined && limit < Number.MAX_SAFE_INTEGER),
    ),
    default: twins.find((it) => "default" in it)?.default,
    ...shape,
    ...(shape.items && { items: withLimits(shape.items, inner) }),
    ...(shape.properties && {
      properties: mapFields(shape.properties, (field, key) => withLimits(field, twinsOf(key))),
    }),
  };
}

/**
 * What an editor should accept. The command reads every scalar as text, where an editor sees a number in `1.5` or in a
 * bare address. The command also takes a blank for a list or a map, and one item for a list.
 */
function asWritten(shape: Shape): Shape {
  const { description, default: fallback, type, items, properties, enum: words, ...rest } = shape;
  const isBlank = Object.keys(Object(fallback)).length === 0 && typeof fallback !== "number";
  const about = { description, default: isBlank ? undefined : fallback };
  if (words) return { ...about, enum: words.includes("true") ? [true, false, ...words] : words };
  if (items) {
    const item = asWritten(items);
    return { ...about, anyOf: [{ ...rest, type: ["array", "null"], items: item }, item] };
  }
  if (type === "object") {
    const values = innerOf(shape);
    return {
      ...about,
      ...rest,
      type: ["object", "null"],
      properties: properties && mapFields(properties, asWritten),
      ...(values && { additionalProperties: asWritten(values) }),
    };
  }
  if (type === undefined) return about;
  // Letter case is folded before a label meets its pattern.
  if (type === "string")
    return { ...about, ...rest, pattern: undefined, type: ["string", "number", "boolean", "null"] };
  return { ...about, ...rest, type: [type, "string"].flat() };
}

export async function agentFiles(): Promise<Files> {
  const shape = withLimits(shapeOf(Fields), [shapeOf(Definition)]);
  const { text, tags } = commentOn("apps/cli/src/agents/file.ts", "Fields");
  const { $schema: _, ...written } = asWritten(shape) as Shape & { $schema?: string };
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Quorate agent file",
    ...written,
    type: "object",
  };
  return {
    "agent.schema.json": `${JSON.stringify(schema, null, 2)}\n`,
    "agent-file.md": page(
      "The agent file",
      text,
      codeBlock("yaml", tags.example ?? ""),
      "For completion in an editor, start the file with `# yaml-language-server: $schema=PATH`, where PATH leads to [agent.schema.json](agent.schema.json). The installed package has it in `docs/reference` too.",
      "## Keys",
      keyTable(shape),
      "[Templates](templates.md) have a page of their own.",
    ),
  };
}
