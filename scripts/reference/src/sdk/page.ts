// docs/reference/sdk.md, from the SDK's entry and its doc comments.
import type { Files } from "../folder.ts";
import { anchor, blocks, code, codeBlock, escapeText, page, table } from "../markdown.ts";
import { checkExamples, examplesOf, SCOPE } from "./examples.ts";
import { type Job, jobs } from "./jobs.ts";
import { codeOf, type Module, readModule, type TypeDoc, typeNamesIn } from "./read.ts";

/** What keeps the page from being whole. */
export function findGaps({ values, types }: Module, layout: readonly Job[]): string[] {
  const starts = layout.flatMap(({ start }) => start);
  const placed = [...starts, ...layout.flatMap(({ more }) => more)];
  const exported = [...values, ...types.filter((it) => it.isExported)];
  return [
    ...exported.filter((it) => !it.summary).map(({ name }) => `${name} has no doc comment.`),
    ...values
      .filter((it) => starts.includes(it.name) && !it.example)
      .map(({ name }) => `${name} has no @example.`),
    ...values.filter((it) => !placed.includes(it.name)).map(({ name }) => `${name} has no place in jobs.ts.`),
    ...placed
      .filter((name) => !values.some((it) => it.name === name))
      .map((name) => `${name} is in jobs.ts, and is not exported.`),
  ];
}

function render({ values, types }: Module, examples: Map<string, string>): string {
  const listed = new Set([...values, ...types].map(({ name }) => name));
  const headingOf = (name: string): string => (values.some((it) => it.name === name) ? name : `type ${name}`);
  const link = (name: string, heading = headingOf(name)): string => `[${code(name)}](${anchor(heading)})`;
  const prose = (text: string): string =>
    escapeText(text).replaceAll(/\{@link (\w+)\}/g, (_, name) =>
      listed.has(name) ? link(name) : code(name),
    );
  const typesIn = (text: string): string => {
    const named = typeNamesIn(text).filter((name) => types.some((it) => it.name === name));
    return named.length > 0 ? `Types: ${named.map((name) => link(name, `type ${name}`)).join(", ")}` : "";
  };

  const renderValue = (name: string): string => {
    const { summary = "", signature = "" } = values.find((it) => it.name === name) ?? {};
    const example = examples.get(name);
    return blocks(
      `### ${name}`,
      prose(summary),
      codeBlock("ts", signature),
      typesIn(signature),
      example && blocks("Example:", codeBlock("ts", example)),
    );
  };
  const renderShape = (type: TypeDoc): string => {
    if ("definition" in type) return codeBlock("ts", type.definition);
    if ("fields" in type) {
      const rows = type.fields.map((it) => [code(it.name), code(it.type), prose(it.summary)]);
      return table(["Field", "Type", "Meaning"], rows);
    }
    return table(
      ["Value", "Meaning"],
      type.literals.map((it) => [code(it.value), prose(it.summary)]),
    );
  };
  const renderType = (type: TypeDoc): string =>
    blocks(
      `### type ${type.name}`,
      [prose(type.summary), !type.isExported && "It is not exported by name."].filter(Boolean).join(" "),
      renderShape(type),
      typesIn(codeOf(type).replace(`type ${type.name}`, "")),
    );

  return page(
    "The SDK",
    `Everything that \`quorate/sdk\` exports, which later releases keep. In a checkout it is \`@quorate/sdk\`, and
\`@quorate/sdk/internal\` and the other workspace packages may change in any release. A function whose name ends in
\`Transaction\` only builds a ${link("Transaction")}, which any wallet or ${link("sendTransaction")} can send.`,
    table(
      ["Job", "Start from", "Also"],
      jobs.map(({ title, start, more }) => [
        `[${title}](${anchor(title)})`,
        ...[start, more].map((names) => names.map((it) => link(it)).join(", ")),
      ]),
    ),
    "`Address`, `Hash` and `Hex` are viem's types. The examples are type-checked, and take these as given:",
    codeBlock("ts", SCOPE),
    ...jobs.map(({ title, about, start, more }) =>
      blocks(
        `## ${title}`,
        about && `See also [${about}](../${about}).`,
        ...[...start, ...more].map(renderValue),
      ),
    ),
    "## Types",
    ...types.map(renderType),
  );
}

export async function sdkFiles(): Promise<Files> {
  const sdk = readModule('export * from "quorate/sdk";');
  const examples = examplesOf(sdk);
  const faults = [...findGaps(sdk, jobs), ...checkExamples(examples)];
  if (faults.length > 0) throw new Error(`The SDK's reference cannot be written.\n${faults.join("\n")}`);
  return { "sdk.md": render(sdk, examples) };
}
