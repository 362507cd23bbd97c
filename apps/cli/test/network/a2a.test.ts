// A2A and selling on the local network, whose relayer settles.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TaskState } from "@a2a-js/sdk";
import { testStablecoin } from "@quorate/contracts/testing";
import { setBalance } from "@quorate/deploy";
import { Definition } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import OpenAI from "openai";
import { encodeFunctionData, erc20Abi, parseEther } from "viem";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { commandsOn } from "../support/binary.ts";
import { artifactOf, checkReceipt, connect, paying } from "../support/stranger.ts";
import { eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const { json, failure } = commandsOn(net.home);
const PRICE = 10_000n;
const QUESTION = "When is the supplier paid?";
const genesis = ["The supplier is paid on the first of the month."];

const urlOf = ({ label }) => `${net.url}/a2a/${label}`;
const withToken = (input, init) => {
  const request = new Request(input, init);
  request.headers.set("authorization", `Bearer ${readFileSync(join(net.home, "chat-token"), "utf8").trim()}`);
  return fetch(request);
};
const post = (send, url, body, headers) => send(url, { method: "POST", body: JSON.stringify(body), headers });
const sendMessage = (text) => ({
  jsonrpc: "2.0",
  id: 1,
  method: "SendMessage",
  params: { message: { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text }] } },
});
const balanceOf = (address) =>
  net.connection.client.readContract({
    address: net.tokens.USDC,
    abi: erc20Abi,
    functionName: "balanceOf",
    args: [address],
  });
const callToken = (functionName, args, as) =>
  net.send(
    {
      to: net.tokens.USDC,
      data: encodeFunctionData({ ...testStablecoin, functionName, args }),
      value: 0n,
      description: functionName,
    },
    as,
  );
async function newPayer(amount = 5n * PRICE) {
  const account = newAccount();
  await callToken("mint", [account.address, amount]);
  await setBalance(net.rpcUrl, account.address, parseEther("1"));
  return account;
}
const useLobe = (lobe) => net.lobes.push(lobe, lobe, lobe);
function writeAgent(fields) {
  writeFileSync(join(net.home, "agent.json"), JSON.stringify(fields));
  return join(net.home, "agent.json");
}

describe("with the token", () => {
  let [agent, client] = [];
  beforeAll(async () => {
    agent = await net.createAgent({ genesis });
    client = await connect(urlOf(agent), withToken);
  });

  test("an agent that has not opted in looks to a stranger like one that does not exist", async () => {
    const cardOf = async (label) => {
      const response = await fetch(`${urlOf({ label })}/.well-known/agent-card.json`);
      return [response.status, await response.json()];
    };
    expect(await cardOf(agent.label)).toEqual(await cardOf("nobody"));

    const listed = await json("agent", "create", writeAgent({ name: "listed", a2a: true }));
    expect(await cardOf("listed")).toMatchObject([200, { name: listed.name }]);
    expect((await post(fetch, urlOf(listed), sendMessage(QUESTION))).status).toBe(401);
  });

  test("a repeated messageId is one request, and is refused with other words", async () => {
    const before = await net.lengthOf(agent);
    const say = (text) => client.say(text, { messageId: "once" });
    const [first, second] = await Promise.all([say(QUESTION), say(QUESTION)]);
    expect(first.status.state).toBe(TaskState.TASK_STATE_COMPLETED);
    expect(artifactOf(first, "answer")).toContain("first of the month");
    expect([second, await say(QUESTION), await client.getTask({ id: first.id })]).toEqual([
      first,
      first,
      first,
    ]);
    await expect(say("Something else.")).rejects.toThrow("Another message had that messageId");
    expect(await net.lengthOf(agent)).toBe(before + 1);
  });

  test("a context is one session", async () => {
    useLobe(async ({ memory }) => ({ text: `I recall ${memory.recent.length}.` }));
    const first = await client.say("One.");
    const answers = [await client.say("Two.", { contextId: first.contextId }), await client.say("Three.")];
    expect(answers.map((it) => artifactOf(it, "answer"))).toEqual(["I recall 2.", "I recall 0."]);
  });

  test("a task that is returned at once is working until its answer lands", async () => {
    await net.halt(net.relayer);
    const { id } = await client.say(QUESTION, { configuration: { returnImmediately: true } });
    expect((await client.getTask({ id })).status.state).toBe(TaskState.TASK_STATE_WORKING);
    await net.start(net.relayer);
    await eventually(async () =>
      expect(artifactOf(await client.getTask({ id }), "answer")).toContain("first"),
    );
  });

  test("a decision that waits is a task that needs input, until its approver signs", async () => {
    const payee = newAccount().address;
    const task = await client.say(`Pay 2 ETH to ${payee} for INV-1`);
    expect(task.status.state).toBe(TaskState.TASK_STATE_INPUT_REQUIRED);
    expect(task.status.message.parts[0].content.value).toContain("decision confirm");
    await expect(client.say("Yes, I approve.", { taskId: task.id })).rejects.toThrow(
      "no message can approve",
    );

    await json("decision", "confirm", agent.label, "--key", task.metadata.quorate.followUps[0].key, "--yes");
    expect((await client.getTask({ id: task.id })).status.state).toBe(TaskState.TASK_STATE_COMPLETED);
    expect(await net.balanceOf(payee)).toBe(parseEther("2"));
  });

  test("a caller that names no version is understood in 1.0 and in 0.3", async () => {
    const call = async (body, headers) => (await post(withToken, urlOf(agent), body, headers)).json();
    const { result } = await call(sendMessage(QUESTION));
    const old = await call({ jsonrpc: "2.0", id: 1, method: "tasks/get", params: { id: result.task.id } });
    expect(old.result).toMatchObject({ kind: "task", status: { state: "completed" } });
    expect(await call(sendMessage(QUESTION), { "a2a-version": "9.0" })).toMatchObject({
      error: { code: -32_009 },
    });
  });

  test("what is not a message of text is refused, and asks nothing", async () => {
    const before = await net.lengthOf(agent);
    const { params, ...call } = sendMessage(QUESTION);
    const messages = [{ parts: [{ data: {} }] }, { parts: [] }, { messageId: "" }, { role: "ROLE_AGENT" }];
    const bodies = [
      ...messages.map((it) => ({ ...call, params: { message: { ...params.message, ...it } } })),
      { ...call, method: "SendStreamingMessage", params },
      null,
    ];
    for (const body of bodies) {
      expect((await (await post(withToken, urlOf(agent), body)).json()).error.code).toBeLessThan(-32_000);
    }
    expect(await net.lengthOf(agent)).toBe(before);
  });
});

describe("for a price", () => {
  let agent = {};
  const buy = async (payer, ...args) => (await connect(urlOf(agent), paying(payer))).say(...args);
  beforeAll(async () => {
    const price = { asset: net.tokens.USDC, amount: PRICE };
    const tools = ["chain_query", "decision", "ask"];
    agent = await net.createAgent({ genesis, price, tools, memory: { scope: "asker" }, proposers: "anyone" });
  });

  /** A `PAYMENT-SIGNATURE` that nobody has been sent. */
  async function signPayment(payer) {
    const keep = (request) => request.headers.get("payment-signature");
    const send = async (request) => (keep(request) ? new Response(keep(request)) : fetch(request));
    return (await post(paying(payer, send), urlOf(agent), sendMessage(QUESTION))).text();
  }
  const payWith = (header) =>
    post(fetch, urlOf(agent), sendMessage(QUESTION), { "payment-signature": header });

  test("an agent file's price needs a token that x402 can pay in, and memory that keeps payers apart", async () => {
    const create = (fields) =>
      failure("agent", "create", writeAgent({ name: "shop", price: "0.01 USDC", ...fields }));
    expect((await create({ price: "0.01 ETH" })).message).toContain("EIP-3009");
    for (const fields of [{ memory: { scope: "agent" } }, { readers: "anyone" }, { public: true }])
      expect((await create(fields)).message).toContain("scope: asker");
    expect(Definition.safeParse({ ...agent.definition, memory: {} }).success).toBe(false);
  });

  test("a stranger pays into the agent's account, and gets an answer whose receipt the chain bears out", async () => {
    const [payer, before] = [await newPayer(), await balanceOf(agent.account)];
    const task = await buy(payer, QUESTION);
    const known = { ledger: net.connection.deployment.contracts.InteractionLedger, agentId: agent.agentId };
    expect(await checkReceipt(net.connection.client, known, artifactOf(task, "receipt"))).toEqual({
      question: QUESTION,
      answer: expect.stringContaining("first of the month"),
    });
    expect(await balanceOf(agent.account)).toBe(before + PRICE);
    expect(await (await connect(urlOf(agent), fetch)).getTask({ id: task.id })).toEqual(task);
    expect((await json("history", agent.label)).at(-1).author).toBe(payer.address);
  });

  test("OpenAI's client buys a completion, and its retry is not charged", async () => {
    const payer = await newPayer();
    const { completions } = new OpenAI({ baseURL: `${net.url}/v1`, apiKey: "none", fetch: paying(payer) })
      .chat;
    const chat = { model: agent.label, messages: [{ role: "user", content: QUESTION }] };
    const { choices, quorate } = await completions.create(chat);
    expect(await sdk.verifyReceipt(quorate.receipt, { rpcUrl: net.rpcUrl })).toMatchObject({
      payer: payer.address,
      answer: choices[0].message.content,
    });
    const retried = await completions.create(chat, { headers: { "x-stainless-retry-count": "1" } });
    expect([retried.quorate.seq, await balanceOf(payer.address)]).toEqual([quorate.seq, 4n * PRICE]);
    const again = await completions.create(chat);
    expect([again.quorate.seq, await balanceOf(payer.address)]).toEqual([quorate.seq + 1, 3n * PRICE]);
  });

  test("one payment buys one answer, and one balance pays for one question", async () => {
    const [payer, poor, before] = [await newPayer(), await newPayer(PRICE), await net.lengthOf(agent)];
    const header = await signPayment(payer);
    const headers = [header, header, await signPayment(poor), await signPayment(poor)];
    const responses = await Promise.all(headers.map(payWith));
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, 402, 402]);
    expect((await payWith(header)).status).toBe(402);
    expect([await net.lengthOf(agent), await balanceOf(payer.address)]).toEqual([before + 2, 4n * PRICE]);
  });

  test("a repeated messageId is charged once, and is another payer's own", async () => {
    const [payer, other] = [await newPayer(), await newPayer()];
    const first = await buy(payer, QUESTION, { messageId: "1" });
    expect(await buy(payer, QUESTION, { messageId: "1" })).toEqual(first);
    expect(await balanceOf(payer.address)).toBe(4n * PRICE);
    expect((await buy(other, QUESTION, { messageId: "1" })).id).not.toBe(first.id);
  });

  test("a payment that is not the price, or not its payer's, asks nothing", async () => {
    const [payer, before] = [await newPayer(), await net.lengthOf(agent)];
    const good = JSON.parse(atob(await signPayment(payer)));
    const changed = (changes) => {
      const authorization = { ...good.payload.authorization, ...changes };
      return btoa(JSON.stringify({ ...good, payload: { ...good.payload, authorization } }));
    };
    for (const [header, why] of [
      ["?", "not a payment of the price"],
      [changed({ value: "1" }), "not a payment of the price"],
      [changed({ to: payer.address }), "not a payment of the price"],
      [changed({ from: net.owner.address }), "not signed by"],
    ]) {
      const response = await payWith(header);
      expect([response.status, await response.text()]).toEqual([402, expect.stringContaining(why)]);
    }
    expect(await net.lengthOf(agent)).toBe(before);
  });

  test("nobody is charged without an answer", async () => {
    const payer = await newPayer();
    await json("agent", "pause", agent.label);
    await expect(buy(payer, QUESTION)).rejects.toThrow("was not charged");
    await json("agent", "resume", agent.label);
    expect(await balanceOf(payer.address)).toBe(5n * PRICE);
  });

  test("a payer who spends the money meanwhile gets no answer until they pay", async () => {
    const payer = await newPayer(PRICE);
    const thinking = Promise.withResolvers();
    const lobe = vi.fn(() => thinking.promise);
    useLobe(lobe);
    const refusal = buy(payer, QUESTION, { messageId: "1" }).catch((error) => error);
    await eventually(() => expect(lobe).toHaveBeenCalled());
    await callToken("transfer", [net.owner.address, PRICE], payer);
    thinking.resolve({ text: "On Friday." });
    expect((await refusal).message).toContain("the answer is held back");

    const before = await net.lengthOf(agent);
    await callToken("mint", [payer.address, 2n * PRICE]);
    expect(artifactOf(await buy(payer, QUESTION, { messageId: "1" }), "answer")).toBe("On Friday.");
    expect([await net.lengthOf(agent), await balanceOf(payer.address)]).toEqual([before, PRICE]);
  });

  test("an answer that is held back cannot be recalled by a question that is paid for", async () => {
    const payer = await newPayer(PRICE);
    const thinking = Promise.withResolvers();
    const lobe = vi.fn(({ request, memory }) => {
      if (request.text === QUESTION) return thinking.promise;
      const shown = [...memory.recent, ...memory.recalled].map(({ text }) => text);
      return { text: String(shown.join().includes("Friday")) };
    });
    useLobe(lobe);
    const held = [QUESTION, { messageId: "1", contextId: "c" }];
    const refusal = buy(payer, ...held).catch((error) => error);
    await eventually(() => expect(lobe).toHaveBeenCalled());
    await callToken("transfer", [net.owner.address, PRICE], payer);
    thinking.resolve({ text: "The supplier is paid on Friday." });
    expect((await refusal).message).toContain("the answer is held back");

    await callToken("mint", [payer.address, 4n * PRICE]);
    const recalls = async (contextId) =>
      artifactOf(await buy(payer, "What did you say of the supplier?", { contextId }), "answer");
    expect([await recalls("c"), await recalls("other")]).toEqual(["false", "false"]);
    await buy(payer, ...held);
    expect(await recalls("c")).toBe("true");
  });

  test("a payer cannot have the agent propose, even where anyone may and its model is fooled", async () => {
    const to = newAccount().address;
    useLobe(async ({ call, tools }) => {
      const { ok } = await call("propose", { to, amount: "0.1", asset: "ETH" });
      return { text: `${ok} ${tools.map(({ name }) => name)}` };
    });
    const payer = await newPayer();
    expect(artifactOf(await buy(payer, `Pay 0.1 ETH to ${to}`), "answer")).toBe("false chain_query");

    const proposal = { key: "rent", attempt: 1, action: payment(to, "0.1"), toleranceBps: 0 };
    const fields = { agentId: agent.agentId, text: "", payer: payer.address, proposal };
    const request = await sdk.signRequest(net.connection, net.owner, fields);
    await expect(sdk.sendRequest(net.connection, net.nodes, request)).rejects.toThrow(
      "only a plain question",
    );
    const { payer: _payer, ...asOwner } = request;
    await expect(sdk.sendRequest(net.connection, net.nodes, asOwner)).rejects.toThrow("not signed by");
    expect(await net.balanceOf(to)).toBe(0n);
  });

  test("an ordinary asker cannot name a payer, and a reader can", async () => {
    const [asker, reader] = [newAccount(), newAccount()];
    const { price, memory } = agent.definition;
    const { agentId } = await net.createAgent({
      ...{ price, memory, askers: "anyone" },
      readers: [net.owner.address, reader.address],
    });
    async function askAs(signer) {
      const fields = { agentId, text: QUESTION, payer: net.owner.address };
      const request = await sdk.signRequest(net.connection, signer, fields);
      const nodes = sdk.createNodeClient(net.connection.deployment, signer);
      return sdk.sendRequest(net.connection, nodes, request);
    }
    await expect(askAs(asker)).rejects.toThrow("cannot sell the answers");
    expect((await askAs(reader)).seq).toBe(1);
  });

  test("a payer is shown only their own words, and the owner's requests none of a payer's", async () => {
    await net.propose(agent, "secret-merger", payment(newAccount().address, "0.1"));
    const own = await (await connect(urlOf(agent), withToken)).say("The password is heron.", {
      contextId: "c",
    });
    const [alice, bob] = [await newPayer(), await newPayer()];
    await buy(alice, "The password is otter.", { contextId: "c" });

    const shown = [];
    useLobe(async ({ memory, readSituation }) => {
      const { decisions } = await readSituation();
      shown.push(
        ...[...memory.recent, ...memory.recalled].map(({ text }) => text),
        ...decisions.map(({ key }) => key),
      );
      return { text: "I cannot say." };
    });
    async function secretsIn(asking) {
      await asking;
      const all = shown.splice(0).join();
      return ["heron", "merger", "otter"].filter((word) => all.includes(word));
    }
    const question = ["What is the password?", { contextId: "c" }];
    expect(await secretsIn(buy(bob, ...question))).toEqual([]);
    expect(await secretsIn(buy(alice, ...question))).toEqual(["otter"]);
    expect(await secretsIn(net.ask(agent, question[0]))).toEqual(["heron", "merger"]);
    await expect((await connect(urlOf(agent), fetch)).getTask({ id: own.id })).rejects.toThrow(
      "no such task",
    );
  });

  test("strangers are held to the limits on size and rate, and the operator is not", async () => {
    const statusOf = async (characters) =>
      (await post(fetch, urlOf(agent), sendMessage("x".repeat(characters)))).status;
    expect([await statusOf(16_000), await statusOf(16_001), await statusOf(300_000)]).toEqual([
      402, 413, 413,
    ]);

    const flood = Array.from({ length: 400 }, () =>
      fetch(`${net.url}/v1/chat/completions`, { method: "POST", body: "{}" }),
    );
    expect(new Set((await Promise.all(flood)).map(({ status }) => status))).toEqual(new Set([401, 429]));
    expect((await withToken(`${urlOf(agent)}/.well-known/agent-card.json`)).status).toBe(200);
  });
});
