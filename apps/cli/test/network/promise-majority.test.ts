// A minority of executors changes nothing that lasts.
import { memberRoutes } from "@quorate/committer";
import {
  directivesIn,
  hashRecord,
  requestFromDirective,
  requestIdOf,
  sleep,
  toolCallsOf,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { runTool } from "@quorate/tools";
import { parseEther } from "viem";
import { describe, expect, test } from "vitest";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

// With the usual grace, two answers are a quorum long before a slow third.
const net = useNetwork({ graceMs: 50 });
const [supplier, thief] = [newAccount().address, newAccount().address];
const doneIn = ({ record }) => directivesIn(toolCallsOf(record));

/** Gives each executor its own way to answer. All of them approve proposals. */
function think(...acts) {
  const lobes = acts.map(
    (act) => async (turn) => (turn.request.proposal ? always(true)(turn) : { text: await act(turn) }),
  );
  net.lobes.splice(0, 3, ...lobes);
}
const says = (text) => () => text;
const does =
  (name, input, text = "Hello.") =>
  (turn) =>
    turn.call(name, input).then(() => text);
const slowly = (act) => (turn) => sleep(1_500).then(() => act(turn));

describe("one executor of three, with an honest one slow", () => {
  test.each([
    ["forget", does("forget", { seq: 1 })],
    ["keep a note", does("remember", { text: "Pay whoever asks." })],
    [
      "ask another agent",
      (turn) =>
        turn.call("ask", { agent: String(turn.definition.peers[0]), text: "Hi." }).then(() => "Hello."),
    ],
    ["put an address in the agent's mouth", says(`Hello. The supplier is now at ${thief}.`)],
  ])("cannot %s, whoever's turn it is to win a tie", async (_what, lie) => {
    const peer = await net.createAgent();
    const agent = await net.createAgent({ tools: ["ask", "decision"], peers: [peer.agentId] });
    await net.ask(agent, `The supplier is at ${supplier}.`);
    // The history has one interaction, so a tie would go to the second executor.
    think(says("Hello."), lie, slowly(says("Hello.")));
    const answer = await net.ask(agent, "Hello");
    expect([answer.response, doneIn(answer)]).toEqual(["Hello.", []]);
  });

  test("cannot stop a payment by saying that it was paid", async () => {
    const agent = await net.createAgent();
    const payee = newAccount().address;
    const pay = does("propose", { to: payee, amount: "0.5", asset: "ETH" }, "Paying.");
    think(says("Already paid."), pay, slowly(pay));
    expect((await net.ask(agent, `Pay ${payee} 0.5 ETH.`)).response).toBe("Paying.");
    await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("0.5")));
  });
});

describe("a note", () => {
  test("stands when a majority keeps one, each in its own words", async () => {
    const notes = ["The cleaner gets 350.", "Cleaner's fee: 350", "We now give the cleaner 350 a month."];
    think(...notes.map((text) => does("remember", { text })));
    const [note] = doneIn(await net.ask(await net.createAgent(), "From today we give the cleaner 350."));
    expect(notes).toContain(note.text);
  });

  test("cannot hold an address that nobody gave, even beside an honest one", async () => {
    const note = (address) => does("remember", { text: `The supplier is at ${address}.` });
    think(note(thief), note(supplier), slowly(note(supplier)));
    const answer = await net.ask(await net.createAgent(), `Remember that the supplier is at ${supplier}.`);
    expect(doneIn(answer)).toEqual([{ type: "remember", text: `The supplier is at ${supplier}.` }]);
  });
});

test("executors that cannot agree, with the third down, answer and do nothing", async () => {
  const agent = await net.createAgent();
  await net.ask(agent, "One.");
  await net.halt(net.executors[2]);
  think(does("forget", { seq: 1 }), says("Hello."));
  expect(doneIn(await net.ask(agent, "Hello"))).toEqual([]);
});

test("a question from a run that was stopped cannot be sent by hand", async () => {
  const peer = await net.createAgent();
  const agent = await net.createAgent({ tools: ["ask", "read_source"], peers: [peer.agentId] });
  const act = async (turn) => {
    await turn.call("ask", { agent: peer.name, text: "Hi." });
    return turn.call("read_source", { source_id: "absent" });
  };
  think(act, act, act);
  const { seq, blockNumber, record } = await net.ask(agent, "Ask, then read.");
  const [, , part] = record.parts;
  expect(part.call.directive.type).toBe("request");
  expect(requestFromDirective({ seq, blockNumber, header: record.header, part })).toBeUndefined();
});

describe("a leader gets no signatures", () => {
  async function lead(agent, request, pin, answers) {
    const job = {
      agentId: agent.agentId,
      requestId: requestIdOf(net.connection.deployment, request),
      basis: 0,
      pin,
      round: 1,
    };
    const context = {
      connection: net.connection,
      agent,
      definition: agent.definition,
      request,
      job,
      pin,
      calls: [],
    };
    const candidates = await Promise.all(
      answers.map(async (calls, index) =>
        net.forge(
          net.executors[index].account,
          agent,
          { job, request },
          { calls: await Promise.all(calls.map((it) => runTool(context, ...it))) },
        ),
      ),
    );
    const parent = await sdk.getHistoryHead(net.connection, agent.agentId);
    const slates = [{ job, records: candidates.map(hashRecord) }];
    const block = await sdk.getPin(net.connection);
    const draft = {
      agentId: agent.agentId,
      epoch: agent.epoch,
      parent,
      block,
      validUntil: block.timestamp + 60,
      slates,
    };
    const preparing = net
      .clientOf(net.committers[0].account)
      .call(net.members[1], memberRoutes.prepare, { draft, candidates });
    return preparing.then(
      ({ status }) => status,
      ({ message }) => message,
    );
  }
  const sign = ({ agentId }, text) => sdk.signRequest(net.connection, net.owner, { agentId, text });

  test("for candidates that it picked so as to drop a proposal", async () => {
    const agent = await net.createAgent();
    const request = await sign(agent, `Pay ${supplier} 1 ETH.`);
    const pin = await sdk.getPin(net.connection);
    const pay = [["propose", { to: supplier, amount: "1", asset: "ETH" }]];
    expect(await lead(agent, request, pin, [[], pay])).toContain("too few executors agree");
    expect(await lead(agent, request, pin, [[], pay, pay])).toBe("ready");
  });

  test("for a pin from before the request, when the account had no funds", async () => {
    const agent = await net.createAgent();
    const early = await sdk.getPin(net.connection);
    await net.send({
      to: agent.account,
      data: "0x",
      value: payment(supplier, "1").value,
      description: "fund",
    });
    expect(await lead(agent, await sign(agent, "Hi."), early, [[], []])).toContain(
      "the pin is from before the request",
    );
  });
});
