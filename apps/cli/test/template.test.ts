import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { commandsOn, scratch } from "./support/binary.ts";

const folder = scratch();
const home = join(folder.path, "home");
const { run, json, failure } = commandsOn(home);
afterAll(folder.remove);

function write(name, text) {
  writeFileSync(join(folder.path, name), text);
  return join(folder.path, name);
}

describe("template render", () => {
  const template = write("a.tmpl", "{{range .Items}}{{.}}\r\n{{end}}{{.Gone}}\n");
  const data = write("a.json", '\ufeff{"Items": [1, "\\u001b[2J"]}');

  it("gives the exact text as JSON, with no home or network", async () => {
    expect(await json("template", "render", template, "--data", data)).toEqual({
      text: "1\r\n\u001b[2J\r\n<no value>\n",
    });
    expect(existsSync(home)).toBe(false);
  });

  it("prints the text with its escapes disarmed", async () => {
    const { stdout } = await run("template", "render", template, "--data", data);
    expect(stdout).toBe("1\n\\u001b[2J\n<no value>\n");
  });

  it("refuses a field that a turn lacks under --check, with its file, line and column", async () => {
    const { code, message } = await failure("template", "render", template, "--check");
    expect(code).toBe("invalid_input");
    expect(message).toContain(`${template}, line 1, column 9: There is no field "Items"`);
  });

  it("fills in a turn's empty fields under --check", async () => {
    const file = write("b.tmpl", "{{.ConversationMessageCount}}");
    expect(await json("template", "render", file, "--check")).toEqual({ text: "0" });
  });

  it("refuses data that is not JSON, without quoting it", async () => {
    const file = write("b.json", "secret");
    const { message } = await failure("template", "render", template, "--data", file);
    expect(message).toBe(`${file} is not JSON. Fix its syntax.`);
  });
});
