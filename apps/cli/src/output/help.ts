// What `--help` prints after commander's own lists.
import { Help } from "commander";
import type { CommandEntry, Topic } from "../commands/command.ts";
import { signing } from "../commands/help.ts";

const WIDTH = 80;

function wrap(text: string, indent = ""): string {
  return new Help().boxWrap(text.replaceAll("`", ""), WIDTH - indent.length).replace(/^(?=.)/gm, indent);
}

function describeTopic({ title, terms }: Topic): string {
  const items = Object.entries(terms).flatMap(([term, text]) => [wrap(term, "  "), wrap(text, "      ")]);
  return [`\n${title}:`, ...items].join("\n");
}

export function describeTopics(topics: readonly Topic[]): string {
  return topics.map(describeTopic).join("\n");
}

export function describeCommand({
  details,
  examples,
  json,
  takesUnsigned,
  topics = [],
}: CommandEntry): string {
  return [
    ...(details ? [`\n${wrap(details)}`] : []),
    "\nExamples:",
    ...examples.map((example) => `  quorate ${example}`),
    ...(json ? ["\nWith --json:", wrap(json, "  ")] : []),
    ...[...(takesUnsigned ? [signing] : []), ...topics].map(describeTopic),
  ].join("\n");
}
