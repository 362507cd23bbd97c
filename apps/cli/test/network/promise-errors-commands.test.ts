import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { startRpcProxy } from "@quorate/deploy/testing";
import { paths } from "@quorate/home/files";
import { openHome } from "@quorate/home/open";
import { orchestratorKey } from "@quorate/node/teams/options";
import { committerRoutes } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { numberToHex, parseEther } from "viem";
import { describe, expect, onTestFinished, test } from "vitest";
import { startLocalNetwork } from "../../src/index.ts";
import { commandsOn, launch, root, scratch } from "../support/binary.ts";
import { eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork({ graceMs: 250 });
const { run, json, failure } = commandsOn(net.home);
const rpc = (method, ...params) => net.connection.client.request({ method, params });
const order = (payee) => `Pay 1 ETH to ${payee} for INV-7`;

/** Has the home's commands reach the chain through a proxy until the test ends. */
async function useProxy() {
  const proxy = await startRpcProxy(net.rpcUrl);
  const file = paths.network(net.home);
  const before = readFileSync(file, "utf8");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(before), rpcUrl: proxy.url }));
  onTestFinished(() => {
    writeFileSync(file, before);
    return proxy.stop();
  });
  return proxy;
}

/** Fails the commands' reads once `agent` has an interaction. */
async function failAfterCommit(agent) {
  const proxy = await useProxy();
  const broken = { error: { code: -32000, message: "the backend fell over" } };
  // The logs that prove the interaction still come.
  proxy.inject(async ({ method }) =>
    method === "eth_call" && (await net.lengthOf(agent)) > 0 ? broken : undefined,
  );
  return proxy;
}

async function proposeAndLeave(agent, key, payee = newAccount().address) {
  const proposal = { key, attempt: 1, action: payment(payee, "1"), toleranceBps: 0 };
  return { payee, ...(await net.submit(agent, { proposal })) };
}

function startMcp() {
  const child = spawn(process.execPath, [join(root, "bin/quorate.mjs"), "mcp", "--home", net.home]);
  onTestFinished(() => Promise.all([once(child, "close"), child.stdin.end()]));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return JSON.parse((await lines.next()).value);
  };
}

const chat = (agent, content, { headers, signal } = {}) =>
  fetch(`${net.url}/v1/chat/completions`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${readFileSync(paths.chatToken(net.home), "utf8").trim()}`,
      ...headers,
    },
    body: JSON.stringify({ model: agent.name, messages: [{ role: "user", content }] }),
    signal,
  });

describe("when the RPC fails after the commit", () => {
  test("ask says that it was committed, and gives the key of the payment that follows", async () => {
    const agent = await net.createAgent();
    const payee = newAccount().address;
    await failAfterCommit(agent);
    const error = await failure("ask", agent.name, order(payee));
    expect(error).toMatchObject({ outcome: "happened", seq: 1, message: expect.not.stringMatching(/again/) });
    const { agentId } = agent;
    await eventually(async () =>
      expect((await sdk.findDecision(net.connection, { agentId, key: error.key }))?.status).toBe("executed"),
    );
  });

  test("a chat client that retries on 5xx gets the first call's answer", async () => {
    const agent = await net.createAgent();
    const payee = newAccount().address;
    const proxy = await failAfterCommit(agent);
    const failed = await chat(agent, order(payee));
    expect(failed.status).toBeGreaterThanOrEqual(500);
    expect((await failed.json()).error).toMatchObject({ outcome: "happened", key: expect.any(String) });

    proxy.inject();
    expect((await (await chat(agent, order(payee))).json()).quorate).toMatchObject({
      seq: 1,
      followUps: [{ status: "executed" }],
    });
    expect([await net.lengthOf(agent), await net.balanceOf(payee)]).toEqual([2, parseEther("1")]);
  });

  test("a request on chain is not said to have failed", async () => {
    const agent = await net.createAgent();
    await failAfterCommit(agent);
    const error = await failure("request", "ask", agent.name, "Hello.");
    expect(error).toMatchObject({
      outcome: expect.stringMatching(/happened|may-still/),
      message: expect.stringMatching(/quorate request show \d/),
    });
  });
});

test("a chat client that lost the reply gets it again, and one that asks anew is answered anew", async () => {
  const agent = await net.createAgent();
  const seqOf = async (options) => (await (await chat(agent, "Hello.", options)).json()).quorate.seq;
  await net.halt(net.relayer);
  const hangUp = new AbortController();
  net.lobes.push(async () => {
    hangUp.abort();
    return { text: "Hello." };
  });
  await expect(seqOf({ signal: hangUp.signal })).rejects.toThrow();
  await net.start(net.relayer);
  await eventually(async () => expect(await net.lengthOf(agent)).toBe(1));
  const retry = { headers: { "x-stainless-retry-count": "1" } };
  expect([await seqOf(), await seqOf(retry), await seqOf()]).toEqual([1, 1, 2]);
});

test("Ctrl-C says that the proposal may still happen, and it does", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  await net.halt(net.relayer);
  const proposing = launch(net.home, [
    "propose",
    agent.name,
    "--key",
    "k",
    "--send",
    "1 ETH",
    "--to",
    payee,
    "--json",
  ]);
  onTestFinished(() => proposing.stop());
  await eventually(async () =>
    expect(await sdk.findUndecided(net.connection, net.nodes, { ...agent, key: "k" })).not.toEqual([]),
  );
  const { code, stdout } = await proposing.stop("SIGINT");
  expect(code).not.toBe(0);
  expect(JSON.parse(stdout).error).toMatchObject({ code: "timeout", outcome: "may-still", key: "k" });
  await net.start(net.relayer);
  await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("1")));
});

test("Ctrl-C says that a withdrawal of funds with no receipt may still land", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  const proxy = await useProxy();
  proxy.inject(({ method }) => (method === "eth_getTransactionReceipt" ? { result: null } : undefined));
  const withdrawing = launch(net.home, ["agent", "withdraw", agent.name, "1 ETH", "--to", payee, "--json"]);
  onTestFinished(() => withdrawing.stop());
  await eventually(async () =>
    expect(proxy.calls.map(({ method }) => method)).toContain("eth_getTransactionReceipt"),
  );
  const { stdout } = await withdrawing.stop("SIGINT");
  expect(JSON.parse(stdout).error).toMatchObject({ code: "timeout", outcome: "may-still" });
});

test("a repeated proposal that is refused does not hide the first, which is then paid", async () => {
  const agent = await net.createAgent();
  await net.halt(...net.executors);
  const { payee, requestId, outcome } = await proposeAndLeave(agent, "k");
  await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
  const repeat = (key) => failure("propose", agent.name, "--key", key, "--send", "1 ETH", "--to", payee);
  expect(await repeat("other")).toMatchObject({ code: "agent_unavailable", outcome: "did-not" });
  expect(await repeat("k")).toMatchObject({
    outcome: "may-still",
    requestId,
    message: expect.not.stringContaining("will not be"),
  });

  await net.send(sdk.resumeTransaction(net.connection, agent.agentId));
  await net.start(...net.executors);
  await outcome();
  await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("1")));
  expect(await json("history", agent.name)).toMatchObject([{ requestId }]);
});

describe("a team's turn", () => {
  const createMember = async () =>
    net.createAgent({ orchestrators: [orchestratorKey(await openHome({ folder: net.home })).address] });
  const talkTo = ({ name }) => ["team", "run", name, "--say", `@${name} hello.`];

  test("that is refused is withdrawn, and is called a failure only if every member has said so", async () => {
    const agent = await createMember();
    await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
    const notice = async () => (await json(...talkTo(agent))).messages.at(-1).text;
    expect(await notice()).toMatch(/could not answer.*paused.*will not be/);
    await net.halt(net.committers[4]);
    expect(await notice()).toMatch(/no longer waits.*paused.*may still happen.*quorate history/);
  });

  test("may still happen after Ctrl-C, and does", async () => {
    const agent = await createMember();
    await net.halt(net.relayer);
    const asked = Promise.withResolvers();
    net.lobes.push(async () => {
      asked.resolve();
      return { text: "Hello." };
    });
    const talking = launch(net.home, [...talkTo(agent), "--json"]);
    onTestFinished(() => talking.stop());
    await asked.promise;
    expect(JSON.parse((await talking.stop("SIGINT")).stdout).error).toMatchObject({
      outcome: "may-still",
      message: expect.stringContaining(`quorate history ${agent.agentId}`),
    });
    await net.start(net.relayer);
    await eventually(async () => expect(await net.lengthOf(agent)).toBe(1));
  });
});

describe("a proposal with no verdict", () => {
  const show = (agent, key) => json("decision", "show", agent.name, "--key", key);
  const cancel = (agent, key, ...flags) => ["decision", "cancel", agent.name, "--key", key, ...flags];

  function drainRelayer() {
    const fund = (ether) =>
      rpc("anvil_setBalance", net.relayer.account.address, numberToHex(parseEther(ether)));
    onTestFinished(() => fund("1000"));
    return fund("0").then(() => () => fund("1000"));
  }

  test("is withdrawn by its proposer before it is signed, and its key stays free", async () => {
    const { alice } = net.accounts;
    const agent = await net.createAgent({ proposers: [alice.address] });
    const payee = newAccount().address;
    await net.halt(...net.executors);
    const propose = [
      "propose",
      agent.name,
      "--key",
      "INV-1",
      "--send",
      "1 ETH",
      "--to",
      payee,
      "--as",
      "alice",
    ];
    const waiting = failure(...propose);
    await eventually(async () =>
      expect(await show(agent, "inv-1")).toMatchObject({ status: "pending", wait: "executors" }),
    );

    expect((await failure(...cancel(agent, "inv-1", "--unsigned"))).code).toBe("invalid_input");
    expect(await json(...cancel(agent, "inv-1", "--as", "alice"))).toMatchObject({
      status: "cancelled",
      outcome: "did-not",
    });
    expect(await waiting).toMatchObject({
      code: "refused",
      outcome: "did-not",
      message: expect.stringContaining("withdrawn"),
    });
    await net.start(...net.executors);
    expect(await json(...propose)).toMatchObject({ status: "executed", seq: 1, repeated: false });
  });

  test("is not withdrawn by someone who may only read it", async () => {
    const agent = await net.createAgent({ readers: [net.accounts.alice.address] });
    await net.halt(...net.executors);
    await proposeAndLeave(agent, "k");
    expect(await failure(...cancel(agent, "k", "--as", "alice"))).toMatchObject({
      code: "forbidden",
      outcome: "may-still",
    });
    expect((await json(...cancel(agent, "k"))).outcome).toBe("did-not");
  });

  test("that waits for a relayer with no gas says so, and that it is too late to withdraw", async () => {
    const agent = await net.createAgent();
    const refuel = await drainRelayer();
    const { payee, outcome } = await proposeAndLeave(agent, "k");
    await eventually(async () =>
      expect(await show(agent, "k")).toMatchObject({ status: "pending", wait: "no-gas" }),
    );
    expect((await run("decision", "show", agent.name, "--key", "k")).stdout).toMatch(/relayer.*gas/);
    expect(await failure(...cancel(agent, "k"))).toMatchObject({
      code: "conflict",
      outcome: "may-still",
      message: expect.stringContaining("too late"),
    });

    await refuel();
    await outcome();
    expect(await net.balanceOf(payee)).toBe(parseEther("1"));
  });

  test("is not said to be absent while enough members to sign it are silent", async () => {
    const agent = await net.createAgent();
    const look = () => failure("decision", "show", agent.name, "--key", "k");
    expect(await look()).toEqual({ code: "not_found", message: expect.any(String) });
    await net.halt(...net.committers.slice(0, 3));
    expect(await look()).toMatchObject({ code: "not_found", outcome: "may-still" });
  });

  test("is not hidden by its key's cancelled attempt while members are silent", async () => {
    const agent = await net.createAgent();
    const action = payment(newAccount().address, "2");
    await net.propose(agent, "k", action);
    expect((await json(...cancel(agent, "k"))).status).toBe("cancelled");
    await net.halt(...net.executors);
    await net.submit(agent, { proposal: { key: "k", attempt: 2, action, toleranceBps: 0 } });
    expect(await show(agent, "k")).toMatchObject({ status: "pending", attempt: 2 });

    await net.halt(...net.committers);
    expect(await show(agent, "k")).toMatchObject({ status: "cancelled", attempt: 1, outcome: "may-still" });
    expect(await failure(...cancel(agent, "k"))).toMatchObject({ code: "unavailable", outcome: "may-still" });
  });

  test("that was withdrawn too late never happens if the agent is paused until its certificate lapses", async () => {
    const agent = await net.createAgent();
    const refuel = await drainRelayer();
    const { payee, outcome } = await proposeAndLeave(agent, "k");
    await eventually(async () => expect((await show(agent, "k")).wait).toBe("no-gas"));
    expect((await failure(...cancel(agent, "k"))).code).toBe("conflict");
    await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
    await refuel();
    await rpc("evm_increaseTime", 125);
    await net.send(sdk.resumeTransaction(net.connection, agent.agentId));

    expect(await json(...cancel(agent, "k"))).toMatchObject({ status: "cancelled", outcome: "did-not" });
    await expect(outcome()).rejects.toMatchObject({ outcome: "did-not" });
    expect([(await net.ask(agent, "Hello.")).seq, await net.balanceOf(payee)]).toEqual([1, 0n]);
  });

  test("that expires for want of gas blames the relayer, and not the executors", async () => {
    const agent = await net.createAgent();
    await drainRelayer();
    const { request, status } = await proposeAndLeave(agent, "k");
    await eventually(async () => expect((await status()).wait).toBe("no-gas"));
    const told = Promise.withResolvers();
    const sending = sdk.sendRequest(net.connection, net.nodes, request, {
      onWait: (cause) => cause.includes("gas") && told.resolve(),
    });
    await told.promise;
    await rpc("evm_increaseTime", 400);
    await rpc("evm_mine");
    await expect(sending).rejects.toMatchObject({
      code: "expired",
      outcome: "did-not",
      message: expect.stringContaining("too little to pay for gas"),
    });
  });
});

test("a confirmation whose replies are lost may still run, and does", async () => {
  const agent = await net.createAgent();
  const payee = newAccount().address;
  const held = await net.propose(agent, "k", payment(payee, "2"));
  const nodes = {
    ...net.nodes,
    async call(member, route, ...rest) {
      const answer = await net.nodes.call(member, route, ...rest);
      if (route !== committerRoutes.submitConfirmation) return answer;
      throw new sdk.QuorateError("unavailable", "It did not answer.");
    },
  };
  await expect(sdk.confirmDecision(net.connection, nodes, held)).rejects.toMatchObject({
    code: "timeout",
    outcome: "may-still",
    subject: { key: "k" },
  });
  await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("2")));
});

test("MCP answers a message of 12 MB and goes on, and its errors have an outcome", async () => {
  const agent = await net.createAgent({ askers: [] });
  const send = startMcp();
  const clientInfo = { name: "test", version: "1" };
  await send({
    jsonrpc: "2.0",
    id: 0,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
  });
  const ask = (text) => ({
    method: "tools/call",
    params: { name: "ask", arguments: { agent: agent.name, text } },
  });
  const long = ask('"id":9,'.repeat(1_500_000));
  const error = { data: { code: "too_large", outcome: "did-not" } };
  expect(await send({ jsonrpc: "2.0", id: "first", ...long })).toMatchObject({ id: "first", error });
  expect(await send({ ...long, jsonrpc: "2.0", id: 2 })).toMatchObject({ id: 2, error });
  const { result } = await send({ jsonrpc: "2.0", id: 3, ...ask("Hello.") });
  expect(result.structuredContent.error).toMatchObject({ code: "forbidden", outcome: "did-not" });
});

test("the local network goes on without a member whose store is damaged, and names the file", async () => {
  const { path: home, remove } = scratch();
  onTestFinished(remove);
  const said = [];
  const start = () => startLocalNetwork({ home, port: 0, progress: (message) => said.push(message) });
  const damage = (name) => writeFileSync(paths.store(home, name), "not a store ".repeat(1_000));
  await (await start()).stop();

  damage("committer-1");
  const network = await start();
  onTestFinished(() => network.stop());
  expect(said.at(-1)).toContain(`${paths.store(home, "committer-1")} is damaged`);
  const commands = commandsOn(home);
  writeFileSync(join(home, "agent.yaml"), "name: survivor");
  await commands.json("agent", "create", join(home, "agent.yaml"));
  expect((await commands.json("ask", "survivor", "Hello.")).seq).toBe(1);
  await network.stop();

  for (const name of ["committer-2", "committer-3"]) damage(name);
  await expect(start()).rejects.toMatchObject({
    code: "corrupt",
    message: expect.stringContaining("committer-3.sqlite"),
  });
});
