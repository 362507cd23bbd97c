import { builtinLobes } from "@quorate/executor";
import { stringify, toolCallsOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { expect, test } from "vitest";
import { filesHolding, followUp, givenSource, invoice, newMarker, tools } from "./folders.ts";
import { eventually, newAccount, useNetwork } from "./harness.ts";

const net = useNetwork();

/** Gives every executor `lobe`, and keeps all that each of them is shown. */
function watchPrompts(lobe = builtinLobes("builtin:rules")) {
  const prompts = [];
  const watching = (turn) => {
    prompts.push(stringify([turn.request, turn.memory]));
    async function call(name, input) {
      const observation = await turn.call(name, input);
      prompts.push(stringify(observation));
      return observation;
    }
    return lobe({ ...turn, call });
  };
  net.lobes.splice(0, 3, watching, watching, watching);
  return prompts;
}

/** Whether any prompt for this question holds the marker. */
async function isShown(marker, agent, options = {}, nodes = net.nodes) {
  const prompts = watchPrompts();
  const text = "What was the invoice for chairs about, in summary?";
  await sdk.ask(net.connection, nodes, { agentId: agent.agentId, text, ...options });
  expect(prompts.length).toBeGreaterThan(0);
  return prompts.join().includes(marker);
}

const historyOf = async ({ agentId }) =>
  stringify(await sdk.getHistory(net.connection, net.nodes, { agentId }));

async function expectGone(marker, ...agents) {
  // An index may hold a word's stem, or the word less what it shares with the one before.
  const core = marker.slice(4, -2);
  await eventually(() => expect(filesHolding(net, core)).toEqual([]));
  for (const agent of agents) {
    expect(await historyOf(agent)).not.toContain(core);
    expect(await isShown(core, agent)).toBe(false);
    expect(await sdk.audit(net.connection, net.nodes, agent)).toMatchObject({
      problems: [],
      unreachable: [],
    });
  }
  expect(filesHolding(net, core)).toEqual([]);
  expect(JSON.stringify(net.logs)).not.toContain(core);
}

const everyNode = () => [...net.committers, ...net.executors, net.relayer];

test("an invoice is read, cited and paid once, and after revocation only the payment remains", async () => {
  const marker = newMarker();
  const { payee, text } = invoice(`chairs ${marker}`);
  const { agent, id, revoke } = await givenSource(net, { "a.txt": text });

  const answer = await net.ask(agent, `Please pay ${id}/a.txt.`);
  expect(answer).toMatchObject({
    sources: [`${id}/a.txt`],
    response: expect.stringContaining("I propose that payment"),
  });
  await followUp(net, answer);
  await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("0.5")));
  expect((await net.ask(agent, `Pay ${id}/A.TXT`)).response).toContain(
    "already has a decision, which is executed",
  );
  expect(filesHolding(net, marker).length).toBeGreaterThanOrEqual(net.committers.length);

  await revoke();
  await expectGone(marker, agent);
  expect(await historyOf(agent)).toContain(`Please pay ${id}/a.txt.`);
  expect((await net.ask(agent, `Read ${id}/a.txt`)).response).toMatch(/^Nothing was drafted.*was revoked/);
  expect(await net.balanceOf(payee)).toBe(parseEther("0.5"));
});

test("a summary of a summary is erased too, also by nodes that were down, and stays so after a restart", async () => {
  const marker = newMarker();
  const { agent, id, revoke, grant } = await givenSource(net, { "a.txt": invoice(`chairs ${marker}`).text });
  await net.ask(agent, `Read ${id}/a.txt`, { session: "reading" });

  /** Repeats the marker, in a note and a reply, if memory shows it in an item that says `from`. */
  const summarising = (from, as) => async (turn) => {
    const items = [...turn.memory.recent, ...turn.memory.recalled];
    const word = /zq\w+/.exec(items.find(({ text }) => text.includes(from))?.text)?.[0];
    await turn.call("remember", { text: `${as} of the invoice for chairs: ${word}` });
    return { text: `${as} of the invoice for chairs: ${word}` };
  };
  watchPrompts(summarising("Amount due", "Summary"));
  await net.ask(agent, "Summarise the invoice for chairs.", { session: "reading" });
  watchPrompts(summarising("Summary of", "Digest"));
  const digest = await net.ask(agent, "Shorten the summary of the invoice for chairs.", { session: "other" });
  expect(digest.response).toContain(marker);
  expect(await isShown(marker, agent)).toBe(true);

  await net.halt(net.committers[4], net.executors[2]);
  await revoke();
  await net.start(net.committers[4], net.executors[2]);
  await expectGone(marker, agent);

  await net.halt(...everyNode());
  expect(filesHolding(net, marker)).toEqual([]);
  await net.start(...everyNode());
  await grant();
  expect(await isShown(marker, agent, { session: "other" })).toBe(false);
  expect(filesHolding(net, marker)).toEqual([]);
});

test("what had passed to another agent, and come back, is erased from both", async () => {
  const marker = newMarker();
  const peer = await net.createAgent({ askers: "anyone" });
  const fields = { tools: [...tools, "ask"], peers: [peer.agentId] };
  const { agent, id, revoke } = await givenSource(
    net,
    { "a.txt": invoice(`chairs ${marker}`).text },
    { fields },
  );
  watchPrompts(async ({ request, call }) => {
    if (request.origin.kind !== "signed") return { text: `I heard: ${request.text}` };
    const { output } = await call("read_authorized_message", { message_id: `${id}/a.txt` });
    await call("ask", { agent: peer.label, text: output.text });
    return { text: "I have asked." };
  });
  await net.ask(agent, "Get a second opinion.");
  await eventually(async () => expect(await net.lengthOf(agent)).toBe(2));
  expect(await historyOf(peer)).toContain(marker);
  expect(await isShown(marker, peer)).toBe(false);

  await revoke();
  await expectGone(marker, agent, peer);
});

test("what was still on its way to another agent is erased from the pools", async () => {
  const marker = newMarker();
  const peer = await net.createAgent({ askers: "anyone" });
  const fields = { tools: [...tools, "ask"], peers: [peer.agentId] };
  const { agent, id, revoke } = await givenSource(net, { "a.txt": marker }, { fields });
  const tried = Promise.withResolvers();
  watchPrompts(async ({ request, call }) => {
    if (request.agentId === peer.agentId) {
      tried.resolve();
      throw new Error("The model is down.");
    }
    const { output } = await call("read_authorized_message", { message_id: `${id}/a.txt` });
    await call("ask", { agent: peer.label, text: output.text });
    return { text: "I have asked." };
  });
  await net.ask(agent, "Get a second opinion.");
  await tried.promise;

  await revoke();
  await expectGone(marker, peer);
  expect(await net.lengthOf(peer)).toBe(1);
});

test("a revocation in the middle of a run leaves nothing, and the answer says why", async () => {
  const marker = newMarker();
  const { agent, id, revoke } = await givenSource(net, { "a.txt": invoice(`chairs ${marker}`).text });
  const [allRead, revoked] = [Promise.withResolvers(), Promise.withResolvers()];
  let reads = 0;
  watchPrompts(async ({ call }) => {
    const { output } = await call("read_authorized_message", { message_id: `${id}/a.txt` });
    const turn = ++reads;
    if (turn === net.executors.length) allRead.resolve();
    // One candidate is in before the revocation, and the others come after it.
    if (turn > 1) await revoked.promise;
    return { text: output.text };
  });
  const { status, outcome } = await net.submit(agent, { text: "Summarise the invoice." });
  await allRead.promise;
  await eventually(async () => expect((await status()).votes.map((vote) => vote.status)).toContain("valid"));
  await revoke();
  revoked.resolve();

  const { response, record } = await outcome();
  expect(response).toMatch(/^Nothing was drafted.*was revoked/);
  expect(toolCallsOf(record)[0].observation.error).toBe("permission_denied");
  await expectGone(marker, agent);
});

test("a grant hides its text from an asker whom it does not cover, and from all once it expires, until renewed", async () => {
  const marker = newMarker();
  const { alice } = net.accounts;
  const terms = { fields: { askers: "anyone" }, askers: [net.owner.address], seconds: 60 };
  const { agent, id, granted, grant } = await givenSource(
    net,
    { "a.txt": invoice(`chairs ${marker}`).text },
    terms,
  );
  await net.ask(agent, `Read ${id}/a.txt`, { session: "s" });
  expect(await isShown(marker, agent, { session: "s" }, net.clientOf(alice))).toBe(false);

  await net.connection.client.request({ method: "evm_mine", params: [granted.expires] });
  await net.blocks.refresh();
  expect(await isShown(marker, agent, { session: "s" })).toBe(false);
  expect(await historyOf(agent)).not.toContain(marker);
  expect((await net.ask(agent, `Read ${id}/a.txt`)).response).toMatch(/^Nothing was drafted.*expired at/);
  expect((await sdk.audit(net.connection, net.nodes, agent)).problems).toEqual([]);

  expect(await grant({ purpose: undefined })).toMatchObject({
    grantId: granted.grantId,
    askers: terms.askers,
  });
  expect(await isShown(marker, agent, { session: "s" })).toBe(true);
  expect(await historyOf(agent)).toContain(marker);
});

test("an asker cannot mark an agent's history with a grant that its owner never accepted", async () => {
  const { agent: own, granted } = await givenSource(net, { "a.txt": "Nothing." });
  const marked = async ({ agentId }) => {
    const options = { agentId, text: "Hello.", grants: [granted.grantId] };
    return sdk.sendRequest(
      net.connection,
      net.nodes,
      await sdk.signRequest(net.connection, net.owner, options),
    );
  };
  const { definition, definitionHash, committeeId } = own;
  const theirs = {
    owner: newAccount().address,
    label: "theirs",
    role: "expert",
    definitionHash,
    committeeId,
  };
  await net.send(sdk.mintTransaction(net.connection, theirs));
  const other = await sdk.resolveAgent(net.connection, "theirs");
  await sdk.publishDefinition(net.connection, net.nodes, { agentId: other.agentId, definition });

  await expect(marked(other)).rejects.toMatchObject({
    code: "forbidden",
    message: expect.stringContaining("another owner"),
  });
  expect((await marked(own)).seq).toBe(1);
});
