import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { readAgentFile } from "../src/agents/file.ts";
import { root, scratch } from "./support/binary.ts";

const folder = scratch();
afterAll(folder.remove);

function read(content) {
  const path = join(folder.path, "agent.yaml");
  writeFileSync(path, content);
  return readAgentFile(path).fields;
}

const treasury = readFileSync(join(root, "examples/treasury.yaml"), "utf8");

test.each([
  ["a byte-order mark", `\ufeff${treasury}`],
  ["CRLF", treasury.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${treasury}`, "utf16le")],
  ["no quotes", treasury.replaceAll('"', "")],
  [
    "capitals in its name and role",
    treasury.replace("name: treasury", "name: Treasury").replace("expert", "Expert"),
  ],
  ["JSON's syntax, with tabs", JSON.stringify(parse(treasury), null, "\t")],
])("the example means the same with %s", (_, content) => {
  expect(read(content)).toEqual(read(treasury));
});

test("a bare number keeps every digit", () => {
  const { rules } = read('{"name": "a", "rules": {"limits": {"ETH": 1.000000000000000001}}}');
  expect(rules.limits).toEqual({ ETH: "1.000000000000000001" });
});

test("a null is a blank, and a whole number may end in .0", () => {
  const fields = read('{"name": "a", "description": null, "guidance": "null", "memory": {"recent": 5.0}}');
  expect(fields).toMatchObject({ description: "", guidance: "null", memory: { recent: 5 } });
});

test("only the name is needed", () => {
  expect(read("name: 2026-fund")).toEqual({ name: "2026-fund", role: "expert", description: "" });
});

test("a blank list of payees means nobody, and never anyone", () => {
  expect(read("name: a\npolicy:\n  payees:\n").policy.payees).toEqual([]);
});

test.each([
  ["name: a\n\nguidence: x", /line 3: "guidence" is not a known key\. The nearest is "guidance"/],
  ["nmae: a", /line 1: "nmae" is not a known key\. The nearest is "name"/],
  ["name: a\npolicy:\n  budgets:\n    - asset: ETH\n      perday: 1", /line 5: .*The nearest is "perDay"/],
  ['{\n"name": "a",\n"memory": {\n"recnt": 1}}', /line 4: .*The nearest is "recent"/],
  ["name: a\n__proto__: x", /line 2: "__proto__" is not a known key/],
  ["name: a\npolicy:\n  budgets:\n    - { asset: ETH, perDay: 1,000 }", /line 4: .*comma/],
  ["name: a\nrules:\n  limits: { ETH: 1,000 }", /line 3: .*comma/],
  ["name: a\nname: b", /line 2: Map keys must be unique/],
  ["name: a\n---\nname: b", /line 2: A second document/],
  ["name: a\ngenesis:\n  - Note: pay early", /line 3: .*quotes/],
  ["```yaml\nname: a\n```", /line 1: .*Markdown fence/],
  ['// mine\n{\n"name": "a"}', /line 1: .*comment/],
  ["name:\u00a0a\nrole: expert", /line 1: .*no-break space/],
  ["name: a\nrole: boss", /line 2: .*facilitator, expert, clone, human/],
  ["name: a.b", /line 1: "name" is not a label/],
  ["role: expert", /"name" is missing/],
  ["", /"name" is missing/],
  ["- name: a", /The file must be a map/],
  ["name: a\nrole: human\nlobe: builtin:rules", /line 3: A human agent has no "lobe"/],
  ["name: a\nrole: clone", /line 2: .*speaksFor/],
  ["name: a\nspeaksFor: b", /line 2: Only a clone/],
  [Buffer.from("name: a\ndescription: café", "latin1"), /Save it as UTF-8/],
])("refuses %j, saying where and why", (content, message) => {
  expect(() => read(content)).toThrow(message);
});
