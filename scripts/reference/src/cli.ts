// cli.md, from the table of commands that `--help` prints.
import type { CommandEntry, Topic } from "@quorate/cli/commands/command";
import { describeArgument, globalOptions, nameOf, signing, topics } from "@quorate/cli/commands/help";
import { commands } from "@quorate/cli/commands/index";
import type { Files } from "./folder.ts";
import { anchor, blocks, code, codeBlock, escapeText, page, table } from "./markdown.ts";

const sentence = (help: string): string => `${escapeText(help.charAt(0).toUpperCase() + help.slice(1))}.`;

const link = (heading: string, text = heading): string => `[${text}](${anchor(heading)})`;

const rowsOf = (options: CommandEntry["options"] = {}): string[][] =>
  Object.entries(options).map(([flag, help]) => [code(flag), sentence(help)]);

function describeTopic({ title, terms }: Topic): string {
  const rows = Object.entries(terms).map((row) => row.map(escapeText));
  return blocks(`## ${title}`, table(["Term", "Meaning"], rows));
}

function describeCommand(entry: CommandEntry): string {
  const { usage, summary, details, options, examples, json, takesUnsigned } = entry;
  const args = (usage.match(/[<[]\S+/g) ?? []).map((word) => {
    const help = describeArgument(entry, word);
    if (!help) throw new Error(`${word} of "${usage}" has no help. Add it to the command's args.`);
    return [code(word), sentence(help)];
  });
  const more = [...(takesUnsigned ? [signing] : []), ...(entry.topics ?? [])];
  return blocks(
    `### ${nameOf(entry)}`,
    `${code(`quorate ${usage}`)}: ${escapeText(summary)}.`,
    details && escapeText(details),
    table(["Argument or option", "Meaning"], [...args, ...rowsOf(options)]),
    codeBlock("sh", examples.map((example) => `quorate ${example}`).join("\n")),
    json && `**JSON:** ${escapeText(json)}`,
    more.length > 0 && `See also: ${more.map(({ title }) => link(title)).join(", ")}.`,
  );
}

export async function cliFiles(): Promise<Files> {
  const index = commands.map((entry) => [link(nameOf(entry), code(nameOf(entry))), sentence(entry.summary)]);
  const allTopics = new Set([...topics, signing, ...commands.flatMap((entry) => entry.topics ?? [])]);
  return {
    "cli.md": page(
      "The command line",
      "In a built checkout, `quorate` is `bin/quorate.mjs`. Each command prints its part of this page with `--help`.",
      table(["Command", "What it does"], index),
      "## Options of every command",
      table(["Option", "Meaning"], rowsOf(globalOptions)),
      ...[...allTopics].map(describeTopic),
      "## Commands",
      ...commands.map(describeCommand),
    ),
  };
}
