import { differences, fields, keys, maximums, notes, syntax } from "@quorate/templates/reference";
import type { Files } from "./folder.ts";
import { code, page, table } from "./markdown.ts";

export async function templates(): Promise<Files> {
  const fieldTables = Object.entries(fields).map(([owner, shape]) =>
    table(
      [`Of a ${owner}`, "Holds"],
      Object.entries(shape).map(([name, { description }]) => [code(`.${name}`), description]),
    ),
  );
  const text = page(
    "Templates",
    "An agent's prompts in a [team](../concepts/teams.md) are templates in the syntax of Go's `text/template`. The executor adds guidance, memory and the situation, whatever the templates say.",
    "## Keys",
    table(
      ["Key", "Is"],
      Object.entries(keys).map(([key, use]) => [code(key), use]),
    ),
    "## Fields",
    "A field that does not apply is empty.",
    ...fieldTables,
    "## Syntax",
    table(["Kind", "Forms"], Object.entries(syntax)),
    notes.map((note) => `- ${note}`).join("\n"),
    "## Differences from Go",
    table(["Case", "Go", "Quorate"], differences),
    "## Limits",
    table(
      ["What", "At most"],
      Object.entries(maximums).map(([what, most]) => [what, most.toLocaleString("en-US")]),
    ),
  );
  return { "templates.md": text };
}
