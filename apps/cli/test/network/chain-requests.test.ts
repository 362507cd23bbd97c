import { interactionLedgerAbi } from "@quorate/contracts";
import { escrow } from "@quorate/contracts/testing";
import { committerRoutes, noAction } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { getRequestMade, getTotalRequests, timeAfter } from "@quorate/sdk/internal";
import {
  createTestClient,
  encodeDeployData,
  encodeFunctionData,
  getAddress,
  http,
  parseEther,
  walletActions,
  zeroHash,
} from "viem";
import { expect, onTestFinished, test, vi } from "vitest";
import { commandsOn, launch } from "../support/binary.ts";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

const network = useNetwork();
const { json, failure } = commandsOn(network.home);
const tip = parseEther("0.01");

const testClient = () =>
  createTestClient({ mode: "anvil", transport: http(network.rpcUrl) }).extend(walletActions);
const now = async () => timeAfter(await sdk.getPin(network.connection));
const tips = () =>
  Promise.all(network.executors.map(({ account }) => sdk.getTips(network.connection, account.address)));
const total = (amounts) => amounts.reduce((a, b) => a + b);
const held = () => network.balanceOf(network.connection.deployment.contracts.InteractionLedger);

async function make({ agentId }, fields = {}, asker = network.owner) {
  const request = { agentId, text: "Hello", deadline: (await now()) + 600, tip, ...fields };
  const receipt = await network.send(sdk.requestTransaction(network.connection, request), asker);
  return sdk.requestIdIn(network.connection, receipt);
}

async function ended(id, asker = network.owner) {
  const request = await sdk.awaitChainRequest(network.connection, id, {
    signal: AbortSignal.timeout(60_000),
  });
  return sdk.explainChainRequest(network.connection, network.clientOf(asker), request);
}

async function expectReclaimedOnce(id, asker = network.owner) {
  const before = await held();
  await network.send(sdk.reclaimTransaction(network.connection, id), asker);
  expect(before - (await held())).toBe(tip);
  await expect(network.send(sdk.reclaimTransaction(network.connection, id), asker)).rejects.toThrow(
    /reclaimed already/,
  );
}

test("an answer credits its tip once, to the chosen executor, who withdraws it", async () => {
  const agent = await network.createAgent({ genesis: ["The shop opens at nine."] });
  const id = await make(agent, { text: "When does the shop open?" });
  expect(await ended(id)).toMatchObject({
    outcome: "answered",
    seq: 1,
    response: expect.stringContaining("nine"),
  });

  const again = await sdk.sendRequest(
    network.connection,
    network.nodes,
    await getRequestMade(network.connection, id),
  );
  expect([again.seq, await network.lengthOf(agent)]).toEqual([1, 1]);
  const { executor } = again.record.header;
  expect(await tips()).toEqual(
    network.executors.map(({ account }) => (account.address === executor ? tip : 0n)),
  );
  expect(await failure("request", "reclaim", String(id))).toMatchObject({
    message: expect.stringMatching(/executor has earned it/),
  });

  const to = newAccount().address;
  expect(await json("tips", "withdraw", executor, "--to", to)).toMatchObject({ amount: String(tip) });
  expect([await network.balanceOf(to), total(await tips()), await held()]).toEqual([tip, 0n, 0n]);
});

test("a proposal is approved and paid, or rejected, and a used key is refused", async () => {
  const agent = await network.createAgent();
  const payee = newAccount().address;
  const before = total(await tips());
  const ids = [];
  for (const [key, ether] of [
    ["small", "0.5"],
    ["large", "6"],
    ["small", "0.5"],
  ]) {
    ids.push(await make(agent, { key, action: payment(payee, ether) }));
  }
  const [first, large, second] = await Promise.all(ids.map((id) => ended(id)));
  expect(large.outcome).toBe("rejected");
  expect([first.outcome, second.outcome].sort()).toEqual(["approved", "refused"]);
  expect(first.reason ?? second.reason).toMatch(/already has a decision/);
  expect(await network.balanceOf(payee)).toBe(parseEther("0.5"));
  expect(total(await tips()) - before).toBe(2n * tip);
});

test("a stranger is refused in a commit with no interaction, and reclaims at once", async () => {
  const agent = await network.createAgent();
  const { alice } = network.accounts;
  const id = await make(agent, {}, alice);
  expect(await ended(id, alice)).toMatchObject({
    outcome: "refused",
    seq: 0,
    reason: expect.stringMatching(/not among the askers/),
  });
  expect(await network.lengthOf(agent)).toBe(0);
  expect(await json("request", "reclaim", String(id))).toMatchObject({ outcome: "refused", reclaimed: true });
  expect((await network.ask(agent, "Hello")).seq).toBe(1);
});

test("malformed content is refused, and holds up no other request", async () => {
  const agent = await network.createAgent();
  const faults = [
    [{ key: "k".repeat(201) }, /proposal.key is too long or malformed/],
    [{ key: "burn", action: { ...noAction, value: 1n } }, /proposal.action is too long or malformed/],
    [{ deadline: 2 ** 40 - 1 }, /deadline is too far away/],
  ];
  const ids = [];
  for (const [fields] of faults) ids.push(await make(agent, fields));

  const args = [
    {
      agentId: BigInt(agent.agentId),
      session: zeroHash,
      text: "@@@@",
      key: "",
      action: noAction,
      toleranceBps: 0,
      deadline: (await now()) + 600,
    },
  ];
  const data = encodeFunctionData({ abi: interactionLedgerAbi, functionName: "request", args });
  const to = network.connection.deployment.contracts.InteractionLedger;
  const notUtf8 = await network.send({
    to,
    data: data.replace("40404040", "ff00eda0"),
    value: 0n,
    description: "ask",
  });
  expect((await ended(sdk.requestIdIn(network.connection, notUtf8))).outcome).toBe("answered");

  for (const [index, id] of ids.entries()) {
    expect(await ended(id)).toMatchObject({
      outcome: "refused",
      reason: expect.stringMatching(faults[index][1]),
    });
  }
  await expectReclaimedOnce(ids[0]);
});

test("a request that no executor can run is refused", async () => {
  const agent = await network.createAgent({ lobe: "builtin:missing" });
  expect(await ended(await make(agent))).toMatchObject({
    outcome: "refused",
    reason: expect.stringMatching(/Too few/),
  });
});

test("requests made while the committers were down are settled, though the RPC's logs leave one out", async () => {
  const agent = await network.createAgent();
  await network.halt(...network.committers);
  const ids = [await make(agent), await make(agent, {}, network.accounts.alice), await make(agent)];

  const { client } = network.nodesConnection;
  const request = client.request;
  let lost = 0;
  const lagging = vi.spyOn(client, "request").mockImplementation(async (call, options) => {
    const result = await request(call, options);
    if (call.method !== "eth_getLogs" || lost >= 10) return result;
    const kept = result.filter(({ topics }) => topics.length < 4 || Number(topics[2]) !== ids[2]);
    lost += result.length - kept.length;
    return kept;
  });
  onTestFinished(() => lagging.mockRestore());
  await network.start(...network.committers);
  const outcomes = await Promise.all(
    ids.map(async (id) => (await sdk.awaitChainRequest(network.connection, id)).outcome),
  );
  expect(outcomes).toEqual(["answered", "refused", "answered"]);
  expect(lost).toBeGreaterThan(0);
});

test("an escrow that is a listed proposer releases on the verdict, and not on another's under its key", async () => {
  const { connection, owner, accounts, lobes } = network;
  const draft = await network.createAgent();
  const deployment = encodeDeployData({
    ...escrow,
    args: [connection.deployment.contracts.Decisions, BigInt(draft.agentId)],
  });
  const hash = await testClient().sendTransaction({ account: owner, data: deployment, chain: null });
  const address = getAddress((await connection.client.waitForTransactionReceipt({ hash })).contractAddress);
  const agent = await network.redefine(draft, { proposers: [address, owner.address] });
  lobes.push(always(true), always(true), always(true));
  const call = (as, functionName, args, value = 0n) =>
    network.send(
      {
        to: address,
        data: encodeFunctionData({ abi: escrow.abi, functionName, args }),
        value,
        description: functionName,
      },
      as,
    );
  const claim = async () =>
    ended(sdk.requestIdIn(connection, await call(accounts.alice, "claim", [1n, "Done"], tip)));

  await call(owner, "open", [accounts.alice.address, "A logo", (await now()) + 86_400], parseEther("1"));
  const key = `request-${(await getTotalRequests(connection)) + 1}`;
  expect((await network.propose(agent, key, noAction)).status).toBe("approved");
  const refused = await claim();
  expect(refused.outcome).toBe("refused");
  await expect(call(owner, "release", [1n])).rejects.toMatchObject({ code: "reverted" });
  await call(owner, "reclaimTip", [BigInt(refused.id)]);

  expect((await claim()).outcome).toBe("approved");
  const before = await network.balanceOf(accounts.alice.address);
  await call(owner, "release", [1n]);
  expect((await network.balanceOf(accounts.alice.address)) - before).toBe(parseEther("1"));
});

test("quorate events follows as JSON lines, and resumes from the last line's cursor", async () => {
  const agent = await network.createAgent();
  const following = launch(network.home, ["events", agent.label, "--follow"]);
  onTestFinished(() => following.stop());
  await following.prints("stdout", /"PolicySet"/);
  await make(agent, { text: "\u001b[2J\u202e" });
  await following.prints("stdout", /"Settled".*\n/);
  const { code, stdout } = await following.stop("SIGINT");
  const lines = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(stdout).not.toContain("\u202e");
  expect(lines.filter(({ contract }) => contract === "InteractionLedger")).toMatchObject([
    { name: "Requested", args: { ask: { text: "\u001b[2J\u202e" }, tip: String(tip) } },
    { name: "Interaction", args: { seq: "1" } },
    { name: "Settled", args: { outcome: "answered" } },
  ]);

  await network.ask(agent, "Hello");
  const { items } = await json("events", agent.label, "--cursor", lines.at(-1).cursor);
  expect(items).toMatchObject([{ name: "Interaction", args: { seq: "2" } }]);
});

// It moves the chain's clock, so it comes last.
test("unsettled requests expire and are reclaimed, and no refusal's certificate outlives its request", async () => {
  const agent = await network.createAgent();
  const { alice } = network.accounts;
  await network.halt(network.relayer, ...network.executors);
  const deadline = (await now()) + 100;
  const [unanswered, unrelayed] = [await make(agent, { deadline }), await make(agent, { deadline }, alice)];

  const relayer = network.clientOf(network.relayer.account);
  await eventually(async () => {
    const work = await relayer.call(network.members[0], committerRoutes.pullRelayWork, {
      known: [],
      waitMs: 0,
    });
    const commits = work.certificates.map(({ certificate }) => certificate.commit);
    expect(commits.find(({ agentId }) => agentId === agent.agentId)).toMatchObject({
      validUntil: deadline,
      entries: [],
      settlements: [{ requestId: BigInt(unrelayed) }],
    });
  });
  await expect(network.send(sdk.reclaimTransaction(network.connection, unanswered))).rejects.toThrow(
    /neither refused nor expired/,
  );

  await testClient().setNextBlockTimestamp({ timestamp: BigInt(deadline + 1) });
  await testClient().mine({ blocks: 1 });
  await network.start(network.relayer, ...network.executors);
  expect((await ended(unanswered)).outcome).toBe("expired");
  await expectReclaimedOnce(unanswered);
  await expectReclaimedOnce(unrelayed, alice);
  expect((await network.ask(agent, "Hello")).seq).toBe(1);
});
