// Runs docs/guides/integrator.md as a reader would, and with it the examples in examples/dapp.
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { createLobes } from "@quorate/executor";
import { approve, call, introduce, KEY, reject, say, startProvider } from "@quorate/executor/testing";
import { followEvents } from "@quorate/sdk";
import { afterAll, expect, test } from "vitest";
import { root, scratch } from "../support/binary.ts";
import { useNetwork } from "./harness.ts";

const network = useNetwork();
const provider = await startProvider();
const folder = scratch();
afterAll(async () => {
  await provider.stop();
  folder.remove();
});
symlinkSync(network.home, join(folder.path, ".quorate"));
symlinkSync(join(root, "examples"), join(folder.path, "examples"));
symlinkSync(join(root, "examples/dapp/node_modules"), join(folder.path, "node_modules"));

const page = readFileSync(join(root, "docs/guides/integrator.md"), "utf8");

function blocksOf(language, heading) {
  const text = heading ? page.split(/^## /m).find((it) => it.startsWith(`${heading}\n`)) : page;
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter(([, it]) => it === language)
    .map(([, , code]) => code);
}

async function shell(script) {
  const commands = `node() { "$NODE" "$@"; }\nquorate() { node "$ROOT/bin/quorate.mjs" "$@"; }\n${script}`;
  const env = { PATH: process.env.PATH, NODE: process.execPath, ROOT: root };
  return (await promisify(execFile)("sh", ["-ec", commands], { cwd: folder.path, env, timeout: 170_000 }))
    .stdout;
}
const follow = (heading) => shell(blocksOf("sh", heading).join(""));

/** Gives the executors a model that replies with `think(prompt, tool results so far)`. */
function useModel(think) {
  provider.script(({ body: { messages } }) =>
    think(
      messages
        .slice(0, 2)
        .map(({ content }) => content)
        .join("\n"),
      messages.filter(({ role }) => role === "tool").map(({ content }) => content),
    ),
  );
  const providers = { openai: { api: "openai", url: provider.url, key: KEY } };
  network.lobes.push(...network.executors.map(() => createLobes({ providers })("openai:gpt-4.1-mini")));
}

test("the page's script prints what its comments say", async () => {
  await follow("Make an agent");
  // In a checkout the package's names begin with "@", as the page says.
  const script = blocksOf("js").join("\n").replaceAll('from "quorate/', 'from "@quorate/');
  writeFileSync(join(folder.path, "app.mjs"), script);
  const printed = (await shell("node app.mjs")).trimEnd().split("\n");
  expect(printed).toEqual([...script.matchAll(/\/\/ → (.*)/g)].map(([, line]) => line));
});

test("the page's Solidity is the escrow's", () => {
  const source = readFileSync(join(root, "contracts/src/examples/Escrow.sol"), "utf8").replace(/^ +/gm, "");
  expect(blocksOf("solidity").map((code) => source.includes(code))).toEqual([true, true]);
});

test("the script that follows events stores each once, over two runs with requests between", async () => {
  expect(await follow("Follow events")).toMatch(
    /^\{"type":"event","contract":"Decisions","name":"Executed"/m,
  );
  await shell("node examples/dapp/follow-events.ts events.db");
  const said = await follow("Make a request on chain");
  expect(said).toMatch(
    /: answered in.*at nine.*0\.001 ETH went to the executor.*: approved in.*decision is executed/s,
  );
  expect(await shell("node examples/dapp/follow-events.ts events.db")).toMatch(/^\d+ Requested\n/);

  const items = await Array.fromAsync(followEvents(network.connection, { follow: false }));
  using database = new DatabaseSync(join(folder.path, "events.db"));
  const stored = database.prepare("SELECT name FROM events ORDER BY block, position").all();
  expect(stored.map(({ name }) => name)).toEqual(items.flatMap(({ name }) => name ?? []));
});

test("the escrow pays the seller on an approval, and the buyer on a rejection", async () => {
  useModel((prompt, results) => {
    const verdict = /<request>\n.*Terms: A logo.*logo\.svg/.test(prompt) ? approve : reject;
    return [introduce, verdict][results.length] ?? say("I held the claim against the terms.");
  });
  const { owner, alice } = network.accounts;
  const paid = (outcome, { address }) => new RegExp(`was ${outcome}.\nThe escrow paid 1 ETH to ${address}`);
  expect(await follow("Ask from a contract")).toMatch(paid("approved", alice));
  expect(await shell('node examples/dapp/escrow.ts "It is nearly done."')).toMatch(paid("rejected", owner));
});

test("an agent votes on a Governor's proposals with nobody asking", async () => {
  useModel((prompt, results) => {
    if (prompt.includes("<proposal>")) return [introduce, approve][results.length] ?? say("It only votes.");
    if (results.length > 0) return say("I have proposed my vote.");
    const { author: contract, data } = JSON.parse(/<occasion>\n(.*)/.exec(prompt)[1]);
    const { proposalId, description } = data.args;
    const args = [proposalId, description.endsWith("office repaint") ? 0 : 1];
    return call("propose", JSON.stringify({ to: contract, signature: "castVote(uint256,uint8)", args }));
  });
  // Only the last words of 5,000 characters say how to vote.
  const another = `node examples/dapp/vote.ts "$GOVERNOR" "${"office repaint".padStart(5_000, "Much is said. ")}"`;
  expect(await shell(blocksOf("sh", "Let an agent call your contract") + another)).toMatch(
    /Votes: 100 for, 0 against.\nVotes: 0 for, 100 against./,
  );
});
