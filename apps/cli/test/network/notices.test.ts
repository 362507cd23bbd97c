import { startFreePlan, startRpcProxy } from "@quorate/deploy/testing";
import { listen } from "@quorate/host";
import { sleep } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { cacheReads, createBlockWatcher } from "@quorate/sdk/internal";
import { Webhook } from "standardwebhooks";
import { parseEther } from "viem";
import { describe, expect, onTestFinished, test } from "vitest";
import { commandsOn } from "../support/binary.ts";
import { followUp, givenSource, invoice } from "./folders.ts";
import { eventually, newAccount, payment, useNetwork } from "./harness.ts";
import { useSlack } from "./teams.ts";

const net = useNetwork();
const { json, failure } = commandsOn(net.home);
const rpc = (method, ...params) => net.connection.client.request({ method, params });
const pay = (agent, key, ether) => net.propose(agent, key, payment(newAccount().address, ether));
const cancel = ({ decisionId }) => net.send(sdk.cancelTransaction(net.connection, decisionId));
const through = ({ url }) => {
  const { deployment } = net.connection;
  return { client: sdk.createChainClient({ rpcUrl: url, chainId: deployment.chainId }), deployment };
};
async function wait(seconds) {
  await rpc("evm_increaseTime", seconds);
  await rpc("evm_mine");
}

/** A receiver that checks each signature. It takes messages while `status` is 200. */
async function givenWebhook(agent) {
  const server = await listen({ port: 0 });
  const added = await json(
    "webhook",
    "add",
    `${server.url}/t0ken`,
    ...(agent ? ["--agent", agent.label] : []),
  );
  const hook = {
    ...added,
    status: 200,
    attempts: [],
    taken: [],
    types: () => hook.taken.map((it) => it.type),
  };
  server.serve(async (request) => {
    const headers = Object.fromEntries(request.headers);
    const body = new Webhook(added.secret).verify(await request.text(), headers);
    const message = { ...body, id: headers["webhook-id"], path: new URL(request.url).pathname };
    hook.attempts.push(message);
    if (hook.status === 200) hook.taken.push(message);
    return new Response(null, { status: hook.status, headers: { location: "/elsewhere" } });
  });
  onTestFinished(async () => {
    await json("webhook", "remove", added.id);
    await server.close();
  });
  return hook;
}

describe("a webhook", () => {
  test("hears once of each turn of its agent's decisions, from when it was added", async () => {
    const [agent, other] = [await net.createAgent(), await net.createAgent()];
    await pay(agent, "before", "0.1");
    const hook = await givenWebhook(agent);
    await pay(other, "other", "0.1");
    await pay(agent, "too-much", "6");
    const held = await pay(agent, "large", "2");
    await eventually(() => expect(hook.types()).toEqual(["decision.rejected", "decision.held"]));
    expect(hook.taken[1].data).toMatchObject({
      agentId: agent.agentId,
      decisionId: held.decisionId,
      key: "large",
      terms: { title: "Pay 2 ETH" },
      url: `${net.url}/#/agents/${agent.agentId}/decisions/${held.decisionId}`,
    });
    await cancel(held);
    await eventually(() => expect(hook.types().slice(2)).toEqual(["decision.cancelled"]));

    expect(await json("webhook", "list")).toEqual([{ id: hook.id, url: hook.url, agentId: agent.agentId }]);
    expect((await failure("webhook", "add", hook.url, "--agent", agent.label)).code).toBe("conflict");
    expect((await failure("webhook", "add", "example")).code).toBe("invalid_input");
    expect((await failure("webhook", "remove", "wh_0")).code).toBe("not_found");
  });

  test("is retried across a restart, follows no redirect, and is not sent what a reorg undid", async () => {
    const agent = await net.createAgent();
    const hook = await givenWebhook(agent);
    hook.status = 307;
    const held = await pay(agent, "large", "2");
    const snapshot = await rpc("evm_snapshot");
    await cancel(held);
    await eventually(() => expect(hook.attempts.map(({ type }) => type)).toContain("decision.cancelled"));
    await net.halt(...net.committers);
    await rpc("evm_revert", snapshot);
    await rpc("anvil_mine", "0x8");
    hook.status = 200;
    await net.start(...net.committers);
    await eventually(() => expect(hook.taken).toEqual([hook.attempts[0]]));

    await json("decision", "confirm", agent.label, "--key", "large");
    await eventually(() => expect(hook.types()).toEqual(["decision.held", "decision.executed"]));
    expect(new Set(hook.attempts.map(({ path }) => path))).toEqual(new Set(["/t0ken"]));
    const logs = JSON.stringify(net.logs);
    expect(logs).toContain("status 307");
    for (const secret of [hook.secret.slice(6), "t0ken"]) expect(logs).not.toContain(secret);
  });

  test("has nothing of a source's, while the books keep a reference after its grant is revoked", async () => {
    const { payee, text } = invoice("chairs");
    const { agent, id, revoke } = await givenSource(net, { "zq.txt": `Invoice number: ZQ-771\n${text}` });
    const hook = await givenWebhook();
    await followUp(net, await net.ask(agent, `Please pay ${id}/zq.txt.`));
    await eventually(() =>
      expect(hook.taken).toMatchObject([{ type: "decision.executed", data: { key: null } }]),
    );
    expect(JSON.stringify(hook.taken[0].data)).not.toMatch(/zq|chairs/i);

    await revoke();
    await eventually(async () =>
      expect((await sdk.getHistory(net.connection, net.nodes, agent)).at(-1).record.parts).toContain(null),
    );
    async function readBooks() {
      const plan = await startFreePlan(net.rpcUrl, { lagEvery: 0 });
      const payments = await sdk.listPayments(through(plan), net.nodes, agent).finally(plan.stop);
      expect(payments).toMatchObject([{ payee, amount: parseEther("0.5"), reference: "ZQ-771" }]);
      return plan.calls.length;
    }
    const calls = await readBooks();
    await rpc("anvil_mine", "0x1f4", "0x0");
    expect(await readBooks()).toBeLessThanOrEqual(calls + 2);
  });

  test("costs an idle committer no RPC call", async () => {
    const agent = await net.createAgent();
    await pay(agent, "open", "2");
    const ended = await pay(agent, "large", "2");
    const proxy = await startRpcProxy(net.rpcUrl);
    const connection = cacheReads(through(proxy));
    const blocks = createBlockWatcher(connection, { confirmations: 1 });
    await net.halt(...net.committers);
    await net.committers[0].start({ connection, blocks });
    onTestFinished(async () => {
      await net.committers[0].stop();
      await net.committers[0].start();
      await proxy.stop();
    });
    const hook = await givenWebhook(agent);
    /** What is read at a new block. A slow machine can split a call in two, so this is tried until it does not. */
    async function callsForBlock() {
      proxy.calls.length = 0;
      await rpc("evm_mine");
      await blocks.refresh();
      await sleep(400);
      return proxy.calls
        .filter(({ method }) => method !== "eth_getBlockByNumber")
        .map(({ method }) => method);
    }
    await cancel(ended);
    await blocks.refresh();
    await eventually(() => expect(hook.types()).toEqual(["decision.cancelled"]));
    await eventually(async () => expect(await callsForBlock()).toEqual(["eth_call"]));
  });
});

describe("as days pass", () => {
  const team = useSlack(net);

  test("a paired approver and a webhook hear of a wait and its end drawing near, once each across a restart", async () => {
    const { slack } = team;
    const human = await team.create("human");
    await slack.command("bob", await slack.createChannel(), await team.sign("pair", "bob", { agent: human }));
    const agent = await net.createAgent({}, { approver: human.agentId });
    const hook = await givenWebhook(agent);
    const { channel } = await slack.api("bob", "conversations.open", { users: slack.ids.quorate });
    const inbox = async () =>
      (await slack.api("bob", "conversations.history", { channel: channel.id })).messages.filter(({ text }) =>
        text.includes(agent.name),
      );
    // Slack takes the first message, and its answer is lost.
    slack.faults["chat.postMessage"] = [(forward) => forward().then(() => new Response("", { status: 502 }))];
    const { decisionId } = await pay(agent, "zq-large", "2");
    await eventually(async () => expect(await inbox()).toHaveLength(1));
    await team.restart();
    await eventually(() => expect(slack.calls).toContain("conversations.history"));
    const [message] = await inbox();
    expect(message.text).toMatch(/waits for your signature, because it is above.*Pay 2 ETH/s);
    expect(JSON.stringify(message)).toContain(`/decisions/${decisionId}|Review and sign`);
    expect(JSON.stringify(message)).not.toContain("zq-large");

    await wait(6.5 * 86_400);
    await eventually(async () => expect(await inbox()).toHaveLength(2));
    await eventually(() => expect(hook.types()).toEqual(["decision.held", "decision.expiring"]));
    await team.restart();
    await wait(86_400);
    await eventually(() => expect(hook.taken.slice(2)).toMatchObject([{ data: { status: "expired" } }]));
    expect((await inbox()).map(({ text }) => text.startsWith("Reminder"))).toEqual([true, false]);
  });

  test("a webhook hears of a trigger's slot that was missed", async () => {
    const agent = await team.create("expert", {
      triggers: [{ name: "daily", schedule: "0 9 * * *", ask: "Hello." }],
    });
    const hook = await givenWebhook(agent);
    await eventually(async () =>
      expect(await json("trigger", "list", agent.label)).toMatchObject([{ next: expect.any(String) }]),
    );
    await wait(3 * 86_400);
    const data = { agentId: agent.agentId, trigger: "daily", status: "missed", decisionId: null };
    await eventually(() => expect(hook.taken[0]).toMatchObject({ type: "trigger.failed", data }));
  });
});
