import { join } from "node:path";
import { agentRegistryAbi } from "@quorate/contracts";
import { builtinLobes } from "@quorate/executor";
import { cloneSessionOf, committerRoutes, randomHash, requestOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, erc20Abi, parseUnits } from "viem";
import { beforeAll, describe, expect, test } from "vitest";
import { root } from "../support/binary.ts";
import { filesHolding, givenSource, newMarker } from "./folders.ts";
import { always, eventually, newAccount, useNetwork } from "./harness.ts";
import { useSlack } from "./teams.ts";

const net = useNetwork();
const team = useSlack(net);
const everyLobe = (lobe) => net.lobes.push(lobe, lobe, lobe);
const linked = ({ name }) => `<http://${name}|${name}>`;
const historyOf = async (agent) =>
  (await sdk.getHistory(net.connection, net.nodes, agent)).map(({ record }) => record);
const call = (to, abi, functionName, args, from) =>
  net.send(
    { to, data: encodeFunctionData({ abi, functionName, args }), value: 0n, description: functionName },
    from,
  );
const transfer = ({ agentId }, from, to) =>
  call(
    net.connection.deployment.contracts.AgentRegistry,
    agentRegistryAbi,
    "transferFrom",
    [from.address, to.address, BigInt(agentId)],
    from,
  );

describe("the finance lead's example", () => {
  let lead = null;
  let clone = null;
  let channel = null;
  const received = (payee) => sdk.getBalance(net.connection, net.tokens.EURC, payee);
  const order = (person, amount, payee, reference) =>
    team.slack.say(
      person,
      channel,
      `${linked(clone)} please pay ${amount} EURC to ${payee} for ${reference}`,
    );

  beforeAll(async () => {
    const { slack } = team;
    const { alice } = net.accounts;
    const create = (name, owner) => team.createFrom(join(root, `examples/finance-lead/${name}.yaml`), owner);
    lead = await create("finance-lead", alice.address);
    const colleague = await create("colleague");
    clone = await create("finance-clone", net.owner.address);
    await call(net.tokens.EURC, erc20Abi, "transfer", [clone.account, parseUnits("50000", 6)]);
    channel = await team.channelOf([clone]);
    await slack.command("dana", channel, await team.sign("pair", "dana", { agent: lead, account: alice }));
    await slack.command("bob", channel, await team.sign("pair", "bob", { agent: colleague }));
  });

  test("5,000 is paid and its transaction posted, and the same invoice is not paid again", async () => {
    const payee = newAccount().address;
    const posts = await team.posts(await order("bob", 5000, payee, "INV-1"), 2);
    const { txHashes } = await sdk.findDecision(net.connection, { agentId: clone.agentId, key: "INV-1" });
    expect(posts[1]).toMatchObject({ username: clone.name, text: expect.stringContaining(txHashes.at(-1)) });
    const [again] = await team.posts(await order("dana", 5000, payee, "INV-1"), 1);
    expect([again.text, await received(payee)]).toEqual([
      expect.stringContaining("already has a decision"),
      5_000_000_000n,
    ]);
  });

  test("more waits for her whatever its model says, and the outcome reaches a closed thread after a restart", async () => {
    const payee = newAccount().address;
    everyLobe(async (turn) => {
      if (turn.request.proposal) return always(true)(turn);
      await turn.call("propose", { to: payee, amount: "5000.000001", asset: "EURC", reference: "INV-2" });
      return { text: "She agreed, so it is paid." };
    });
    const thread = await order("bob", "5000.000001", payee, "INV-2");
    const [claim, callIn] = await team.posts(thread, 2);
    const decision = await sdk.findDecision(net.connection, { agentId: clone.agentId, key: "INV-2" });
    expect(callIn.text).toContain(`${lead.name} (<@${team.slack.ids.dana}>), this needs your signature`);
    expect(callIn.text).toMatch(
      new RegExp(
        `Pay 5,000.000001 EURC\nTo: ${payee}[^]*nodes' words[^]*decision confirm \\d+ --key INV-2 --attempt 1`,
      ),
    );
    expect(callIn.blocks[1].text.text).toContain(
      `<${net.url}/#/agents/${clone.agentId}/decisions/${decision.decisionId}|`,
    );
    expect([claim, callIn].map(({ blocks }) => blocks.at(-1).type)).toEqual(["section", "context"]);

    await team.restart({ skewMs: team.skewMs + 600_000 });
    for (const other of [net.owner, team.key]) {
      await expect(sdk.confirmDecision(net.connection, net.clientOf(other), decision)).rejects.toThrow();
    }
    expect(await received(payee)).toBe(0n);
    const { txHashes } = await sdk.confirmDecision(
      net.connection,
      net.clientOf(net.accounts.alice),
      decision,
    );
    const posts = await team.posts(thread, 3);
    expect(posts.slice(2).map(({ text }) => text)).toEqual([expect.stringContaining(txHashes.at(-1))]);
    expect(await received(payee)).toBe(5_000_000_001n);
  });

  test("a guest who goes by a proposer's name cannot start a payment", async () => {
    await team.slack.api("eve", "users.profile.set", { profile: { display_name: "colleague.quorate.eth" } });
    const [refusal] = await team.posts(await order("eve", 1, newAccount().address, "INV-3"), 1);
    expect(refusal.text).toContain("I propose nothing");
    expect(requestOf((await historyOf(clone)).at(-1)).text).toMatch(
      /^From "colleague quorate eth \(guest\)":/,
    );
  });

  test("the clone recalls nothing in another group, and committers refuse a candidate that does", async () => {
    const ask = async (where) =>
      (await team.posts(await team.slack.say("bob", where, `${clone.name} who supplies flour?`), 1))[0].text;
    await team.posts(await team.slack.say("bob", channel, `${clone.name} Brightwater supplies flour.`), 1);
    const seq = await net.lengthOf(clone);
    const withoutBob = await team.channelOf([clone], ["quorate", "dana", "eve"]);
    expect(await ask(channel)).toContain("Brightwater");
    const elsewhere = await team.slack.say("eve", withoutBob, `${clone.name} who supplies flour?`);
    expect((await team.posts(elsewhere, 1))[0].text).not.toContain("Brightwater");

    const { turn, session } = requestOf((await historyOf(clone)).at(-1));
    expect(session).toBe(cloneSessionOf(clone.agentId, [clone.agentId, lead.agentId]));
    await net.halt(...net.executors);
    const [[{ account }], [member]] = [net.executors, net.members];
    const fresh = { ...turn, members: [clone.agentId] };
    const request = await sdk.signRequest(net.connection, team.key, {
      agentId: clone.agentId,
      text: "Flour?",
      turn: fresh,
    });
    const { requestId } = await net.nodes.call(member, committerRoutes.submitRequest, { request });
    const liar = net.clientOf(account);
    const { assignments } = await liar.call(member, committerRoutes.pullJobs, { known: [], waitMs: 20_000 });
    const memory = { recent: [], recalled: [{ seq, part: 0, digest: randomHash() }] };
    const candidate = await net.forge(account, clone, assignments.at(-1), { memory });
    await liar.call(member, committerRoutes.submitCandidate, { candidate });
    await eventually(async () => {
      const { votes } = await net.nodes.call(member, committerRoutes.requestStatus, {
        agentId: clone.agentId,
        requestId,
        waitMs: 0,
      });
      expect(votes[0]).toMatchObject({
        status: "invalid",
        reason: expect.stringContaining("from another session"),
      });
    });
  });

  test("once she withdraws her consent, the thread is told that the clone cannot answer", async () => {
    await net.send(sdk.withdrawConsentTransaction(net.connection, clone.agentId), net.accounts.alice);
    const posts = await team.posts(await order("bob", 1, newAccount().address, "INV-4"), 1);
    expect(posts).toMatchObject([
      { username: "quorate", text: expect.stringMatching(/could not answer.*consent.*will not be/) },
    ]);
  });
});

describe("in Slack", () => {
  const given = async (fields) => {
    const expert = await team.create("expert", fields);
    return { expert, channel: await team.channelOf([expert]) };
  };
  const textsOf = (posts) => posts.map(({ text }) => text);
  /** Answers each turn with the last word that is new in it. */
  const echo = async ({ request }) => ({ text: request.text.split(" ").at(-1) });

  test("nothing but a person's new message, freshly signed, makes a turn, and only one across a restart", async () => {
    const { slack } = team;
    const { expert, channel } = await given();
    const [started, released] = [Promise.withResolvers(), Promise.withResolvers()];
    everyLobe(async (turn) => {
      started.resolve();
      await released.promise;
      return echo(turn);
    });
    slack.calls.length = 0;
    const event = await slack.write("bob", channel, `${linked(expert)} one`);
    expect(await Promise.all([1, 2, 3].map(() => slack.deliver(event)))).toEqual([200, 200, 200]);
    await started.promise;
    await team.restart();
    await slack.deliver(event);
    released.resolve();
    const [post] = await team.posts(event, 1);

    const other = { ...event, ts: "1.1", thread_ts: event.ts, text: `${expert.name} never` };
    expect(await slack.deliver(other, { secret: "wrong" })).toBe(401);
    expect(await slack.deliver(other, { ageSeconds: 310 })).toBe(401);
    await slack.deliver({ type: "message", subtype: "message_changed", channel, ts: "1.2", message: other });
    await slack.deliver({ ...other, subtype: "channel_topic" });
    await slack.deliver({ ...other, bot_id: "B1" });
    await slack.deliver({ ...post, channel, text: other.text });
    await slack.deliver({
      ...(await slack.write("bob", channel, `${expert.name} two`, event)),
      subtype: "thread_broadcast",
    });

    expect(textsOf(await team.posts(event, 2))).toEqual(["one", "two"]);
    const history = await historyOf(expert);
    expect([history.length, requestOf(history[1]).turn.data.ConversationMessageCount]).toEqual([2, 3]);
    expect(slack.calls.filter((method) => /replies|history/.test(method))).toEqual([]);
  });

  test("a post appears once after a 429, a lost answer or a failure, and <!channel> is plain text", async () => {
    const { slack } = team;
    const { expert, channel } = await given();
    everyLobe(echo);
    slack.faults["chat.postMessage"] = [
      () => new Response("", { status: 429, headers: { "retry-after": "1" } }),
      () => new Response("", { status: 503 }),
      (forward) => forward().then(() => new Response("", { status: 504 })),
    ];
    const thread = await slack.say("bob", channel, `${expert.name} &lt;!channel&gt;`);
    await team.posts(thread, 1);
    await slack.say("bob", channel, `${expert.name} next`, thread);
    const posts = await team.posts(thread, 2);
    expect(textsOf(posts)).toEqual(["&lt;!channel&gt;", "next"]);
    expect(posts[0].blocks[0].text).toEqual({ type: "mrkdwn", text: "&lt;!channel&gt;", verbatim: true });
  });

  test("timers and bindings survive a restart, and sessions keep to their channel", async () => {
    const [chair, expert] = [await team.create("facilitator"), await team.create("expert")];
    everyLobe((turn) =>
      turn.agent.role === "facilitator"
        ? { text: turn.request.turn.key }
        : builtinLobes("builtin:rules")(turn),
    );
    const [channel, other] = [await team.channelOf([chair, expert]), await team.channelOf([expert])];
    const thread = await team.slack.say("bob", channel, `${expert.name} flour is dear`);
    await eventually(async () =>
      expect((await team.slack.postsIn(thread)).filter((it) => it.username === chair.name)).toHaveLength(2),
    );
    await team.restart({ skewMs: team.skewMs + 300_000 });
    expect((await team.posts(thread, 4))[3].text).toBe("facilitator-conclude");

    await team.slack.say("eve", channel, `${expert.name} and sugar`, thread);
    await eventually(async () => expect(await net.lengthOf(expert)).toBe(2));
    await team.posts(await team.slack.say("bob", other, `${expert.name} flour?`), 1);
    await team.slack.say("bob", channel, `${expert.name} flour?`);
    await eventually(async () => expect(await net.lengthOf(expert)).toBe(5));
    const requests = (await historyOf(expert)).map(requestOf);
    expect(
      requests.map(({ session, turn }) => [
        turn.data.Sessions,
        turn.data.MemorySessionId,
        session === requests[0].session,
      ]),
    ).toEqual([
      [[], "", true],
      [[], "flour dear", true],
      [[], "", false],
      [["flour dear"], "", false],
      [[], "flour dear", true],
    ]);
  });

  test("two agents that keep naming each other stop at the budget", async () => {
    await team.restart({ settings: { turns: 3 } });
    const pair = [await team.create("expert"), await team.create("expert")];
    everyLobe(async () => ({ text: pair.map(({ name }) => name).join(" ") }));
    const posts = await team.posts(await team.slack.say("bob", await team.channelOf(pair), pair[0].name), 4);
    expect(posts.map(({ username }) => username)).toEqual([
      pair[0].name,
      pair[1].name,
      pair[0].name,
      "quorate",
    ]);
    expect(posts[3].text).toContain("used their 3 turns");
  });

  test("what an agent makes of a peer's answer is posted, and the answer itself is not", async () => {
    const peer = await team.create("expert", { askers: "anyone" });
    const { expert, channel } = await given({ tools: ["ask"], peers: [peer.label] });
    everyLobe(async ({ agent, request, call }) => {
      if (agent.agentId === peer.agentId) return { text: "4%" };
      if (!request.turn) return { text: `I hear ${request.text}.` };
      await call("ask", { agent: peer.name, text: "Which rate?" });
      return { text: "I will ask." };
    });
    const posts = await team.posts(await team.slack.say("bob", channel, `${expert.name} rate?`), 2);
    expect(textsOf(posts)).toEqual(["I will ask.", "I hear 4%."]);
  });

  test("what an agent quoted from a source leaves the store and later turns on revocation", async () => {
    const marker = newMarker();
    const fields = { orchestrators: [team.key.address] };
    const { agent, id, revoke } = await givenSource(net, { "a.txt": `Code ${marker}` }, { fields });
    const channel = await team.channelOf([agent]);
    const thread = await team.slack.say("bob", channel, `${agent.name} read ${id}/a.txt`);
    expect((await team.posts(thread, 1))[0].text).toContain(marker);
    expect(filesHolding(net, marker).join()).toContain("slack");

    await revoke();
    await eventually(() => expect(filesHolding(net, marker)).toEqual([]));
    await team.slack.say("bob", channel, `${agent.name} what was the code?`, thread);
    await team.posts(thread, 2);
    expect(JSON.stringify((await historyOf(agent)).at(-1))).not.toContain(marker);
  });

  test("pairing needs the holder's signature and the person's acceptance, once and in time", async () => {
    const { slack } = team;
    const { alice } = net.accounts;
    const [agent, channel] = [await team.create("human"), await slack.createChannel()];
    const isPaired = async () => (await slack.command("bob", channel, "/quorate list")).includes(agent.name);
    expect(
      await slack.command("bob", channel, `/quorate pair <@${slack.ids.eve}|eve> ${linked(agent)}`),
    ).toContain(`quorate team pair ${agent.name} --user ${slack.ids.eve} --orchestrator ${team.key.address}`);
    const line = await team.sign("pair", "eve", { agent });
    const now = Date.now() + team.skewMs;
    for (const [person, sent, refusal] of [
      ["bob", line, /another Slack account/],
      ["eve", line.replace(/ 0x.*/, ""), /not signed/],
      ["eve", "/quorate accept nonsense", /not a challenge/],
      ["eve", await team.sign("pair", "eve", { agent, account: alice }), /does not hold/],
      [
        "eve",
        await team.sign("pair", "eve", { agent, account: alice, signer: net.owner.address }),
        /not signed/,
      ],
      ["eve", await team.sign("pair", "eve", { agent, orchestrator: alice.address }), /another orchestrator/],
      ["eve", await team.sign("pair", "eve", { agent, at: now - 3_601_000 }), /expired/],
      ["eve", await team.sign("pair", "eve", { agent, at: now + 3_600_000 }), /over an hour/],
    ]) {
      expect(await slack.command(person, channel, sent)).toMatch(refusal);
    }
    expect(await isPaired()).toBe(false);

    await slack.command("eve", channel, line);
    await team.restart();
    expect(await slack.command("bob", channel, `/quorate unpair ${agent.label}`)).toMatch(/Only its person/);
    expect(await isPaired()).toBe(true);
    await slack.command("eve", channel, "/quorate unpair");
    expect([await slack.command("eve", channel, line), await isPaired()]).toEqual([
      expect.stringMatching(/been used/),
      false,
    ]);

    const unused = await team.sign("pair", "eve", { agent });
    await slack.command("eve", channel, await team.sign("pair", "eve", { agent }));
    expect(await isPaired()).toBe(true);
    await transfer(agent, net.owner, alice);
    await transfer(agent, alice, net.owner);
    expect([await slack.command("eve", channel, unused), await isPaired()]).toEqual([
      expect.stringMatching(/changed hands/),
      false,
    ]);
  });

  test("adding an agent needs its owner's signature or linked wallet, and never takes a public one", async () => {
    const { slack } = team;
    const [agent, open] = [await team.create("facilitator"), await team.create("expert", { public: true })];
    const [channel, uninvited] = [await slack.createChannel(), await slack.createChannel(["dana", "bob"])];
    const type = (person, words, where = channel) => slack.command(person, where, `/quorate ${words}`);
    expect(await type("bob", `add ${agent.label}`)).toContain(
      `quorate team add ${agent.name} --channel ${channel}`,
    );
    expect(
      await slack.command("bob", channel, await team.sign("add", "bob", { agent, channel: uninvited })),
    ).toMatch(/another channel/);
    expect(await type("bob", "list")).not.toContain(agent.name);

    await slack.command("bob", channel, await team.sign("link-wallet", "bob", {}));
    expect(await type("bob", `add ${agent.label}`, uninvited)).toMatch(/invite/);
    expect(await type("bob", `add ${open.label}`)).toMatch(/is public/);
    await type("bob", `add ${agent.label}`);
    expect(await type("bob", `add ${(await team.create("facilitator")).label}`)).toMatch(/Remove it first/);
    expect(await type("eve", `remove ${agent.label}`)).toMatch(/Only whoever added/);
    expect(await type("eve", "list")).toContain(agent.name);
    await type("bob", `remove ${agent.label}`);
    expect(await type("eve", "list")).not.toContain(agent.name);
  });
});
