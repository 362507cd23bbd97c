import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { agentFiles } from "../src/agent-file.ts";
import { ROOT } from "../src/source.ts";

const files = await agentFiles();
const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(files["agent.schema.json"]));

/** An editor reads YAML with the core schema, in which a bare address is a number. */
const faultsOf = (text) => (validate(parse(text)) ? [] : validate.errors);

const examples = globSync(["examples/**/*.yaml", "examples/*.json"], {
  cwd: ROOT,
  exclude: ["**/node_modules", "**/slack-manifest.yaml"],
});

test("every example fits the schema, and so does the reference's own", () => {
  expect(examples.length).toBeGreaterThan(10);
  for (const path of examples) expect(faultsOf(readFileSync(join(ROOT, path), "utf8")), path).toEqual([]);
  expect(faultsOf(/```yaml\n(.*?)```/s.exec(files["agent-file.md"])[1])).toEqual([]);
});

test.each([
  "askers: 0x70997970C51812dc3A010C7d01b50e0d17dc79C8",
  "policy: { budgets: { asset: ETH, perDay: 0.5 }, payees: }",
  'price: "0.01 USDC"\na2a: true\nmemory: { recent: "10" }',
  "policy: { calls: { target: vault.eth, function: 'f(uint256,(address,bool))', args: [7, [self, any]] } }",
])("it takes a file as people write it: %s", (text) => {
  expect(faultsOf(`name: Treasury\n${text}`)).toEqual([]);
});

test.each([
  ["guidence: Be brief.", "additionalProperties"],
  ["policy: { budgets: [{ asset: ETH, perday: 1 }] }", "additionalProperties"],
  ["policy: { budgets: [{ perDay: 1 }] }", "required"],
  ["role: boss", "enum"],
  ["memory: { recent: 101 }", "maximum"],
  ["memory: { recent: many }", "pattern"],
])("it refuses %s", (text, keyword) => {
  expect(faultsOf(`name: treasury\n${text}`).map((it) => it.keyword)).toContain(keyword);
});
