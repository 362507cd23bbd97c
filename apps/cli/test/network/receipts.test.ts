import { execFile } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startFreePlan } from "@quorate/deploy/testing";
import { hashPart, hashRecord, randomHash, requestIdOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import {
  concat,
  createTestClient,
  getAddress,
  http,
  pad,
  toEventSelector,
  toFunctionSelector,
  toHex,
} from "viem";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { commandsOn, root, scratch } from "../support/binary.ts";
import { followUp, givenSource, invoice, newMarker } from "./folders.ts";
import { newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const folder = scratch();
afterAll(folder.remove);
symlinkSync(join(root, "apps/cli/node_modules"), join(folder.path, "node_modules"));
const program = join(folder.path, "check.mjs");
writeFileSync(
  program,
  /^```js\n(.*?)^```/ms.exec(readFileSync(join(root, "docs/concepts/interfaces.md"), "utf8"))[1],
);

const owner = commandsOn(net.home);
const stranger = commandsOn(join(folder.path, "no-home"));
const secret = newMarker();
const QUESTION = 'What is "due" — on Friday? 🧾\n\u001b[2J';
let [agent, interaction, receipt, ledger, ens, chain] = [];

const newPath = () => join(folder.path, `${randomHash()}.json`);
function save(value) {
  const path = newPath();
  writeFileSync(path, JSON.stringify(value));
  return path;
}
const create = (of, nodes = net.nodes) => sdk.createReceipt(net.connection, nodes, of);
const verify = (it, options) => sdk.verifyReceipt(it, { rpcUrl: net.rpcUrl, ...options });
const withViem = (it, rpcUrl = net.rpcUrl) =>
  promisify(execFile)(process.execPath, [program, save(it), rpcUrl, ledger, agent.agentId]);
const failure = (code, words = "") => ({ code, message: expect.stringContaining(words) });
function changed(change) {
  const copy = structuredClone(receipt);
  change(copy);
  return copy;
}

beforeAll(async () => {
  ({ InteractionLedger: ledger, ensUniversalResolver: ens } = net.connection.deployment.contracts);
  chain = createTestClient({ mode: "anvil", transport: http(net.rpcUrl) });
  agent = await net.createAgent({ genesis: [`The vault is ${secret}.`] });
  net.lobes.push(...Array(3).fill(async () => ({ text: "The rent." })));
  await net.ask(agent, `Due on Friday: the rent for ${secret}.`);
  interaction = await net.ask(agent, QUESTION);
  net.lobes.length = 0;
  receipt = await create(interaction);
});

test("a stranger checks a receipt with no home, and so does the manual's program, on a free plan", async () => {
  const file = newPath();
  await owner.json("receipt", agent.label, "2", "--out", file);
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(receipt);
  await chain.mine({ blocks: 20 });
  const plan = await startFreePlan(net.rpcUrl, { stateBlocks: 2 });
  onTestFinished(plan.stop);

  const said = { question: QUESTION, answer: "The rent." };
  // A backend that lags counts one less.
  const confirmations = expect.toBeOneOf([20, 21]);
  expect(await stranger.json("receipt", "verify", file, "--rpc", plan.url)).toMatchObject({
    ...{ ...said, ledger, agentId: agent.agentId, name: agent.name, vouchedBy: "nobody" },
    ...{ asker: net.owner.address, askerSigned: true, txHash: interaction.txHash, confirmations },
  });
  expect(JSON.parse((await withViem(receipt, plan.url)).stdout)).toEqual(said);
  expect(existsSync(join(folder.path, "no-home"))).toBe(false);

  const print = async (...flags) =>
    (await stranger.run("receipt", "verify", file, "--rpc", plan.url, ...flags)).stdout;
  expect(await print()).toMatch(/on the registry's word alone.*│ \\u001b\[2J.*WARNING/s);
  expect(await print("--ens", ens, "--agent", agent.name)).toContain("which ENS bears out");
  expect(await print("--ledger", ledger)).not.toContain("WARNING");
});

test("it holds no remembered word, and no salt that would confirm a guess at one", async () => {
  expect(interaction.memory.recent).toEqual([1]);
  const [earlier] = await sdk.getHistory(net.connection, net.nodes, { agentId: agent.agentId, to: 1 });
  for (const kept of [secret, agent.definition.salt, ...earlier.record.parts.map(({ salt }) => salt)]) {
    expect(JSON.stringify(receipt)).not.toContain(kept);
  }
});

test("other words, another place and another chain all fail", async () => {
  const other = await net.createAgent();
  const rehashed = changed((it) => {
    it.answer.text = "Nothing.";
    it.header.parts[1].hash = hashPart(it.answer);
  });
  const forgeries = [
    changed((it) => Object.assign(it.answer, { text: "Nothing." })),
    changed((it) => Object.assign(it.question.request, { text: "What is not due?" })),
    rehashed,
  ];
  for (const it of forgeries) await expect(withViem(it)).rejects.toThrow("does not verify");
  forgeries.push(
    changed((it) => Object.assign(it.header.job, { agentId: other.agentId })),
    { ...receipt, seq: 1 },
    { ...receipt, blockNumber: receipt.blockNumber - 1 },
    { ...receipt, chainId: 1 },
  );
  for (const it of forgeries) await expect(verify(it)).rejects.toMatchObject({ code: "corrupt" });

  await expect(verify(receipt, { ledger, name: other.name })).rejects.toMatchObject(
    failure("corrupt", agent.name),
  );
  await expect(verify(receipt, { name: agent.name })).rejects.toMatchObject({ code: "not_found" });
  await expect(verify(remade({ chainId: 1 }))).rejects.toMatchObject({ code: "wrong_chain" });
  await expect(verify({ ...receipt, version: 2 })).rejects.toMatchObject({ code: "unsupported_version" });
  await expect(verify({ ...receipt, name: "bank.eth" })).rejects.toMatchObject({ code: "invalid_input" });
});

/** A forgery whose hashes all agree, for another chain or ledger. */
function remade(place) {
  return changed((it) => {
    Object.assign(it, place);
    const deployment = { chainId: it.chainId, contracts: { InteractionLedger: it.ledger } };
    it.header.job.requestId = requestIdOf(deployment, it.question.request);
    it.answer.text = "Nothing.";
    it.header.parts[1].hash = hashPart(it.answer);
  });
}

/** A forger's ledger: it emits the forgery's event when sent no data, and answers any call with `registry`. */
async function forgeLedger(address, registry) {
  const forged = remade({ ledger: address });
  const push = (value) => concat(["0x7f", pad(value)]);
  const event = toEventSelector("Interaction(uint256,uint64,address,bytes32)");
  const topics = [forged.header.executor, toHex(forged.seq), toHex(agent.agentId), event].map(push);
  const emit = concat([push(hashRecord(forged)), "0x5f52", ...topics, "0x60205fa400"]);
  const answer = concat(["0x5b", push(registry), "0x5f5260205ff3"]);
  await chain.setCode({
    address,
    bytecode: concat(["0x3660", toHex(emit.length / 2 + 3), "0x57", emit, answer]),
  });
  const { blockNumber } = await net.send({ to: address, data: "0x", value: 0n, description: "forge" });
  return { ...forged, blockNumber: Number(blockNumber) };
}

test("a look-alike ledger that names the true registry fails", async () => {
  const forged = await forgeLedger(newAccount().address, net.connection.deployment.contracts.AgentRegistry);
  await expect(verify(forged)).rejects.toMatchObject(failure("corrupt", "is not the ledger of registry"));
  await expect(withViem(forged)).rejects.toThrow("does not verify");
});

test("a copy of the registry under the same name is attributed to itself, and fails against ENS or the true ledger", async () => {
  const { AgentRegistry, AgentAccount } = net.connection.deployment.contracts;
  const [fake, registry, account] = [0, 1, 2].map(() => newAccount().address);
  const { client } = net.connection;
  const returning = (value) => concat(["0x73", value, "0x5f5260205ff3"]);
  // The account names itself as Decisions, unless it is asked for the ledger.
  const isLedger = concat(["0x5f3560e01c63", toFunctionSelector("ledger()"), "0x14602957"]);
  await chain.setCode({
    address: account,
    bytecode: concat([isLedger, returning(account), "0x5b", returning(fake)]),
  });
  const code = await client.getCode({ address: AgentRegistry });
  const [from, to] = [AgentAccount, account].map((it) => it.slice(2).toLowerCase());
  await chain.setCode({ address: registry, bytecode: code.replaceAll(from, to) });
  const read = await client.request({
    method: "debug_traceCall",
    params: [
      {
        to: AgentRegistry,
        data: concat([toFunctionSelector("getAgent(uint256)"), pad(toHex(agent.agentId))]),
      },
      "latest",
      { tracer: "prestateTracer" },
    ],
  });
  const slots = [...Array(24).keys()].map((it) => pad(toHex(it)));
  for (const slot of [...slots, ...Object.keys(read[AgentRegistry.toLowerCase()].storage)]) {
    const value = await client.getStorageAt({ address: AgentRegistry, slot });
    await chain.setStorageAt({ address: registry, index: slot, value });
  }
  const forged = await forgeLedger(fake, registry);

  expect(await verify(forged)).toMatchObject({
    name: agent.name,
    vouchedBy: "nobody",
    ledger: fake,
    registry,
    askerSigned: false,
  });
  await expect(verify(forged, { name: agent.name })).rejects.toMatchObject({ code: "not_found" });
  await expect(verify(forged, { ens })).rejects.toMatchObject(failure("corrupt", getAddress(AgentRegistry)));
  await expect(verify(forged, { ledger })).rejects.toMatchObject(failure("corrupt", fake));
});

test("an RPC that has pruned the block's logs does not call the receipt false", async () => {
  const plan = await startFreePlan(net.rpcUrl, { keptLogBlocks: 1, lagEvery: 0 });
  onTestFinished(plan.stop);
  await expect(verify(receipt, { rpcUrl: plan.url })).rejects.toMatchObject(failure("unavailable", "logs"));
});

test("a proposal's receipt has its verdict", async () => {
  const action = payment(newAccount().address, "0.1");
  await net.propose(agent, "invoice-1", action);
  const made = await create({ agentId: agent.agentId, seq: 3 });
  expect((await verify(made)).proposal).toMatchObject({ key: "invoice-1", action, approved: true });
  await withViem(made);
});

test("a source's text stays out, a directive's request has none, and a revocation ends receipts", async () => {
  const marker = newMarker();
  const { agent, id, revoke } = await givenSource(net, { "a.txt": invoice(`chairs ${marker}`).text });
  const answer = await net.ask(agent, `Please pay ${id}/a.txt.`);
  const file = newPath();
  expect((await owner.run("receipt", agent.label, "1", "--out", file)).stdout).toContain("rests on grant");
  expect(JSON.stringify(answer.record.parts[2])).toContain(marker);
  expect(readFileSync(file, "utf8")).not.toContain(marker);
  await expect(create(await followUp(net, answer))).rejects.toMatchObject(
    failure("refused", "that caused it"),
  );

  await revoke();
  for (const it of [answer, { agentId: agent.agentId, seq: 1 }]) {
    await expect(create(it)).rejects.toMatchObject(failure("refused", "revoked"));
  }
});

test("nor has what holds a conversation, a trigger or the names of bills", async () => {
  const edits = [
    ({ parts }) => Object.assign(parts[0].request, { turn: { key: "k", data: {}, members: [] } }),
    ({ parts }) => Object.assign(parts[0].request, { origin: { kind: "trigger" } }),
    ({ header }) => Object.assign(header, { bill: { version: 1, key: "k" } }),
    ({ header }) => Object.assign(header.job, { drafted: { lines: [], dropped: [] } }),
  ];
  for (const edit of edits) {
    const copy = structuredClone(interaction);
    edit(copy.record);
    await expect(create(copy)).rejects.toMatchObject(failure("refused", "would also show"));
  }
});

test("a stranger gets none, and bad input is named", async () => {
  const place = { agentId: agent.agentId, seq: 2 };
  await expect(create(place, net.clientOf(newAccount()))).rejects.toMatchObject({ code: "forbidden" });
  expect(await owner.failure("receipt", agent.label, "99")).toMatchObject({ code: "not_found" });
  const file = save({});
  for (const args of [
    [agent.label, "0"],
    [agent.label],
    [agent.label, "2", "--out", file],
    ["verify", file],
    ["verify", file, "--rpc", net.rpcUrl],
    ["verify", program, "--rpc", net.rpcUrl],
  ]) {
    expect(await owner.failure("receipt", ...args)).toMatchObject({ code: "invalid_input" });
  }
});

test("a receipt whose block a reorg undid fails", async () => {
  const id = await chain.snapshot();
  const undone = await create(await net.ask(agent, "Is this final?"));
  await verify(undone);
  await net.halt(...net.committers, net.relayer);
  await chain.revert({ id });
  await chain.mine({ blocks: 5 });
  await expect(verify(undone)).rejects.toMatchObject(failure("corrupt", "reorg"));
  await expect(withViem(undone)).rejects.toThrow("does not verify");
});
