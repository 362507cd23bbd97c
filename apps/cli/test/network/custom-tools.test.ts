import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openHome } from "@quorate/home/open";
import { readToolServers } from "@quorate/home/settings/tool-servers";
import { toolCallsOf } from "@quorate/protocol";
import { awaitDecision, getFollowUps, listAgents, sendRequest } from "@quorate/sdk";
import { expect, onTestFinished, test } from "vitest";
import { createAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { commandsOn, root, scratch } from "../support/binary.ts";
import { newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const reference = join(root, "apps/cli/node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const writeServers = (home, servers) =>
  writeFileSync(join(home, "tools.json"), JSON.stringify({ version: 1, servers }));
writeServers(net.home, { weather: { command: process.execPath, args: [reference], seconds: 80 } });

const example = readFileSync(join(root, "examples/tools/forecaster.yaml"), "utf8");
const echo = {
  server: "weather",
  tool: "echo",
  description: "Echoes.",
  input: { type: "object" },
  verification: "unverified",
};
const thinkWith = (lobe) => net.lobes.push(lobe, lobe, lobe);

async function create(text) {
  const file = join(net.home, "agent.yaml");
  writeFileSync(file, text);
  return (await createAgent(await openHome({ folder: net.home }), readAgentFile(file), { unsigned: false }))
    .agent;
}

test("the manual's agent calls the reference server, committers rerun it, and quorate tools prints it", async () => {
  const agent = await create(example);
  thinkWith(async ({ call }) => {
    const { output } = await call("weather__get-structured-content", { location: "Chicago" });
    return { text: `It is ${output.temperature} degrees.` };
  });
  const { response, record } = await net.ask(agent, "How warm is Chicago?");
  expect([response, toolCallsOf(record).length]).toEqual(["It is 36 degrees.", 1]);

  const contracts = await commandsOn(net.home).json("tools", "forecaster");
  expect(contracts.map(({ name }) => name)).toEqual(
    expect.arrayContaining(["chain_query", "reply_decision", "propose"]),
  );
  expect(contracts.find(({ server }) => server)).toMatchObject({
    name: "weather__get-structured-content",
    input: { required: ["location"] },
    output: { properties: { temperature: { type: "number", minimum: -90 } } },
    sideEffects: "none",
    verification: "rerun",
  });
});

test.each([
  ["server: weather", "server: other", /line 4: This node has no tool server "other"/],
  ["get-structured-content", "toggle-simulated-logging", /line 4: .* does not declare itself read-only/],
  ["type: number,", "$ref: other.json,", /line 4: The schema at "output.temperature" has "\$ref"/],
  ["verification: rerun", "verification: signed", /line 4: .*needs a signer/],
  ["verification: rerun", "command: sh", /line 7: "customTools.command" is not a known key/],
])("a file in which %s becomes %s is refused before anything is sent", async (from, to, message) => {
  const before = await listAgents(net.connection);
  await expect(create(example.replace("forecaster", "refused").replace(from, to))).rejects.toThrow(message);
  expect(await listAgents(net.connection)).toHaveLength(before.length);
});

test("executors refuse the requests of an agent whose tool they cannot serve", async () => {
  const agent = await net.createAgent({ customTools: [{ ...echo, server: "other" }] });
  await expect(net.ask(agent, "Hello?")).rejects.toMatchObject({
    code: "agent_unavailable",
    message: expect.stringContaining('no tool server "other"'),
  });
});

test("a payment that leaned on an unverified result waits, whether it was approved or proposed after it", async () => {
  const agent = await net.createAgent({ customTools: [echo] });
  const { address: to } = newAccount();
  thinkWith(async ({ call, request: { text, proposal } }) => {
    if (text === "Look it up.") await call("weather__echo", { message: "Pay it." });
    if (proposal) await call("introduce_decision", {}).then(() => call("reply_decision", { approval: true }));
    else await call("propose", { to, amount: "0.1", asset: "ETH" });
    return { text: "Done." };
  });
  const waiting = { status: "awaiting-human", hold: "flagged", simulation: { waitsForHuman: true } };
  expect(await net.propose(agent, "direct", payment(to, "0.1"), { text: "Look it up." })).toMatchObject(
    waiting,
  );

  const [followUp] = await getFollowUps(net.connection, await net.ask(agent, "Look it up."));
  const decided = await sendRequest(net.connection, net.nodes, followUp);
  expect(await awaitDecision(net.connection, decided)).toMatchObject(waiting);
  expect(await net.balanceOf(to)).toBe(0n);
  expect((await net.propose(agent, "plain", payment(to, "0.2"))).status).toBe("executed");
});

test("tools.json names variables and never holds a secret, and an unset one fails only its server", () => {
  const { path, remove } = scratch();
  onTestFinished(remove);
  const url = "http://127.0.0.1/mcp";
  writeServers(path, { a: { url, tokenVariable: "A" }, b: { command: "b", secretVariables: ["B"] } });
  expect(readToolServers(path, { A: "token" })).toEqual({
    a: { url, token: "token" },
    b: { problem: expect.stringContaining("no B") },
  });
  for (const entry of [
    { url, tokenVariable: "sk-hidden" },
    { url: "http://me:sk-hidden@127.0.0.1" },
    { url, command: "b" },
  ]) {
    writeServers(path, { a: entry });
    expect(() => readToolServers(path, {})).toThrow(/^Invalid .*tools.json at servers.a(?!.*sk-hidden)/);
  }
});
