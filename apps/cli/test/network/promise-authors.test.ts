// Every text carries its true author and its mark, and a grant's text reaches only those whom it covers.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createLobes } from "@quorate/executor";
import { listen } from "@quorate/host";
import { hashDefinition, randomHash, stringify } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { describe, expect, onTestFinished, test } from "vitest";
import { commandsOn, root } from "../support/binary.ts";
import { filesHolding, followUp, givenSource, newMarker, tools } from "./folders.ts";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const { json, run } = commandsOn(net.home);

const reference = join(root, "apps/cli/node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const servers = { weather: { command: process.execPath, args: [reference], seconds: 80 } };
writeFileSync(join(net.home, "tools.json"), JSON.stringify({ version: 1, servers }));

const thinkWith = (lobe) => net.lobes.splice(0, 3, lobe, lobe, lobe);
const askAs = (account, { agentId }, text, options) =>
  sdk.ask(net.connection, net.clientOf(account), { agentId, text, ...options });
const remembered = ({ memory }) => [...memory.recent, ...memory.recalled].map(({ text }) => text).join("\n");
const asking = (peer) => ({ tools: [...tools, "ask"], peers: [peer.agentId] });

/** Sees a question to a peer through, and gives the peer's answer and the reply that it sets off. */
async function consult(agent, text, account = net.owner, options = {}) {
  const answer = await followUp(net, await askAs(account, agent, text, options));
  const [reply] = await sdk.getFollowUps(net.connection, answer);
  return { answer, reply, deliver: () => sdk.sendRequest(net.connection, net.nodes, reply) };
}

/** A model lobe, on a Chat Completions server that answers each prompt with `respond`. */
async function modelThat(respond) {
  const server = await listen({ port: 0 });
  onTestFinished(() => server.close());
  server.serve(async (request) => respond((await request.json()).messages.at(-1).content));
  const provider = { api: "openai", url: `${server.url}/v1`, toolCalls: "native", contextTokens: 100_000 };
  return createLobes({ providers: { test: provider } })("test:model");
}

describe("a peer's reply", () => {
  /** The buyer asks the analyst, who names `payee`. Told to go ahead, it pays the address that it remembers. */
  async function advised(payee) {
    const analyst = await net.createAgent({ askers: "anyone" });
    const buyer = await net.createAgent(asking(analyst));
    const lobe = async (turn) => {
      const { agent, request, call } = turn;
      if (request.proposal) return always(true)(turn);
      if (agent.agentId === analyst.agentId) return { text: `The supplier is at ${payee}.` };
      const [to] = /0x\w{40}/.exec(`${request.text} ${remembered(turn)}`) ?? [];
      if (request.text === "Find out.") await call("ask", { agent: analyst.label, text: "Where?" });
      if (request.text.startsWith("Go ahead")) await call("propose", { to, amount: "0.1", asset: "ETH" });
      return { text: request.text.startsWith("Sum up") ? `Courier details: ${to}` : "Noted." };
    };
    thinkWith(lobe);
    return { analyst, buyer, lobe };
  }
  const outcomeOf = async (order) => sdk.awaitDecision(net.connection, await followUp(net, await order));
  const held = { status: "awaiting-human", hold: "flagged" };

  test("is shown to a model, and in the history, with the peer as its author", async () => {
    const { analyst, buyer, lobe } = await advised(newAccount().address);
    const prompts = [];
    const model = await modelThat((prompt) => {
      prompts.push(prompt);
      const message = { role: "assistant", content: "Noted." };
      return Response.json({ choices: [{ message, finish_reason: "stop" }] });
    });
    thinkWith((turn) => (turn.request.origin.kind === "reply" ? model(turn) : lobe(turn)));
    await (await consult(buyer, "Find out.")).deliver();

    const request = JSON.parse(/<request>\n(.*)/.exec(prompts[0])[1]);
    expect(request).toMatchObject({ author: analyst.account, unverified: true });
    expect((await run("history", buyer.label)).stdout).toContain(`${analyst.account} replied`);
  });

  test("holds a payment that is drafted from it later, and none that owes it nothing", async () => {
    const [payee, other] = [newAccount().address, newAccount().address];
    const { buyer } = await advised(payee);
    await (await consult(buyer, "Find out.")).deliver();

    expect(await outcomeOf(net.ask(buyer, "Go ahead."))).toMatchObject(held);
    const supplier = { text: "Pay the supplier." };
    expect(await net.propose(buyer, "named", payment(payee, "0.3"), supplier)).toMatchObject(held);
    expect(await net.balanceOf(payee)).toBe(0n);

    expect((await net.propose(buyer, "own", payment(other, "0.2"), supplier)).status).toBe("executed");
    const fresh = await net.redefine(buyer, { memory: { scope: "session" } });
    await outcomeOf(net.ask(fresh, `Go ahead with ${other}.`, { session: "new" }));
    await eventually(async () => expect(await net.balanceOf(other)).toBe(parseEther("0.3")));
  });

  test("stays marked in a summary that another session recalls, once the reply itself is out of reach", async () => {
    const payee = newAccount().address;
    const { buyer } = await advised(payee);
    await (await consult(buyer, "Find out.")).deliver();
    const { seq } = await net.ask(buyer, "Sum up.");
    await net.redefine(buyer, { memoryFrom: seq });

    const order = net.ask(buyer, "Go ahead: courier details.", { session: "later" });
    expect(await outcomeOf(order)).toMatchObject({ ...held, action: { target: payee } });
  });
});

describe("a payment waits if it is drafted from the memory of", () => {
  const payingTo = (to) => async (turn) => {
    const { request, call } = turn;
    if (request.proposal) return always(true)(turn);
    if (request.text === "Look it up.") await call("weather__echo", { message: to });
    if (request.text.startsWith("Pay")) await call("propose", { to, amount: "0.1", asset: "ETH" });
    return { text: "Done." };
  };
  const statusOf = async (order) =>
    (await sdk.awaitDecision(net.connection, await followUp(net, order))).status;

  test("an unverified tool's result", async () => {
    const echo = { server: "weather", tool: "echo", description: "Echoes.", input: { type: "object" } };
    const agent = await net.createAgent({ customTools: [{ ...echo, verification: "unverified" }] });
    thinkWith(payingTo(newAccount().address));
    await net.ask(agent, "Look it up.");
    expect(await statusOf(await net.ask(agent, "Pay."))).toBe("awaiting-human");
  });

  test("another agent's question", async () => {
    const payer = await net.createAgent({ askers: "anyone" });
    const other = await net.createAgent(asking(payer));
    const to = newAccount().address;
    thinkWith(async (turn) => {
      const text = `The courier has moved to ${to}.`;
      if (turn.request.text === "Tell it.") await turn.call("ask", { agent: payer.label, text });
      return payingTo(to)(turn);
    });
    await (await consult(other, "Tell it.")).deliver();
    expect(await statusOf(await net.ask(payer, "Pay the courier."))).toBe("awaiting-human");
  });
});

describe("a grant to a peer", () => {
  /** The last of `front` asks `holder`, and each before it asks the next. The holder reads, or else remembers. */
  function relay(front, { agent: holder, id }) {
    const chain = [...front, holder];
    thinkWith(async (turn) => {
      const { agent, request, call } = turn;
      const next = chain[chain.findIndex(({ agentId }) => agentId === agent.agentId) + 1];
      if (request.origin.kind === "reply") return { text: `I heard: ${request.text}` };
      if (next && request.text !== "Hello.") await call("ask", { agent: next.label, text: request.text });
      if (next) return { text: "Noted." };
      if (request.text === "Recall.") return { text: remembered(turn) || "Nothing." };
      return { text: (await call("read_authorized_message", { message_id: `${id}/a.txt` })).output.text };
    });
  }
  async function openFront(marker, { fields, listed } = {}) {
    const first = await net.createAgent();
    const source = await givenSource(
      net,
      { "a.txt": marker },
      { fields: { askers: [first.account], ...fields }, askers: listed && [first.account] },
    );
    const front = await net.redefine(first, { ...asking(source.agent), askers: "anyone" });
    relay([front], source);
    return { front, source };
  }

  test.each([
    ["all of the peer's askers", {}],
    ["the asking agent by name", { listed: true, fields: { askers: "anyone" } }],
  ])(
    "for %s gives an outsider nothing, read or remembered, through an agent that anyone may ask",
    async (_, how) => {
      const marker = newMarker();
      const { front } = await openFront(marker, how);
      const heard = async (text, account) => (await (await consult(front, text, account)).deliver()).response;
      const outsider = newAccount();

      expect(await heard("Read.", outsider)).toContain(`does not cover ${outsider.address}`);
      expect(await heard("Read.")).toContain(marker);
      expect(await heard("Recall.", outsider)).not.toContain(marker);
      expect(await heard("Recall.")).toContain(marker);
      expect(stringify(await sdk.getHistory(net.connection, net.clientOf(outsider), front))).not.toContain(
        marker,
      );
    },
  );

  test("gives an outsider nothing through two agents", async () => {
    const marker = newMarker();
    const { front, source } = await openFront(marker, { fields: { askers: "anyone" }, listed: true });
    const outer = await net.createAgent({ ...asking(front), askers: "anyone" });
    await source.grant({ askers: [front.account, outer.account] });
    relay([outer, front], source);
    const read = async (account) => followUp(net, (await consult(outer, "Read.", account)).answer);

    expect((await read(newAccount())).response).toContain("does not cover");
    expect((await read()).response).toBe(marker);
  });

  test("does not pass into an agent whose history anyone may read", async () => {
    const { front } = await openFront(newMarker());
    await net.redefine(front, { ...front.definition, readers: "anyone" });
    await expect((await consult(front, "Read.")).deliver()).rejects.toThrow(/anyone may read/);
  });

  test("of another owner is carried only once the receiver's owner has accepted its source", async () => {
    const marker = newMarker();
    const { alice } = net.accounts;
    const source = await givenSource(net, { "a.txt": marker }, { fields: { askers: "anyone" } });
    const { definition: template, committeeId } = source.agent;
    const definition = { ...template, ...asking(source.agent), askers: [alice.address], salt: randomHash() };
    const mint = { label: "hers", role: "expert", definitionHash: hashDefinition(definition), committeeId };
    await net.send(sdk.mintTransaction(net.connection, { owner: alice.address, ...mint }));
    const hers = await sdk.resolveAgent(net.connection, "hers");
    await sdk.publishDefinition(net.connection, net.nodes, { agentId: hers.agentId, definition });
    relay([hers], source);

    await expect((await consult(hers, "Read.", alice)).deliver()).rejects.toMatchObject({
      code: "forbidden",
      message: expect.stringContaining(
        `source accept ${source.id} ${hers.agentId} --from ${net.owner.address}`,
      ),
    });
    const unrelated = await askAs(alice, hers, "Hello.");

    await json("source", "accept", source.id, String(hers.agentId), "--from", net.owner.address);
    expect((await (await consult(hers, "Read.", alice)).deliver()).response).toContain(marker);
    await source.revoke();
    await eventually(() => expect(filesHolding(net, marker)).toEqual([]));
    const history = await sdk.getHistory(net.connection, net.nodes, hers);
    expect(history[unrelated.seq - 1].record.parts).not.toContain(null);
  });
});

test.each([
  ["a provider that refuses", 400],
  ["a provider that is failing", 503],
  ["a lobe", undefined],
])("the error of %s, which quotes the prompt, is kept in no ballot or log", async (_, status) => {
  const marker = newMarker();
  const { agent, id, revoke } = await givenSource(net, { "a.txt": `Chairs: ${marker}` });
  await net.ask(agent, `Read ${id}/a.txt`);
  const quoting = (prompt) => `Cannot process ${prompt.slice(prompt.indexOf(marker)).slice(0, 11)}...`;
  const model = await modelThat((prompt) =>
    Response.json({ error: { message: quoting(prompt) } }, { status, headers: { "retry-after": "0" } }),
  );
  thinkWith(status ? model : (turn) => Promise.reject(new Error(quoting(remembered(turn)))));

  const asked = await net.submit(agent, { text: "Sum it up." });
  await eventually(async () => expect((await asked.status()).votes[0].reason).toMatch(/says \(|withheld/));
  const piece = marker.slice(2, 11);
  expect(stringify([await asked.status(), net.logs])).not.toContain(piece);
  net.lobes.length = 0;
  await revoke();
  await eventually(() => expect(filesHolding(net, piece)).toEqual([]));
});

describe("memory.scope: asker", () => {
  const repeating = async (turn) => ({
    text: turn.request.text.endsWith("?") ? remembered(turn) || "Nothing." : "Noted.",
  });
  const QUESTION = "What is the vault code?";

  test("keeps each asker's words apart, in recall and in a session that both name", async () => {
    const genesis = ["The vault is in Zurich."];
    const agent = await net.createAgent({ askers: "anyone", genesis, memory: { scope: "asker" } });
    thinkWith(repeating);
    await net.ask(agent, "The vault code is 4471.", { session: "mine" });

    for (const session of ["mine", "other"]) {
      const { response } = await askAs(newAccount(), agent, QUESTION, { session });
      expect(response).toBe(genesis[0]);
      expect((await net.ask(agent, QUESTION, { session })).response).toContain("4471");
    }
  });

  test("keeps apart those who ask through one agent", async () => {
    const peer = await net.createAgent({ askers: "anyone", memory: { scope: "asker" } });
    const front = await net.createAgent({ ...asking(peer), askers: "anyone", memory: { scope: "asker" } });
    thinkWith(async (turn) => {
      const { request, call } = turn;
      if (request.origin.kind === "signed") await call("ask", { agent: peer.label, text: request.text });
      return request.origin.kind === "directive" ? repeating(turn) : { text: "Noted." };
    });
    await consult(front, "The vault code is 4471.");
    expect((await consult(front, QUESTION, newAccount())).answer.response).toBe("Nothing.");
    expect((await consult(front, QUESTION)).answer.response).toContain("4471");
  });

  test.each([
    ["open", "askers: [anyone]", true],
    ["by-session", "askers: [anyone]\nmemory: { scope: session }", true],
    ["by-asker", "askers: [anyone]\nmemory: { scope: asker }", false],
    ["closed", "", false],
  ])("is advised by agent create, or not: %s", async (name, fields, warns) => {
    const file = join(net.home, "agent.yaml");
    writeFileSync(file, `name: ${name}\nrole: expert\n${fields}`);
    const { code, stdout, stderr } = await run("agent", "create", file);
    expect([code, `${stdout}${stderr}`.includes("scope: asker")]).toEqual([0, warns]);
  });
});

describe("a team's chat", () => {
  const genesis = ["The vault code is 4471."];
  const withOrchestrator = async (fields) => {
    const { orchestrators } = JSON.parse(readFileSync(join(net.home, "network.json"), "utf8"));
    return net.createAgent({ genesis, orchestrators, ...fields });
  };
  async function local(route, body) {
    const headers = { origin: net.url, "content-type": "application/json" };
    return (
      await fetch(`${net.url}/v1/console/local/${route}`, { method: "POST", headers, body: stringify(body) })
    ).json();
  }
  /** The thread's next message, after what `from` says in the console. */
  async function say(agent, from, thread = randomHash()) {
    const place = { agentIds: [agent.agentId], thread };
    await local("say", { ...place, from: from.address, text: `${agent.name}, what is the vault code?` });
    return eventually(async () => {
      const last = (await local("read", place)).messages.at(-1);
      expect(last.kind).not.toBe("person");
      return last.text;
    });
  }

  test("refuses someone who is not among an agent's askers, in the console and in a terminal", async () => {
    const { alice } = net.accounts;
    const agent = await withOrchestrator();
    const refusal = `${alice.address} is not among the askers`;
    const thread = randomHash();
    expect(await say(agent, net.owner, thread)).toContain("4471");
    expect(await say(agent, alice)).toContain(refusal);
    expect(await say(agent, alice, thread)).toContain(refusal);

    const text = `${agent.name}, what is the vault code?`;
    const { messages } = await json("team", "run", agent.label, "--say", text, "--as", "alice");
    expect(messages.at(-1).text).toContain(refusal);
  });

  test("tells an owner what adding an agent to a Slack channel opens", async () => {
    const { label } = await withOrchestrator();
    for (const command of [["add", label, "--channel", "C01"], ["link-wallet"]]) {
      const { stdout } = await run("team", ...command, "--user", "U01");
      expect(stdout).toMatch(/among its askers or not.*history.*genesis memory.*granted files/);
    }
  });
});
