import { DatabaseSync } from "node:sqlite";
import { paths } from "@quorate/home/files";
import { reach } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { ask } from "@quorate/sdk";
import { expect, test } from "vitest";
import { about, connection, given, home, json, run } from "../support/shared.ts";

test("an answer draws on its own session, and the history traces it", async () => {
  await given("name: diary");
  const first = await json("ask", "diary", "The safe is behind the painting.", "--session", "s");
  expect(first).toMatchObject({
    seq: 1,
    sources: [],
    memory: { recent: [], recalled: [] },
    txHashes: [expect.any(String)],
  });
  expect(await json("ask", "Diary", "Where is the safe?", "--session", "s")).toMatchObject({
    response: expect.stringContaining("behind the painting"),
    memory: { recent: [1] },
  });
  expect((await json("ask", "diary", "What is your balance?")).memory.recent).toEqual([]);

  expect(await json("history", "diary", "--trace")).toMatchObject([
    {
      seq: 1,
      hash: first.hash,
      asker: about.owner,
      session: "s",
      request: "The safe is behind the painting.",
    },
    { memory: { recent: [1] }, toolCalls: [] },
    { toolCalls: [{ name: "chain_query" }] },
  ]);
  expect(await json("history", "diary", "--as", "alice")).toMatchObject(
    Array(3).fill({ request: null, response: null }),
  );
});

test("other people's text reaches the terminal with no control characters", async () => {
  const agent = await given('name: hostile\ndescription: "a\\e[2Jb"');
  await ask(connection, reach(home, agent).nodes, {
    agentId: agent.agentId,
    text: "a\u001b[2Jb\r\u202e\n#2, block 1",
  });
  for (const { stdout } of [
    await run("history", "hostile", "--trace"),
    await run("agent", "show", "hostile"),
  ]) {
    expect(stdout).toContain("a\\u001b[2Jb");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(stdout).not.toMatch(/^#2/m);
  }
});

test("audit names the record and the node when one stored byte is changed", async () => {
  const agent = await given("name: audited");
  const { agentId } = agent;
  const { nodes } = reach(home, agent);
  await ask(connection, nodes, { agentId, text: "Good morning." });
  const { hash } = await ask(connection, nodes, { agentId, text: "We owe 100." });
  expect(await json("audit", "audited")).toEqual({
    ok: true,
    interactions: 2,
    problems: [],
    unreachable: [],
  });

  const store = new DatabaseSync(paths.store(home.folder, "committer-4"), { timeout: 10_000 });
  const change =
    "update parts set body = replace(body, 'owe 100', 'owe 900') where agent_id = ? and seq = 2 and part = 0";
  expect(store.prepare(change).run(agentId).changes).toBe(1);
  store.close();

  const { code, stdout } = await run("audit", "audited", "--json");
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    problems: [{ seq: 2, record: hash, node: await resolveSigner(home, "committer-4") }],
  });
});
