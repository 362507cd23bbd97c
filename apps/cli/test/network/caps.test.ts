import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { createLogger } from "@quorate/host";
import {
  Action,
  accessTypedData,
  committerRoutes,
  formatAccessToken,
  notaryRoutes,
  randomHash,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { getRequestMade, timeAfter } from "@quorate/sdk/internal";
import { parseEther } from "viem";
import { expect, onTestFinished, test } from "vitest";
import { commandsOn } from "../support/binary.ts";
import { eventually, newAccount, useNetwork } from "./harness.ts";

const network = useNetwork();
const { json, failure } = commandsOn(network.home);
const open = { askers: "anyone", proposers: "anyone", readers: "anyone" };
const tip = parseEther("0.01");

const relayed = () => network.connection.client.getTransactionCount(network.relayer.account);
const askAs = (account, { agentId }, text) =>
  sdk.ask(network.connection, network.clientOf(account), { agentId, text });
const outcomeOf = async (id) => (await sdk.getChainRequest(network.connection, id)).outcome;

/** Runs the committers under an operator's limits until the test ends, and gives what they log. */
async function limitCommitters(caps) {
  const lines = [];
  const log = createLogger("info", { write: (line) => lines.push(JSON.parse(line)) });
  for (const committer of network.committers) {
    await committer.stop();
    await committer.start({ caps, log });
    onTestFinished(() => committer.stop().then(() => committer.start()));
  }
  return lines;
}

async function requestOnChain({ agentId }, fields, asker = network.accounts.alice) {
  const deadline = timeAfter(await sdk.getPin(network.connection)) + 600;
  const request = sdk.requestTransaction(network.connection, { agentId, text: "Hello", deadline, ...fields });
  return sdk.requestIdIn(network.connection, await network.send(request, asker));
}

const leftToExpire = (lines, id) =>
  eventually(() => {
    const said = lines.filter((line) => line.id === id && /left to expire/.test(line.msg));
    expect(said).toHaveLength(network.committers.length);
    return said[0].reason;
  });

test("a forbidden request on chain costs no commit unless it has a tip to reclaim", async () => {
  const agent = await network.createAgent();
  const before = await relayed();
  const free = await requestOnChain(agent, {});
  await leftToExpire(network.logs, free);
  // Nor can its asker hand it to a member, which would then read the chain for it at each block.
  const request = await getRequestMade(network.connection, free);
  await expect(
    network.clientOf(newAccount()).call(network.members[0], committerRoutes.submitRequest, { request }),
  ).rejects.toMatchObject({ code: "forbidden" });
  expect(await json("request", "show", String(free))).toMatchObject({
    outcome: "pending",
    reason: expect.stringMatching(/not among the askers/),
  });

  const tipped = await requestOnChain(agent, { tip });
  await eventually(async () => expect(await outcomeOf(tipped)).toBe("refused"));
  expect([await outcomeOf(free), (await relayed()) - before]).toEqual(["pending", 1]);
});

test("a request on chain that is forbidden only after it was pooled costs no commit either", async () => {
  const agent = await network.createAgent({ askers: "anyone" });
  await network.halt(...network.executors);
  const [before, id] = [await relayed(), await requestOnChain(agent, {})];
  const request = await getRequestMade(network.connection, id);
  await network.nodes.call(network.members[0], committerRoutes.submitRequest, { request });
  await network.redefine(agent, {});
  await expect(sdk.sendRequest(network.connection, network.nodes, request)).rejects.toMatchObject({
    code: "forbidden",
  });
  expect([await outcomeOf(id), await relayed()]).toEqual(["pending", before]);
});

test("a request on chain under the least tip is left to expire, unless it is the owner's", async () => {
  const agent = await network.createAgent(open);
  const lines = await limitCommitters({ leastTip: tip });
  const low = await requestOnChain(agent, { tip: tip - 1n });
  expect(await leftToExpire(lines, low)).toMatch(/tip under 0.01 ETH/);
  for (const id of [await requestOnChain(agent, { tip }), await requestOnChain(agent, {}, network.owner)])
    await eventually(async () => expect(await outcomeOf(id)).toBe("answered"));
  expect(await outcomeOf(low)).toBe("pending");
  // Or it would be answered in the next test, once the least tip is gone.
  await network.send(sdk.pauseTransaction(network.connection, agent.agentId));
});

test("strangers with any number of keys spend only their share of the gas, and never stop the owner", async () => {
  const [agent, other] = [
    await network.createAgent({ ...open, public: true }),
    await network.createAgent(open),
  ];
  const price = await network.connection.client.getGasPrice();
  // A node's cap with no shares set, as a release's config has it. Strangers get a quarter, and each a sixteenth.
  const share = 12_000_000n * price;
  const lines = await limitCommitters({ gas: { node: Number((4n * share) / 10n ** 9n) } });
  const overCap = {
    code: "rate_limited",
    message: expect.stringMatching(/cap on gas.*resets at .* 00:00 UTC/),
  };
  const before = await network.balanceOf(network.relayer.account.address);

  await expect(askAs(newAccount(), agent, "x".repeat(80_000))).rejects.toMatchObject(overCap);
  const action = Action.parse({ target: newAccount().address, data: `0x${"ff".repeat(32_768)}` });
  const proposal = { agentId: other.agentId, key: "large", action };
  await expect(
    sdk.propose(network.connection, network.clientOf(newAccount()), proposal),
  ).rejects.toMatchObject(overCap);
  expect(await network.balanceOf(network.relayer.account.address)).toBe(before);

  const questions = Array.from({ length: 12 }, () => askAs(newAccount(), agent, "x".repeat(8_000)));
  const ended = Object.groupBy(await Promise.allSettled(questions), ({ status }) => status);
  expect(ended.fulfilled.length).toBeGreaterThan(0);
  for (const { reason } of ended.rejected) expect(reason).toMatchObject(overCap);
  expect(before - (await network.balanceOf(network.relayer.account.address))).toBeLessThan(share);

  const tipped = await requestOnChain(agent, { tip, text: "x".repeat(40_000) });
  expect(await leftToExpire(lines, tipped)).toMatch(/cap on gas/);
  expect((await network.ask(agent, "x".repeat(80_000))).seq).toBe(ended.fulfilled.length + 1);
  expect((await askAs(newAccount(), other, "Hello")).seq).toBe(1);
});

test("what an asker's commits cost counts against it until midnight UTC, and against no other asker", async () => {
  const [ann, bob] = [newAccount(), newAccount()];
  const agent = await network.createAgent({ askers: [ann.address, bob.address] });
  const price = await network.connection.client.getGasPrice();
  let time = Date.now();
  // There is room for what one request holds, and for little beside it.
  await limitCommitters({ gas: { asker: Number((340_000n * price) / 10n ** 9n) }, now: () => time });
  const { seq } = await askAs(ann, agent, "Hello");
  await eventually(() => Promise.all(network.members.map((member) => hasCommitted(member, agent, seq))));

  await expect(askAs(ann, agent, "Again")).rejects.toThrow(/has reached its daily cap on gas/);
  expect((await askAs(bob, agent, "Hello")).seq).toBe(2);
  time += 86_400_000;
  expect((await askAs(ann, agent, "Again")).seq).toBe(3);
});

async function hasCommitted(member, { agentId }, seq) {
  const [{ record }] = (await sdk.getHistory(network.connection, network.nodes, { agentId })).slice(seq - 1);
  const { requestId } = record.header.job;
  const { status } = await network.nodes.call(member, committerRoutes.requestStatus, {
    agentId,
    requestId,
    waitMs: 0,
  });
  expect(status).toBe("committed");
}

test("strangers' calls that read the chain are capped together, and the owner's go on", async () => {
  const agent = await network.createAgent();
  await limitCommitters({ strangerCallsPerDay: 30 });
  await network.ask(agent, "Hello");
  const read = (client) =>
    client.call(network.members[0], committerRoutes.getRecords, {
      agentId: agent.agentId,
      hashes: [randomHash()],
    });

  for (let call = 0; call < 3; call++) await read(network.clientOf(newAccount()));
  await expect(read(network.clientOf(newAccount()))).rejects.toMatchObject({
    code: "rate_limited",
    message: expect.stringMatching(/Try again in \d+ s/),
  });
  expect(await read(network.nodes)).toEqual({ records: [null] });
  expect((await network.ask(agent, "Hello")).seq).toBe(2);
});

test("a key that owns nothing has a 15 MB body refused on every route before it is sent", async () => {
  const [{ account: node, endpoint }] = network.members;
  const stranger = newAccount();
  const claim = { caller: stranger.address, expires: Math.floor(Date.now() / 1_000) + 600 };
  const signature = await stranger.signTypedData(
    accessTypedData(network.connection.deployment, { ...claim, node }),
  );
  const headers = { authorization: formatAccessToken({ ...claim, signature }), "content-length": 15_000_000 };
  const paths = Object.values({ ...committerRoutes, ...notaryRoutes }).map(({ path }) => path);

  for (const path of [...paths, "/v1/members/prepare", "/v1/members/request"]) {
    const call = httpRequest(endpoint + path, { method: "POST", headers });
    call.on("error", () => {}).flushHeaders();
    const [{ statusCode }] = await once(call, "response");
    call.destroy();
    expect([path, statusCode]).toEqual([path, 413]);
  }
});

test("an owner's large definition and a stranger's longest question are still taken", async () => {
  const genesis = Array.from({ length: 70 }, (_, index) => `${index} ${"-".repeat(63_000)}`);
  // On a busy machine, five members in one process can take longer over it than a call may last.
  await eventually(() => network.createAgent({ genesis }));
  const agent = await network.createAgent(open);
  await network.halt(...network.executors);
  const stranger = newAccount();
  const text = "\u0001".repeat(200_000);
  const request = await sdk.signRequest(network.connection, stranger, { agentId: agent.agentId, text });
  expect(
    await network.clientOf(stranger).call(network.members[0], committerRoutes.submitRequest, { request }),
  ).toEqual({
    requestId: expect.any(String),
  });
  await network.redefine(agent, {});
});

test("quorate usage gives each agent's requests, its tokens and exactly what its gas cost", async () => {
  const agent = await network.createAgent();
  const usage = { inputTokens: 100, outputTokens: 10, steps: 1, droppedMemories: 0 };
  network.lobes.push(...network.executors.map(() => async () => ({ text: "Hello.", usage })));
  const before = await network.balanceOf(network.relayer.account.address);
  await network.ask(agent, "One");
  await network.ask(agent, "Two");
  const gasWei = String(before - (await network.balanceOf(network.relayer.account.address)));
  const row = { agentId: agent.agentId, requests: 2, tokens: 2 * 3 * 110, gasWei };

  await eventually(async () => expect(await json("usage")).toContainEqual(row));
  await network.halt(...network.committers, ...network.executors, network.relayer);
  expect(await json("usage", "--since", "2020-01-01")).toContainEqual(row);
  expect(await json("usage", "--since", "2999-01-01")).toEqual([]);
  for (const date of ["2030-02-30", "31/01/2030", ""])
    expect((await failure("usage", "--since", date)).message).toMatch(/is not a date/);
});
