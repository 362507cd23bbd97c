import { rmSync } from "node:fs";
import { committerRoutes } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { expect, test } from "vitest";
import { eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const rpc = (method, ...params) => net.connection.client.request({ method, params });
const wipe = ({ store }) => {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(store + suffix, { force: true });
};

test("with two of five committers down it answers and pays, whoever's turn it is, and they catch up", async () => {
  const agent = await net.createAgent();
  await net.halt(net.committers[0], net.committers[3]);
  for (const seq of [1, 2, 3, 4]) expect((await net.ask(agent, `Number ${seq}.`)).seq).toBe(seq);
  const payee = newAccount().address;
  expect((await net.propose(agent, "invoice-1", payment(payee, "1"))).status).toBe("executed");
  expect((await sdk.audit(net.connection, net.nodes, agent)).unreachable).toHaveLength(2);

  await net.start(net.committers[0], net.committers[3]);
  expect(await sdk.audit(net.connection, net.nodes, agent)).toEqual({
    ok: true,
    interactions: 5,
    problems: [],
    unreachable: [],
  });
});

test("with one of three executors down it answers and pays, and that executor comes back from nothing", async () => {
  const agent = await net.createAgent();
  await net.halt(net.executors[0]);
  await net.ask(agent, "The supplier is Brightwater Mills.");
  expect((await net.propose(agent, "invoice-1", payment(newAccount().address, "1"))).status).toBe("executed");

  wipe(net.executors[0]);
  await net.halt(net.executors[1]);
  await net.start(net.executors[0]);
  expect((await net.ask(agent, "Who is the supplier?")).response).toContain("Brightwater Mills");
});

test("with three committers down nothing is signed, and nothing is lost even if the other two restart", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  const [up, down] = [net.committers.slice(0, 2), net.committers.slice(2)];
  await net.halt(...down);
  const proposal = { key: "invoice-1", attempt: 1, action: payment(payee, "1"), toleranceBps: 0 };
  const { status } = await net.submit(agent, { proposal });

  const failures = () =>
    net.logs.filter((line) => line.agentId === agent.agentId && line.msg.includes("could not sign a commit"));
  await eventually(() => expect(failures().at(-1)?.reason).toContain("2 of the 3 members needed"));
  for (const member of net.members.slice(0, 2)) {
    const work = await net.nodes.call(member, committerRoutes.pullRelayWork, { known: [], waitMs: 0 });
    expect(work.certificates).toEqual([]);
  }
  expect([(await status()).status, await net.lengthOf(agent)]).toEqual(["pending", 0]);

  // No executor runs again and the asker does not ask again: the stored request and candidates must do.
  await net.halt(...up, ...net.executors);
  await net.start(...up, down[0]);
  await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("1")));
});

test("a committer whose store is wiped gets the definition and the history back from the others", async () => {
  const agent = await net.createAgent();
  await net.ask(agent, "The supplier is Brightwater Mills.");
  await net.halt(net.committers[0]);
  wipe(net.committers[0]);
  await net.start(net.committers[0]);
  await net.halt(net.committers[1], net.committers[2]);
  expect((await net.ask(agent, "Who is the supplier?")).memory.recent).toEqual([1]);
});

test("an answer that a reorg drops is given again, without the asker", async () => {
  const agent = await net.createAgent();
  const snapshot = await rpc("evm_snapshot");
  const { status, outcome } = await net.submit(agent, { text: "Hello." });
  await outcome();
  for (const member of net.members)
    await eventually(async () => expect((await status(member)).status).toBe("committed"));

  await net.halt(net.relayer);
  await rpc("evm_revert", snapshot);
  // The nodes see the shorter chain first, which could as well be an RPC that lags.
  await net.blocks.refresh();
  await sdk.getDefinition(net.connection, net.nodes, agent);
  await rpc("anvil_mine", "0x4");
  expect(await net.lengthOf(agent)).toBe(0);
  await eventually(async () => expect((await status()).status).toBe("pending"));
  await net.start(net.relayer);
  await eventually(async () => expect(await net.lengthOf(agent)).toBe(1));
  expect(await sdk.audit(net.connection, net.nodes, agent)).toMatchObject({ ok: true, interactions: 1 });
});

test("a certificate that a new definition voids is made again under the new one", async () => {
  const agent = await net.createAgent();
  await net.halt(net.relayer);
  const { outcome } = await net.submit(agent, { text: "Hello." });
  await net.nodes.call(net.members[0], committerRoutes.pullRelayWork, { known: [], waitMs: 20_000 });
  const { definitionHash } = await net.redefine(agent, { guidance: "Be brief." });
  await net.start(net.relayer);
  expect((await outcome()).record.header.definition).toBe(definitionHash);
});

test("when every copy of a body is lost the agent says so, and goes on from memoryFrom", async () => {
  const agent = await net.createAgent();
  await net.ask(agent, "Soon to be lost.");
  const all = [...net.committers, ...net.executors];
  await net.halt(...all);
  all.forEach(wipe);
  await net.start(...all);

  await net.redefine(agent, {});
  await expect(net.ask(agent, "Hello.")).rejects.toThrow(/interaction 1.*memoryFrom/);
  await net.redefine(agent, { memoryFrom: 2 });
  expect(await net.ask(agent, "Hello.")).toMatchObject({ seq: 2, memory: { recent: [] } });
  expect((await sdk.audit(net.connection, net.nodes, agent)).problems.map(({ seq }) => seq)).toEqual([
    1, 1, 1, 1, 1,
  ]);
});
