import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "@quorate/home/parse/document";
import { afterAll, expect, test } from "vitest";
import { commandsOn, scratch } from "./support/binary.ts";

const folder = scratch();
afterAll(() => folder.remove());

/** The words that a shell makes of the command at the end of `message`. */
function pasted(message) {
  const script = `quorate() { printf '%s\\n' "$@"; }; ${message.slice(message.lastIndexOf(": quorate ") + 2)}`;
  return execFileSync("sh", ["-c", script], { encoding: "utf8" }).trimEnd().split("\n");
}

test.each(["plain", "my books", "Ana's $5 (old)"])("a command that names %j can be pasted", async (name) => {
  const home = join(folder.path, name);
  const { run, failure } = commandsOn(home);
  expect(pasted((await failure("agent", "list")).message)).toEqual(["dev", "--home", home]);

  const { stdout } = await run("agent", "new", "expenses", "--file", `${home}.yaml`);
  expect(pasted(stdout)).toEqual(["agent", "create", `${home}.yaml`]);
});

test("a path that the shell split is answered with a word on quotes", async () => {
  const { message } = await commandsOn(folder.path).failure("pay", "expenses", "March", "run.csv");
  expect(message).toMatch(/Put a value with spaces in quotes\. See: quorate pay --help$/);
});

test("an agent's name in place of its file is answered with the file", () => {
  const name = join(folder.path, "payables");
  expect(() => readText(name)).toThrow("Check the path.");
  writeFileSync(`${name}.yaml`, "name: payables\n");
  expect(() => readText(name)).toThrow(`Did you mean ${name}.yaml?`);
});
