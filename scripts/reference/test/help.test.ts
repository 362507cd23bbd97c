import { nameOf } from "@quorate/cli/commands/help";
import { commands } from "@quorate/cli/commands/index";
import { expect, test } from "vitest";
import { cliFiles } from "../src/cli.ts";
import { COMMENT, readSources } from "../src/source.ts";

test("each command has an example of itself", () => {
  const isOwn = (entry) => entry.examples.every((example) => `${example} `.startsWith(`${nameOf(entry)} `));
  expect(commands.filter((entry) => entry.examples.length === 0 || !isOwn(entry))).toEqual([]);
});

test("the page has every environment variable that the source reads", async () => {
  const pattern = /(?:\benv\.|\bread\("|\bvariable\("|Variable: ")([A-Z]+_[A-Z_]+)\b(?! = )/g;
  // A doc comment's example may read a variable of the reader's own.
  const code = readSources().map(({ text }) => text.replace(new RegExp(COMMENT, "g"), ""));
  const read = code.flatMap((text) => [...text.matchAll(pattern)].map(([, name]) => name));
  const { "cli.md": page } = await cliFiles();
  expect(read).toContain("QUORATE_HOME");
  expect(read.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
