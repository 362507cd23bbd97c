import { readFileSync } from "node:fs";
import { join } from "node:path";
import { reach } from "@quorate/home/open";
import { ETH } from "@quorate/protocol";
import { ask, getAgent, getPolicy, sendTransaction } from "@quorate/sdk";
import { parseEther } from "viem";
import { expect, test } from "vitest";
import { root } from "../support/binary.ts";
import {
  about,
  apart,
  balanceOf,
  connection,
  failure,
  given,
  home,
  json,
  newAddress,
  transactionCount,
  write,
} from "../support/shared.ts";

const example = (name) => join(root, "examples", name);
const sendAsOwner = (it) => sendTransaction(connection, home.signer(), { ...it, value: BigInt(it.value) });
const budget = (perDay) => `policy:\n  budgets:\n    - { asset: eth, perDay: ${perDay} }\n`;

test("creates all four roles from the examples, side by side", async () => {
  const alice = await json("agent", "create", example("alice.yaml"), "--as", "alice");
  const files = ["treasury.yaml", "alice-clone.yaml", "helpdesk.json"];
  const [treasury, clone, helpdesk] = await Promise.all(
    files.map((file) => apart.json("agent", "create", example(file))),
  );

  expect(alice).toMatchObject({ name: "alice.quorate.eth", role: "human", owner: about.keys.alice });
  expect(clone).toMatchObject({ role: "clone", speaksFor: alice.agentId, owner: about.keys.alice });
  expect(helpdesk).toMatchObject({ role: "facilitator", owner: about.owner });
  expect(treasury).toMatchObject({
    role: "expert",
    account: (await getAgent(connection, treasury.agentId)).account,
  });
  expect(treasury.txHashes).toHaveLength(2);

  expect(await json("agent", "show", "TREASURY.quorate.eth")).toMatchObject({
    agentId: treasury.agentId,
    approver: about.keys.alice,
    definition: { askers: [about.owner], executors: home.config.executors, memory: { recent: 10 } },
    policy: {
      budgets: [
        {
          asset: ETH,
          perDecision: String(parseEther("1")),
          perPeriod: String(parseEther("3")),
          period: 86_400,
        },
        { asset: about.tokens.USDC, perDecision: "1000000000", perPeriod: "3000000000" },
      ],
    },
  });
  expect((await json("agent", "show", String(clone.agentId))).definition.memory.scope).toBe("session");
  expect(await json("agent", "list")).toEqual(
    expect.arrayContaining([alice, treasury].map((it) => ({ ...it, txHashes: [], transactions: undefined }))),
  );
});

test("a create that stopped after the mint finishes on a rerun, and a third run sends nothing", async () => {
  const file = write(`name: half-made\ngenesis: [The gate code is 4711.]\n${budget(2)}`);
  const before = await transactionCount();
  const { agentId, txHashes, transactions } = await json("agent", "create", file, "--unsigned");
  expect([agentId, txHashes, transactions.length, await transactionCount()]).toEqual([null, [], 1, before]);
  await sendAsOwner(transactions[0]);

  const finished = await json("agent", "create", file);
  expect(finished.txHashes).toHaveLength(1);
  expect((await getPolicy(connection, finished.agentId)).budgets).toHaveLength(1);
  const { nodes } = reach(home, finished);
  expect(
    (await ask(connection, nodes, { agentId: finished.agentId, text: "What is the gate code?" })).response,
  ).toContain("4711");
  expect(await json("agent", "create", file)).toEqual({ ...finished, txHashes: [] });
  expect((await failure("agent", "create", write("name: half-made"))).code).toBe("conflict");
});

test("update sends only what differs, and finishes after its hash has landed without its body", async () => {
  const agent = await given(`name: changing\n${budget(1)}`);
  const policyOnly = await json("agent", "update", write(`name: changing\n${budget(2)}`));
  expect(policyOnly).toMatchObject({ epoch: agent.epoch, txHashes: [expect.any(String)] });

  const file = write(`name: changing\ngenesis: [The gate code is 9000.]\n${budget(2)}`);
  const { transactions } = await json("agent", "update", file, "--unsigned");
  expect(transactions).toMatchObject([{ from: about.owner, to: about.contracts.AgentRegistry, value: "0" }]);
  await sendAsOwner(transactions[0]);
  expect(await json("agent", "update", file)).toMatchObject({ epoch: agent.epoch + 1, txHashes: [] });
  const { response } = await ask(connection, reach(home, agent).nodes, {
    agentId: agent.agentId,
    text: "What is the gate code?",
  });
  expect(response).toContain("9000");
});

test("an agent made for someone else leaves its policy for that owner to sign", async () => {
  const owner = newAddress();
  expect(await json("agent", "create", write(`name: gift\n${budget(1)}`), "--owner", owner)).toMatchObject({
    owner,
    txHashes: [expect.any(String)],
    transactions: [{ from: owner, to: about.contracts.Decisions }],
  });
  expect(await failure("agent", "pause", "gift")).toMatchObject({
    code: "forbidden",
    message: expect.stringContaining("--unsigned"),
  });
});

test("funds go in, and the owner takes them out while the agent is paused", async () => {
  const { account } = await given("name: purse");
  const payee = newAddress();
  await Promise.all([
    json("agent", "fund", "purse", "2", "ETH"),
    json("agent", "fund", "purse", "--send", "12.5usdc"),
  ]);
  expect(await json("agent", "pause", "purse")).toMatchObject({
    paused: true,
    txHashes: [expect.any(String)],
  });
  expect((await failure("ask", "purse", "Hello?")).code).toBe("agent_unavailable");

  await json("agent", "withdraw", "purse", `2.5 ${about.tokens.USDC}`, "--to", payee);
  expect(await balanceOf(payee, about.tokens.USDC)).toBe(2_500_000n);
  expect(await balanceOf(account, about.tokens.USDC)).toBe(10_000_000n);
  expect(await balanceOf(account)).toBe(parseEther("2"));

  expect((await json("agent", "resume", "purse")).paused).toBe(false);
  expect((await json("ask", "purse", "What is your balance?")).response).toContain("2 ETH");
});

test("the file in the docs makes an agent", async () => {
  const [, text] = /```yaml\n(.*?)```/s.exec(
    readFileSync(join(root, "docs/reference/agent-file.md"), "utf8"),
  );
  await given("name: docs-alice\nrole: human");
  const agent = await given(
    text.replace("name: treasury", "name: docs").replace("approver: alice", "approver: docs-alice"),
  );
  expect((await getPolicy(connection, agent.agentId)).budgets).not.toHaveLength(0);
});
