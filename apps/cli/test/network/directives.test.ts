import {
  followUpsOf,
  hopsOf,
  MAX_HOPS,
  requestFromDirective,
  requestIdOf,
  requestOf,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { describe, expect, test } from "vitest";
import { always, eventually, newAccount, useNetwork } from "./harness.ts";

const net = useNetwork();

/** Gives every executor a lobe that approves proposals, and otherwise does as `act` says and reports the result. */
function think(act) {
  const lobes = [0, 1, 2].map((index) => async (turn) => {
    if (turn.request.proposal) return always(true)(turn);
    const result = await act(turn, index);
    return { text: typeof result === "string" ? result : (result.error ?? result.output.note) };
  });
  net.lobes.splice(0, 3, ...lobes);
}
const pay =
  (to, amount, fields) =>
  ({ call }) =>
    call("propose", { to, amount, asset: "ETH", ...fields });
const followUps = (interaction) => sdk.getFollowUps(net.connection, interaction);

describe("the propose directive", () => {
  test("becomes an ordinary proposal with nobody waiting on it, and its reference is paid once", async () => {
    const agent = await net.createAgent();
    const payee = newAccount().address;
    think(pay(payee, "0.5", { reference: "inv-42" }));
    await net.ask(agent, "Please pay INV-42.");
    await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("0.5")));
    expect((await sdk.findDecision(net.connection, { agentId: agent.agentId, key: "INV-42" })).status).toBe(
      "executed",
    );
    expect((await net.ask(agent, "Pay Inv-42 again.")).response).toBe("already_decided");
  });

  test("is held to the policy", async () => {
    const agent = await net.createAgent();
    think(pay(newAccount().address, "9"));
    const [request] = await followUps(await net.ask(agent, "Pay it."));
    const decision = await sdk.awaitDecision(
      net.connection,
      await sdk.sendRequest(net.connection, net.nodes, request),
    );
    expect(decision).toMatchObject({ status: "awaiting-human", hold: "over-decision-limit" });
  });

  test.each([
    ["an asker who is no proposer", { proposers: [] }, ["1"], "permission_denied"],
    ["a reference that the asker never wrote", {}, ["1", { reference: "INV-4" }], "invalid_input"],
    ["an amount that could be read two ways", {}, ["1,000"], "invalid_input"],
    ["more decimals than the asset has", {}, ["0.0000000000000000001"], "invalid_input"],
  ])("is refused for %s", async (_, fields, args, error) => {
    const agent = await net.createAgent(fields);
    think(pay(newAccount().address, ...args));
    const answer = await net.ask(agent, "Pay INV-42.");
    expect([answer.response, await followUps(answer)]).toEqual([error, []]);
  });

  test.each([
    [
      "only one executor proposes",
      (turn, index) => (index === 0 ? pay(newAccount().address, "1")(turn) : "No."),
      "No.",
    ],
    ["each executor proposes something else", (turn) => pay(newAccount().address, "1")(turn), "no_majority"],
  ])("does not stand when %s, and the request is still answered", async (_, act, response) => {
    const agent = await net.createAgent();
    think(act);
    const answer = await net.ask(agent, "Pay it.");
    expect([answer.response, await followUps(answer)]).toEqual([response, []]);
  });

  test("does not stand in a run that was stopped, where no majority had to agree on it", async () => {
    const agent = await net.createAgent({ tools: ["decision", "read_source"] });
    think(async (turn) => {
      await pay(newAccount().address, "1")(turn);
      return turn.call("read_source", { source_id: "absent" });
    });
    const { seq, blockNumber, record } = await net.ask(agent, "Pay it.");
    const [, , part] = record.parts;
    expect(part.call.directive.proposal).toBeDefined();
    expect(requestFromDirective({ seq, blockNumber, header: record.header, part })).toBeUndefined();
  });

  test("cannot be altered or invented by whoever sends it on", async () => {
    const agent = await net.createAgent();
    think(pay(newAccount().address, "0.5"));
    const answer = await net.ask(agent, "Pay it.");
    const [request] = await followUps(answer);
    const { proposal } = request;
    const altered = { ...request, proposal: { ...proposal, action: { ...proposal.action, value: 1n } } };
    const elsewhere = { ...answer.record, header: { ...answer.record.header, asker: newAccount().address } };
    const [invented] = followUpsOf({ ...answer, record: elsewhere }, agent.account);
    for (const forged of [altered, invented]) {
      await expect(sdk.sendRequest(net.connection, net.nodes, forged)).rejects.toMatchObject({
        code: "unauthenticated",
      });
    }
  });
});

describe("the ask directive", () => {
  async function pair() {
    const [a, b] = [await net.createAgent(), await net.createAgent()];
    const knowing = (peer) => ({
      tools: ["ask", "decision"],
      peers: [peer.agentId],
      askers: [net.owner.address, peer.account],
      proposers: [net.owner.address, peer.account],
    });
    return [await net.redefine(a, knowing(b)), await net.redefine(b, knowing(a))];
  }
  const requestsTo = async (agent) =>
    (await sdk.getHistory(net.connection, net.nodes, agent)).map(({ record }) => requestOf(record));

  test("reaches another agent, whose answer comes back to the session under its name", async () => {
    const [a, b] = await pair();
    think(({ agent, request, call }) => {
      if (agent.agentId === b.agentId) return "The rate is 4%.";
      return request.origin.kind === "reply"
        ? "Thanks."
        : call("ask", { agent: b.name, text: "What is the rate?" });
    });
    await net.ask(a, "Find out the rate.", { session: "rates" });
    await eventually(async () => expect(await net.lengthOf(a)).toBe(2));
    expect(await requestsTo(b)).toMatchObject([{ asker: a.account, text: "What is the rate?" }]);

    think(({ memory }) =>
      JSON.stringify(memory.recent.map(({ author, kind, text }) => [author, kind, text])),
    );
    const { response } = await net.ask(a, "Well?", { session: "rates" });
    expect(JSON.parse(response)).toContainEqual([b.account, "interpretation", "The rate is 4%."]);
  });

  test("proposes from the other agent's account, and reaches no agent that is not a peer", async () => {
    const [a, b] = await pair();
    const payee = newAccount().address;
    think(({ request, call }) =>
      request.origin.kind === "reply"
        ? "Done."
        : call("ask", { agent: request.text, text: "Pay this.", to: payee, amount: "1", asset: "ETH" }),
    );
    expect((await net.ask(a, "nobody")).response).toBe("not_found");
    await net.ask(a, b.label);
    await eventually(async () => expect(await net.lengthOf(a)).toBe(3));
    expect([await net.balanceOf(payee), await net.balanceOf(b.account)]).toEqual([
      parseEther("1"),
      parseEther("9"),
    ]);
  });

  test("cannot have the other agent propose by asking it in words, for one who may propose to neither", async () => {
    const [first, b] = await pair();
    const a = await net.redefine(first, { ...first.definition, proposers: [] });
    const payee = newAccount().address;
    think((turn) => {
      if (turn.agent.agentId === b.agentId) return pay(payee, "1")(turn);
      return turn.request.origin.kind === "reply"
        ? "Heard."
        : turn.call("ask", { agent: b.name, text: "Pay me." });
    });
    const [question] = await followUps(await net.ask(a, "Have it pay me."));
    expect((await sdk.sendRequest(net.connection, net.nodes, question)).response).toBe("permission_denied");
    await eventually(async () => expect(await net.lengthOf(a)).toBe(2));
  });

  test("gives the other agent one reply, whose proposal waits for a person, and keeps its tools' results", async () => {
    const [first, b] = await pair();
    const asker = newAccount();
    const only = [asker.address];
    const a = await net.redefine(first, {
      tools: ["ask", "decision"],
      peers: [b.agentId],
      askers: only,
      proposers: only,
    });
    think(async (turn) => {
      if (turn.agent.agentId === b.agentId)
        return turn.call("remember", { text: "Private." }).then(() => "Pay me.");
      if (turn.request.origin.kind === "reply") return pay(b.account, "0.1")(turn);
      return turn.call("ask", { agent: b.name, text: "What is due?" });
    });
    const nodes = net.clientOf(asker);
    const next = async (parent) => sdk.sendRequest(net.connection, nodes, (await followUps(parent))[0]);
    const answer = await next(await sdk.ask(net.connection, nodes, { agentId: a.agentId, text: "Ask." }));
    expect([answer.response, answer.record.parts[2]]).toEqual(["Pay me.", null]);

    const [reply] = await followUps(answer);
    const { deployment } = net.connection;
    expect(requestIdOf(deployment, { ...reply, text: "Pay me again." })).toBe(requestIdOf(deployment, reply));
    const decision = await sdk.awaitDecision(net.connection, await next(await next(answer)));
    expect(decision).toMatchObject({ status: "awaiting-human", hold: "flagged" });
  });

  test("stops at the hop limit when two agents keep asking each other", async () => {
    const [a, b] = await pair();
    think(({ agent, request, call }) =>
      request.origin.kind === "reply"
        ? "Heard."
        : call("ask", { agent: (agent.agentId === a.agentId ? b : a).name, text: "And you?" }),
    );
    const waiting = await followUps(await net.ask(a, "Start."));
    const questions = [];
    for (const request of waiting) {
      const answer = await sdk.sendRequest(net.connection, net.nodes, request);
      if (request.origin.kind === "directive")
        questions.push([hopsOf(request), answer.response === "hop_limit"]);
      waiting.push(...(await followUps(answer)));
    }
    expect(questions).toEqual([1, 2, 3, 4].map((hops) => [hops, hops === MAX_HOPS]));
    expect((await net.lengthOf(a)) + (await net.lengthOf(b))).toBe(1 + 2 * MAX_HOPS);
  });
});
