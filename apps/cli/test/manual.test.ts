// Holds the manual to the product. Its longer examples run in the tests of their own subjects.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commands, groups } from "../src/commands/index.ts";
import { root } from "./support/binary.ts";

const pages = globSync(["*.md", "docs/**/*.md"], { cwd: root });
const read = (page) => readFileSync(join(root, page), "utf8");
const prose = (page) => read(page).replace(/^ *```.*?^ *```/gms, "");

const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link leads to a file and a heading that exist", () => {
  const links = pages.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isSound = existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return { page, link, isSound };
    }),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(({ isSound }) => !isSound)).toEqual([]);
});

test("the README leads to every page", () => {
  expect(pages.filter((page) => page !== "README.md" && !read("README.md").includes(`](${page}`))).toEqual(
    [],
  );
});

const nameOf = ({ usage }) => usage.replace(/ [<[].*/, "");
const EVERYWHERE = ["--home", "--json", "--as", "--unsigned", "--safe-file", "--help"];

test("every command and flag that the manual gives exists", () => {
  const lines = pages.flatMap((page) =>
    [...read(page).matchAll(/(?:^ *|`|bin\/)quorate(?:\.mjs)? ([a-z][^`#\n]*)/gm)].map(([, line]) => line),
  );
  const isKnown = (line) => {
    const command = commands.find((it) => `${line} `.startsWith(`${nameOf(it)} `));
    const flags = [...EVERYWHERE, ...Object.keys(command?.options ?? {}).map((it) => it.split(" ")[0])];
    return command ? (line.match(/--[a-z-]+/g) ?? []).every((it) => flags.includes(it)) : line in groups;
  };
  expect(lines.length).toBeGreaterThan(50);
  expect(lines.filter((line) => !isKnown(line))).toEqual([]);
});

test("the versions that the guides install are the package's", () => {
  const { version, dependencies } = JSON.parse(read("package.json"));
  const named = (pattern) => new Set(pages.flatMap((page) => read(page).match(pattern) ?? []));
  expect(named(/quorate-[\d.]+tgz/g)).toEqual(new Set([`quorate-${version}.tgz`]));
  expect(named(/viem@[\d.]+/g)).toEqual(new Set([`viem@${dependencies.viem}`]));
});

test("the written pages come to at most 30,000 words", () => {
  const written = pages.filter((page) => !page.startsWith("docs/reference/"));
  expect(written.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThanOrEqual(30_000);
});
