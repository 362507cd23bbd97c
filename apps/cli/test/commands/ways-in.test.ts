import { chmodSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { getHistoryHead, sendTransaction } from "@quorate/sdk";
import OpenAI from "openai";
import { parseEther } from "viem";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parseChat } from "../../src/chat/request.ts";
import { root } from "../support/binary.ts";
import { about, balanceOf, connection, given, home, newAddress } from "../support/shared.ts";

const treasury = (name) => `
name: ${name}
genesis: [The supplier is paid on the first of the month.]
rules: { limits: { ETH: 5 } }
policy: { budgets: [{ asset: ETH, perDecision: 1, perDay: 3 }], payees: anyone }`;

async function givenFunded(name) {
  const agent = await given(treasury(name));
  const funding = { to: agent.account, data: "0x", value: parseEther("10"), description: "fund the agent" };
  await sendTransaction(connection, home.signer(), funding);
  return agent;
}

describe("quorate mcp", () => {
  const agent = "by-mcp";
  const client = new Client({ name: "test", version: "1" });
  const patience = { timeout: 150_000 };
  const call = (name, input) => client.callTool({ name, arguments: input }, patience);
  const json = async (name, input) => (await call(name, input)).structuredContent;

  beforeAll(async () => {
    const args = [join(root, "bin/quorate.mjs"), "mcp", "--home", home.folder];
    const transport = new StdioClientTransport({ command: process.execPath, args });
    await Promise.all([givenFunded(agent), client.connect(transport, patience)]);
  });
  afterAll(() => client.close());

  test("offers no way to confirm, and says which tools only read", async () => {
    const { tools } = await client.listTools();
    expect(
      Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])),
    ).toEqual({
      ask: false,
      propose: false,
      pay: false,
      decision_status: true,
      history: true,
      list_agents: true,
    });
    expect((await json("list_agents", {})).agents).toContainEqual(
      expect.objectContaining({ name: `${agent}.${about.parentName}` }),
    );
  });

  test("asks, pays once, leaves a larger payment for a person, and pages the history", async () => {
    const answer = await json("ask", { agent, text: "When is the supplier paid?" });
    expect(answer).toMatchObject({ seq: 1, response: expect.stringContaining("first of the month") });

    const to = newAddress();
    const small = { agent, key: "small", send: "0.5 ETH", to };
    expect(await json("propose", small)).toMatchObject({ status: "executed", repeated: false });
    expect(await json("propose", small)).toMatchObject({ status: "executed", repeated: true });
    await call("propose", { agent, key: "large", send: "2 ETH", to });
    expect(await json("decision_status", { agent, key: "large" })).toMatchObject({
      status: "awaiting-human",
    });
    expect(await balanceOf(to)).toBe(parseEther("0.5"));

    const seqs = async (page) =>
      (await json("history", { agent, ...page })).interactions.map(({ seq }) => seq);
    expect([await seqs({ limit: 2 }), await seqs({ before: 2 }), await seqs({ before: 1 })]).toEqual([
      [2, 3],
      [1],
      [],
    ]);
  });

  test.each([
    ["ask", { agent: "nobody-here", text: "Hello?" }, /not_found/],
    ["propose", { agent, key: "comma", send: "1,5 ETH", to: newAddress() }, /invalid_input/],
    ["propose", { agent, key: "stray", text: "Pay.", amount: "1 ETH" }, /amount/],
  ])("%s gives an error for %j", async (name, input, text) => {
    expect(await call(name, input)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(text) }],
    });
  });
});

describe("Chat Completions", () => {
  const model = "by-chat";
  const tokenFile = join(home.folder, "chat-token");
  const clientOf = (apiKey = readFileSync(tokenFile, "utf8").trim()) =>
    new OpenAI({ baseURL: `${about.url}/v1`, apiKey });
  const user = (content) => ({ role: "user", content });
  const chat = (messages, fields, options) =>
    clientOf().chat.completions.create({ model, messages, ...fields }, options);
  let agentId = 0;
  beforeAll(async () => {
    ({ agentId } = await givenFunded(model));
  });

  test("lists agents as models", async () => {
    const id = `${model}.${about.parentName}`;
    expect((await clientOf().models.list()).data).toContainEqual(
      expect.objectContaining({ id, owned_by: about.owner }),
    );
    expect((await clientOf().models.retrieve(model)).id).toBe(id);
  });

  test("keeps a chat in one session, whole or streamed", async () => {
    const messages = [{ role: "system", content: "Be brief." }, user("The locker code is 4711.")];
    const first = await chat(messages);
    messages.push(first.choices[0].message, user([{ type: "text", text: "What is the locker code?" }]));

    const stream = clientOf().chat.completions.stream({
      model,
      messages,
      stream_options: { include_usage: true },
    });
    const { choices, quorate, usage } = await stream.finalChatCompletion();
    expect(choices).toMatchObject([
      { finish_reason: "stop", message: { content: expect.stringContaining("4711") } },
    ]);
    expect([quorate.session, quorate.seq, usage.total_tokens]).toEqual([
      first.quorate.session,
      first.quorate.seq + 1,
      0,
    ]);
  });

  test("makes one request of a call that is repeated while it runs, in the session that a header names", async () => {
    const { length } = await getHistoryHead(connection, agentId);
    const headers = { "X-Quorate-Session": "desk" };
    const answers = await Promise.all(
      [0, 1].map(() => chat([user("When is the supplier paid?")], {}, { headers })),
    );
    expect(answers.map(({ quorate }) => [quorate.seq, quorate.session])).toEqual(
      Array(2).fill([length + 1, "desk"]),
    );
  });

  test("sends only what is new, and gives another opening or user another session", () => {
    const parse = (messages, fields) => parseChat({ model, messages, ...fields }, undefined);
    const later = parse([user("a"), { role: "assistant", content: "b" }, user("c"), user("d")]);
    expect(later).toMatchObject({ text: "c\n\nd", session: parse([user("a")]).session });
    expect([parse([user("b")]).session, parse([user("a")], { user: "bob" }).session]).not.toContain(
      later.session,
    );
  });

  test.each([
    [404, { model: "nobody-here" }],
    [400, { n: 2 }],
    [400, { response_format: { type: "json_object" } }],
    [400, { messages: [user("Hello."), { role: "assistant", content: "Hello." }] }],
    [400, { messages: [user([{ type: "image_url", image_url: { url: "data:," } }])] }],
    [413, { messages: [user("a".repeat(5 * 2 ** 20))] }],
  ])("refuses with %i, and tells the client not to retry (%#)", async (status, fields) => {
    const error = await chat([user("Hello?")], fields).catch((error) => error);
    expect([error.status, error.headers.get("x-should-retry")]).toEqual([status, "false"]);
  });

  test("serves only the token, only while its file is private, and a new one once the file is deleted", async () => {
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    const old = clientOf();
    await expect(clientOf("wrong").models.list()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
    expect((await fetch(`${about.url}/v1/chat/completions`, { method: "POST", body: "{}" })).status).toBe(
      401,
    );

    onTestFinished(() => chmodSync(tokenFile, 0o600));
    chmodSync(tokenFile, 0o644);
    await expect(old.models.list()).rejects.toMatchObject({
      status: 500,
      message: expect.not.stringContaining(home.folder),
    });

    rmSync(tokenFile);
    await expect(old.models.list()).rejects.toBeInstanceOf(OpenAI.AuthenticationError);
    expect((await clientOf().models.list()).data).not.toEqual([]);
  });
});
