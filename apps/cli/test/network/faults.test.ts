import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { memberRoutes } from "@quorate/committer";
import { startRpcProxy } from "@quorate/deploy/testing";
import { createLogger } from "@quorate/host";
import { committerRoutes, QuorateError, randomHash, stringify } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { createBlockWatcher } from "@quorate/sdk/internal";
import { expect, onTestFinished, test } from "vitest";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

// No job times out, so a request that waited for one to would fail its test.
const net = useNetwork({ graceMs: 250, jobTimeoutMs: 3_600_000 });
const KEY = "SECRET-api-key-4471";

/** Restarts nodes with a proxy between them and the chain. */
async function behindProxy(nodes) {
  const cleanUp = new AsyncDisposableStack();
  const proxy = cleanUp.adopt(await startRpcProxy(net.rpcUrl), (it) => it.stop());
  const { deployment } = net.connection;
  const client = sdk.createChainClient({ rpcUrl: `${proxy.url}/v3/${KEY}`, chainId: deployment.chainId });
  const connection = { client, deployment };
  const logs = [];
  await net.halt(...nodes);
  for (const node of nodes) {
    await cleanUp
      .adopt(node, (it) => it.stop())
      .start({
        connection,
        blocks: createBlockWatcher(connection, { confirmations: 1, idleMs: 100 }),
        log: createLogger("debug", { write: (line) => logs.push({ name: node.name, ...JSON.parse(line) }) }),
      });
  }
  const stop = () => cleanUp.disposeAsync();
  onTestFinished(async () => {
    await stop();
    await net.start(...nodes);
  });
  return { proxy, logs, stop };
}

test("a member whose RPC lacks the state at the pin finds candidates unverifiable, until it has it", async () => {
  const agent = await net.createAgent();
  const { proxy, logs, stop } = await behindProxy([net.committers[0]]);
  const isAboutAccount = ({ params }) =>
    JSON.stringify(params).toLowerCase().includes(agent.account.slice(2).toLowerCase());
  const missing = { error: { code: -32000, message: "missing trie node 5d1e (path ) <nil>" } };
  proxy.inject((call) => (isAboutAccount(call) ? missing : undefined));
  await net.halt(net.relayer);

  const { status, outcome } = await net.submit(agent, { text: "What is your balance?" });
  const reason = expect.stringContaining("missing trie node");
  const expectVotes = (vote) =>
    eventually(async () => expect((await status()).votes.slice(0, 3)).toMatchObject([vote, vote, vote]));
  await expectVotes({ status: "unverifiable", reason });
  expect(JSON.stringify(proxy.calls.filter(isAboutAccount))).not.toContain("latest");
  proxy.inject();
  await expectVotes({ status: "valid" });

  await net.start(net.relayer);
  expect((await outcome()).response).toContain("10 ETH");
  expect(logs.map(({ msg }) => msg)).not.toContain("a candidate is invalid");
  await stop();
});

test("an RPC's key reaches no node's log, store or answer, though its errors quote it", async () => {
  const agent = await net.createAgent();
  const nodes = [net.committers[0], net.executors[0], net.executors[1], net.relayer];
  const { proxy, logs, stop } = await behindProxy(nodes);
  const replies = [
    ({ path }) => ({ error: { code: -32000, message: `the project at ${path} is over its plan` } }),
    ({ path }) => ({ status: 500, body: `<h1>No upstream for ${path}</h1>` }),
    () => "drop",
  ];
  // Each distinct call fails once, so every step of every role meets an error and then gets past it.
  const failed = new Set();
  proxy.inject((call) => {
    const step = `${call.method} ${call.params[0]?.data?.slice(0, 10)}`;
    if (!failed.has(step)) return replies[failed.add(step).size % replies.length](call);
  });
  const report = await net.propose(agent, "invoice-1", payment(newAccount().address, "1"));
  expect(report.status).toBe("executed");

  proxy.inject(replies[0]);
  const { status } = await net.submit(agent, { text: "Hello." }, net.members[1]);
  await eventually(async () => {
    expect(stringify((await status()).votes)).toContain("/v3/***");
    const quoting = logs.filter((line) => JSON.stringify(line).includes("/v3/***"));
    expect(new Set(quoting.map(({ name }) => name)).size).toBe(nodes.length);
  });
  await stop();

  const files = readdirSync(net.home, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
  expect(stored.some((bytes) => bytes.includes("/v3/***"))).toBe(true);
  for (const text of [stringify(report), JSON.stringify([logs, net.logs]), ...stored]) {
    expect(text.includes(KEY)).toBe(false);
  }
});

/** The hash of each interaction that a node holds, and whether it has its body. */
function copyIn({ store }, { agentId }) {
  using database = new DatabaseSync(store, { readOnly: true, timeout: 10_000 });
  return database.prepare("select hash, whole from records where agent_id = ? order by seq").all(agentId);
}

test("a member that hears nothing of a commit, from its peers or its RPC's logs, still finds it", async () => {
  const agent = await net.createAgent();
  const member = net.committers[4];
  const { proxy, stop } = await behindProxy([{ ...member, port: undefined }]);
  proxy.inject(({ method, params }) =>
    method === "eth_getLogs" && Array.isArray(params[0].address) ? { result: [] } : undefined,
  );
  await eventually(() => expect(proxy.calls.some(({ method }) => method === "eth_getLogs")).toBe(true));
  const { hash } = await net.ask(agent, "Hello.");
  await eventually(async () => {
    await net.connection.client.request({ method: "anvil_mine", params: ["0x1", "0xa"] });
    expect(copyIn(member, agent)).toEqual([{ hash, whole: 1 }]);
  });
  await stop();
  await net.start(member);
});

test("a stranger who names an agent that does not exist does not make a member keep looking for it", async () => {
  const { proxy, stop } = await behindProxy([net.committers[0]]);
  const agentId = 0xabcdef;
  const asking = net
    .clientOf(newAccount())
    .call(net.members[0], committerRoutes.getRecords, { agentId, hashes: [] });
  await expect(asking).rejects.toMatchObject({ code: "not_found" });
  const looks = () => proxy.calls.filter(({ params }) => params[0]?.data?.includes("00abcdef"));
  await eventually(() => expect(looks()).toHaveLength(2));
  await net.ask(await net.createAgent(), "Hello.");
  // One look reads the agent and its history's head.
  expect(looks()).toHaveLength(2);
  await stop();
});

test("an executor with no job drops what a reorg undid", async () => {
  const agent = await net.createAgent();
  const [executor] = net.executors;
  const { blockNumber } = await net.ask(agent, "First.");
  await net.ask(agent, "Second.");
  expect(copyIn(executor, agent)).not.toEqual([]);

  await net.halt(net.relayer, ...net.committers);
  const depth = (await sdk.getPin(net.connection)).number - blockNumber + 1;
  await net.connection.client.request({ method: "anvil_reorg", params: [depth, []] });
  await eventually(() => expect(copyIn(executor, agent)).toEqual([]));
});

test("an executor's passing failure is tried again, without waiting for another that hangs", async () => {
  const agent = await net.createAgent();
  const hung = Promise.withResolvers();
  let tries = 0;
  const flaky = (turn) => (tries++ === 0 ? Promise.reject(new Error("The RPC failed.")) : always(true)(turn));
  net.lobes.push(always(true), flaky, () => hung.promise);
  const report = await net.propose(agent, "invoice-1", payment(newAccount().address, "1"));
  hung.resolve({ text: "Too late." });
  expect(report.status).toBe("executed");
});

/** Leaves a request with no executors, and gives a job for it and the way to announce that. */
async function openJob(agent) {
  await net.halt(...net.executors);
  const submitted = await net.submit(agent, { text: "Hello." }, net.members[1]);
  const { request, requestId } = submitted;
  const job = {
    agentId: agent.agentId,
    requestId,
    basis: 0,
    pin: await sdk.getPin(net.connection),
    round: 1,
  };
  const leader = net.clientOf(net.committers[0].account);
  const announce = (round) =>
    Promise.all(
      net.members.map((it) => leader.call(it, memberRoutes.announceJob, { job: { ...job, round }, request })),
    );
  return { ...submitted, job, announce };
}

test("a leader that skips rounds neither lengthens the pause before a retry nor uses the rounds up", async () => {
  const agent = await net.createAgent();
  const { announce, status, outcome } = await openJob(agent);
  await expect(announce(100_000)).rejects.toMatchObject({ code: "invalid_input" });
  await announce(900);

  const outage = () => Promise.reject(new Error("The model is down."));
  net.lobes.push(outage, outage, outage);
  await net.start(...net.executors);
  await eventually(async () => expect((await status()).votes.some(({ round }) => round > 900)).toBe(true));
  net.lobes.length = 0;
  expect((await outcome()).seq).toBe(1);
});

test("a candidate whose pin a reorg takes in the middle of its check accuses nobody", async () => {
  const agent = await net.createAgent();
  const { proxy, logs, stop } = await behindProxy([net.committers[1]]);
  const { announce, job, request } = await openJob(agent);
  await announce(1);
  const { account } = net.executors[0];
  const call = (route, input) => net.clientOf(account).call(net.members[1], route, input);
  await call(committerRoutes.pullJobs, { known: [], waitMs: 20_000 });

  // The member still holds the job to be fresh, and lacks what the executor remembered, as after a rewind.
  proxy.inject(async ({ method, params }, forward) => {
    if (method !== "eth_getBlockByNumber" || Number(params[0]) !== job.pin.number) return undefined;
    return { result: { ...(await forward()).result, hash: randomHash() } };
  });
  const memory = { recent: [{ seq: 1, part: 0, digest: randomHash() }], recalled: [] };
  const candidate = await net.forge(account, agent, { job, request }, { memory });
  await call(committerRoutes.submitCandidate, { candidate });
  const found = () => logs.map(({ msg }) => msg).filter((msg) => msg.startsWith("a candidate is"));
  await eventually(() => expect(found()).toEqual(["a candidate is stale"]));
  await stop();
});

/** The owner's client, to which the first member says that every request was refused. `before` precedes the others' word. */
const misled = (before) => ({
  ...net.nodes,
  async call(member, route, ...rest) {
    if (route === committerRoutes.requestStatus) {
      if (member.account === net.members[0].account) {
        return { status: "refused", votes: [], code: "refused", reason: "No." };
      }
      await before(member);
    }
    return net.nodes.call(member, route, ...rest);
  },
});

test("one member's refusal is not believed because a call to each of the others was lost", async () => {
  const { agentId } = await net.createAgent();
  const failed = new Set();
  const nodes = misled(({ account }) => {
    if (failed.size < failed.add(account).size) throw new QuorateError("unavailable", "It did not answer.");
  });
  expect((await sdk.ask(net.connection, nodes, { agentId, text: "Hello." })).seq).toBe(1);
});

test("one member's refusal is not believed when the others stay silent", async () => {
  const { agentId } = await net.createAgent();
  const nodes = misled(() => Promise.reject(new QuorateError("unavailable", "It did not answer.")));
  await expect(sdk.ask(net.connection, nodes, { agentId, text: "Hello." })).rejects.toMatchObject({
    code: "timeout",
    outcome: "may-still",
    message: expect.stringContaining("Only 1 of 5 members refused it: No."),
  });
});

test("a refusal has the code that most members give", async () => {
  const { agentId } = await net.createAgent({ lobe: "builtin:unknown" });
  const nodes = misled(() => {});
  await expect(sdk.ask(net.connection, nodes, { agentId, text: "Hello." })).rejects.toMatchObject({
    code: "agent_unavailable",
  });
});
