// tools.md, from the tools that a lobe is given.
import { Definition, type Request } from "@quorate/protocol";
import { type Tool, toolNames, toolsFor } from "@quorate/tools";
import type { Files } from "./folder.ts";
import { anchor, blocks, code, codeBlock, escapeText, page, table } from "./markdown.ts";
import { layOut, optionsOf, type Shape, shapeOf, typeOf } from "./shapes.ts";
import { commentOn } from "./source.ts";

const ANYONE = `0x${"1".repeat(40)}`;

/** An agent that has every tool. */
const definition = Definition.parse({
  version: 1,
  salt: `0x${"0".repeat(64)}`,
  tools: toolNames,
  web: [{ host: "api.example.com", verification: "refetch" }],
  browser: { hosts: ["app.example.com"], attestation: "none" },
  purchases: [{ host: "api.example.com", asset: ANYONE, maxPrice: "1" }],
  executors: [ANYONE],
  askers: [],
  proposers: [],
  readers: [],
});

/** As much of each kind of request as decides its tools. */
const requests = {
  questions: {},
  proposals: { proposal: {} },
  "an unbound expert's turns": { turn: { key: "expert-context-not-found" } },
  "standing orders": {
    origin: { kind: "trigger", trigger: { pay: { table: "" } }, occasion: { kind: "message" } },
  },
} as unknown as Record<string, Request>;

const has = (tools: string[], request: Request, { name }: Tool): boolean =>
  toolsFor({ ...definition, tools }, request).some((it) => it.name === name);

function rowOf(tool: Tool): string[] {
  const kinds = Object.entries(requests).filter(([, request]) => has(definition.tools, request, tool));
  const isAsked = kinds.some(([kind]) => kind === "questions");
  const givers = toolNames.filter((name) =>
    kinds.some(([, request]) => has([name], request, tool) && !has([], request, tool)),
  );
  return [
    `[${code(tool.name)}](${anchor(tool.name)})`,
    givers.map(code).join(", "),
    // A turn is a question, with one tool more.
    kinds.flatMap(([kind, request]) => (isAsked && request.turn ? [] : kind)).join(", "),
    code(tool.sideEffects),
    code(tool.verification),
  ];
}

function inputRows(shape: Shape, prefix = ""): string[][] {
  return Object.entries(shape.properties ?? {}).flatMap(([name, field]) => {
    const key = `${prefix}${name}`;
    const isNested = field.properties ?? field.items?.properties;
    const type = isNested ? String(field.type) : typeOf(field);
    return [
      [
        code(shape.required?.includes(name) ? key : `${key}?`),
        code(type),
        escapeText(field.description ?? ""),
      ],
      ...inputRows(field.items ?? field, `${key}${field.items ? "[]" : ""}.`),
    ];
  });
}

function describeTool({ name, description, input, output, errors }: Tool): string {
  const inputs = optionsOf(shapeOf(input)).map((it) => table(["Input", "Type", "Meaning"], inputRows(it)));
  return blocks(
    `## ${name}`,
    escapeText(description).replace(/^/gm, "> "),
    blocks(...inputs) || "It takes no input.",
    "Its output is:",
    codeBlock("ts", layOut(shapeOf(output))),
    errors.length > 0 && `**Errors:** ${errors.map(code).join(", ")}.`,
  );
}

export async function toolsFiles(): Promise<Files> {
  const all = Object.values(requests).flatMap((request) => toolsFor(definition, request));
  const tools = [...new Map(all.map((tool) => [tool.name, tool])).values()];
  const legend = (name: string): string => commentOn("packages/tools/src/tool.ts", name).text;
  return {
    "tools.md": page(
      "Built-in tools",
      "Each description is what a model is told, here for an agent with example hosts, on whose settings the verification of `web` and `browser` depends. `quorate tools NAME` prints one agent's. A call gives `{ ok: true, output }` or `{ ok: false, error, message }`.",
      commentOn("packages/tools/src/table.ts", "toolsFor").text,
      table(["Tool", "In `tools`", "For", "Side effects", "Verification"], tools.map(rowOf)),
      `**Side effects.** ${legend("sideEffects")}`,
      `**Verification.** ${legend("verification")}`,
      ...tools.map(describeTool),
    ),
  };
}
