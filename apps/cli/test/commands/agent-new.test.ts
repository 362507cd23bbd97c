import { existsSync } from "node:fs";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { readAgentFile } from "../../src/agents/file.ts";
import { main } from "../../src/main.ts";
import { failure, json, newAddress, write } from "../support/shared.ts";

const [nimbus, acme] = [newAddress(), newAddress()];
const newFile = () => `${write("")}.yaml`;

test("its agent pays a listed payee within the budget, and holds the rest", async () => {
  const file = newFile();
  const flags = [
    "--payees",
    `nimbus=${nimbus},Acme Inc.=${acme}`,
    "--budget",
    "3 ETH",
    "--per",
    "week",
    "--per-decision",
    "1",
  ];
  expect(await json("agent", "new", "fresh", "--file", file, ...flags)).toEqual({ file });
  await json("agent", "create", file);
  await json("agent", "fund", "fresh", "5 ETH");
  const pay = async (key, sum, to) =>
    (await json("propose", "fresh", "--key", key, "--send", sum, "--to", to)).hold;
  expect(await pay("a", "1 ETH", "acme inc.")).toBe("none");
  expect(await pay("b", "1 ETH", newAddress())).toBe("payee-not-listed");
  expect(await json("agent", "show", "fresh")).toMatchObject({
    policy: { anyPayee: false, budgets: [{ period: 604_800 }] },
    definition: { memory: { scope: "asker" } },
  });
  expect((await failure("agent", "new", "fresh", "--file", file)).message).toMatch(/exists/);
});

test("with no flags, nothing runs unattended", async () => {
  const { file } = await json("agent", "new", "bare-new", "--file", newFile());
  await json("agent", "create", file);
  expect((await json("agent", "show", "bare-new")).policy).toMatchObject({
    anyPayee: false,
    payees: [],
    budgets: [],
  });
});

test("on a terminal it asks, and asks again after a slip", async () => {
  const answers = ["nimbus 0x12", `nimbus ${nimbus}`, "", "5,000 USDC", "5000 USDC", "", "500", ""];
  const stdin = Object.assign(new PassThrough(), { isTTY: true });
  const stream = { isTTY: true, write: (text) => text.endsWith(": ") && stdin.write(`${answers.shift()}\n`) };
  const file = newFile();
  await main(["agent", "new", "asked", "--file", file], { stdin, stdout: stream, stderr: stream });
  expect(answers).toEqual([]);
  expect(readAgentFile(file).fields).toMatchObject({
    addressBook: { nimbus },
    policy: { payees: ["nimbus"], budgets: [{ asset: "USDC", perDecision: "500", perMonth: "5000" }] },
  });
});

test.each([
  [["../up"], /not a label/],
  [["a", "--payees", nimbus], /not a name and an address/],
  [["a", "--payees", `a=${nimbus},A=${acme}`], /too like/],
  [["a", "--budget", "5"], /has no asset/],
  [["a", "--budget", "5 ETH", "--per", "year"], /day, week or month/],
  [["a", "--budget", "5 ETH", "--per-decision", "6"], /not within the budget/],
  [["a", "--per", "day"], /need a budget/],
])("%j writes nothing", async (args, message) => {
  const file = newFile();
  expect((await failure("agent", "new", ...args, "--file", file)).message).toMatch(message);
  expect(existsSync(file)).toBe(false);
});
