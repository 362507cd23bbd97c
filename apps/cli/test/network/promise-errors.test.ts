import { startRpcProxy } from "@quorate/deploy/testing";
import { committerRoutes, QuorateError } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther } from "viem";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork({ graceMs: 250 });

const { submitRequest, requestStatus, withdrawRequest } = committerRoutes;
const lost = () => Promise.reject(new QuorateError("unavailable", "It did not answer."));
const failureOf = (work) =>
  work.then(
    (result) => expect.unreachable(`It gave ${result}`),
    (error) => error,
  );

/** The owner's client, whose calls pass through `meddle` with the member's index. */
const meddled = (meddle) => ({
  ...net.nodes,
  call(member, route, input, options) {
    const index = net.members.findIndex(({ account }) => account === member.account);
    return meddle({
      index,
      route,
      pass: (changes) => net.nodes.call(member, route, input, { ...options, ...changes }),
    });
  },
});

/** A connection whose RPC fails as `proxy.inject` says. */
async function behindProxy() {
  const proxy = await startRpcProxy(net.rpcUrl);
  onTestFinished(() => proxy.stop());
  const { deployment } = net.connection;
  const client = sdk.createChainClient({ rpcUrl: proxy.url, chainId: deployment.chainId });
  return { proxy, connection: { client, deployment } };
}

/** Moves this process's clock on, so that nobody waits out a caller's patience. */
function skip(ms) {
  const { now } = Date;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + ms);
  onTestFinished(() => clock.mockRestore());
}

const broken = { error: { code: -32000, message: "the backend fell over" } };

describe("an RPC error after the commit", () => {
  test("is retried, and failing that the error says that it was committed and gives the key", async () => {
    const { agentId } = await net.createAgent();
    const { proxy, connection } = await behindProxy();
    const proposal = {
      key: "invoice-1",
      attempt: 1,
      action: payment(newAccount().address, "1"),
      toleranceBps: 0,
    };
    const interaction = await (await net.submit({ agentId }, { proposal })).outcome();

    let failures = 2;
    proxy.inject(() => (failures-- > 0 ? broken : undefined));
    expect((await sdk.awaitDecision(connection, interaction)).status).toBe("executed");

    proxy.inject(() => broken);
    const errors = await Promise.all([
      failureOf(sdk.awaitDecision(connection, interaction)),
      failureOf(sdk.getFollowUps(connection, interaction)),
    ]);
    for (const error of errors) {
      expect(error).toMatchObject({ outcome: "happened", subject: { key: "invoice-1", seq: 1 } });
      expect(error.message).toContain(`quorate decision show ${agentId} --key invoice-1`);
      expect(error.message).not.toMatch(/again/);
    }
  });

  test("that hides the interaction itself is reported as a commit, on the members' word", async () => {
    const { agentId } = await net.createAgent();
    const { proxy, connection } = await behindProxy();
    proxy.inject(({ method }) => (method === "eth_getLogs" ? broken : undefined));
    const told = new Set();
    const nodes = meddled(async ({ index, pass }) => {
      const answer = await pass();
      if (answer.status === "committed") told.add(index);
      return answer;
    });
    const failure = failureOf(sdk.ask(connection, nodes, { agentId, text: "Hello." }));
    await eventually(() => expect(told.size).toBe(5));
    skip(61_000);
    expect(await failure).toMatchObject({ outcome: "happened", subject: { seq: 1 } });
  });
});

describe("a request that may have left", () => {
  test("times out when nodes stall, and is paid once when they resume", async () => {
    const agent = await net.createAgent();
    const payee = newAccount().address;
    const resumed = Promise.withResolvers();
    const stalled = meddled(({ pass }) => {
      resumed.promise.then(() => pass({ signal: undefined })).catch(() => {});
      return lost();
    });
    const options = { agentId: agent.agentId, key: "invoice-1", action: payment(payee, "1") };
    const error = await failureOf(sdk.propose(net.connection, stalled, options));
    expect(error).toMatchObject({ code: "timeout", outcome: "may-still", subject: { key: "invoice-1" } });

    resumed.resolve();
    await eventually(async () => expect(await net.balanceOf(payee)).toBe(parseEther("1")));
    expect(await sdk.propose(net.connection, net.nodes, options)).toMatchObject({ repeated: true });
  });

  test("is answered though every reply to its submission is lost", async () => {
    const { agentId } = await net.createAgent();
    const nodes = meddled(({ route, pass }) => (route === submitRequest ? pass().then(lost) : pass()));
    expect((await sdk.ask(net.connection, nodes, { agentId, text: "Hello." })).seq).toBe(1);
  });

  test("did not happen if no member took a connection, unless it may have been sent before", async () => {
    const agent = await net.createAgent();
    const request = await sdk.signRequest(net.connection, net.owner, { ...agent, text: "Hello." });
    await net.halt(...net.committers);
    // The first calls use up the connections that were kept alive.
    await Promise.allSettled(net.members.map((it) => net.nodes.call(it, submitRequest, { request })));
    await expect(net.ask(agent, "Hello.")).rejects.toMatchObject({
      code: "network_down",
      outcome: "did-not",
    });
    await expect(sdk.sendRequest(net.connection, net.nodes, request)).rejects.toMatchObject({
      code: "network_down",
      outcome: "may-still",
    });
  });
});

describe("a refusal", () => {
  test("is final once every member has stored it, though its cause is then mended", async () => {
    const agent = await net.createAgent();
    await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
    const call = vi.fn(net.nodes.call);
    const nodes = { ...net.nodes, call };
    const refusal = { code: "agent_unavailable", outcome: "did-not" };
    await expect(sdk.ask(net.connection, nodes, { ...agent, text: "Hello." })).rejects.toMatchObject(refusal);

    await net.send(sdk.resumeTransaction(net.connection, agent.agentId));
    await net.halt(...net.committers);
    await net.start(...net.committers);
    const { request } = call.mock.calls[0][2];
    await expect(sdk.sendRequest(net.connection, net.nodes, request)).rejects.toMatchObject(refusal);
    expect(await net.lengthOf(agent)).toBe(0);
  });

  test("that may pass leaves the holder of a signed request free to send it again", async () => {
    const agent = await net.createAgent();
    await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
    const request = await sdk.signRequest(net.connection, net.owner, { ...agent, text: "Hello." });
    const send = () => sdk.sendRequest(net.connection, net.nodes, request);
    await expect(send()).rejects.toMatchObject({ code: "agent_unavailable", outcome: "may-still" });
    await net.send(sdk.resumeTransaction(net.connection, agent.agentId));
    expect((await send()).seq).toBe(1);
  });

  test("keeps its code, and is not final, while one member is silent", async () => {
    const { agentId } = await net.createAgent({ askers: [] });
    const nodes = meddled(({ index, pass }) => (index === 4 ? lost() : pass()));
    const ask = (as) => sdk.ask(net.connection, as, { agentId, text: "Hello." });
    await expect(ask(nodes)).rejects.toMatchObject({ code: "forbidden", outcome: "may-still" });
    await expect(ask(net.nodes)).rejects.toMatchObject({ code: "forbidden", outcome: "did-not" });
  });

  test("by two liars is not believed, nor used to withdraw the request", async () => {
    const { agentId } = await net.createAgent();
    const routes = new Set();
    const nodes = meddled(({ index, route, pass }) => {
      routes.add(route);
      if (index > 1) return pass();
      if (route !== requestStatus) return Promise.reject(new QuorateError("forbidden", "No."));
      return { status: "refused", votes: [], code: "refused", reason: "No." };
    });
    expect((await sdk.ask(net.connection, nodes, { agentId, text: "Hello." })).seq).toBe(1);
    expect(routes).not.toContain(withdrawRequest);
  });

  test("by members that have signed is not reported, and the certificate lands", async () => {
    const agent = await net.createAgent();
    await net.halt(net.relayer);
    const { request, status, outcome } = await net.submit(agent, { text: "Hello." });
    await eventually(async () => expect((await status()).wait).toBe("relayer"));
    expect(await sdk.withdrawRequest(net.connection, net.nodes, request)).toMatchObject({
      outcome: "may-still",
      signedUntil: expect.any(Number),
    });
    await net.start(net.relayer);
    expect((await outcome()).seq).toBe(1);
  });
});

test("only its asker or the owner can find or withdraw a request", async () => {
  const [proposer, stranger] = [newAccount(), newAccount()];
  const { agentId } = await net.createAgent({ proposers: "anyone" });
  await net.halt(...net.executors);
  const proposal = { key: "k", attempt: 1, action: payment(newAccount().address, "1"), toleranceBps: 0 };
  const request = await sdk.signRequest(net.connection, proposer, { agentId, text: "", proposal });
  await net.nodes.call(net.members[0], submitRequest, { request });

  const find = (as) => sdk.findUndecided(net.connection, net.clientOf(as), { agentId, key: "k" });
  const withdraw = (as) => sdk.withdrawRequest(net.connection, net.clientOf(as), request);
  expect(await find(stranger)).toEqual([]);
  expect(await withdraw(stranger)).toMatchObject({ outcome: "may-still", refusedBy: 0 });
  expect(await find(proposer)).toMatchObject([{ isPending: true, wait: "executors" }]);
  expect(await withdraw(net.owner)).toMatchObject({ outcome: "did-not" });
  expect(await find(proposer)).toMatchObject([
    { outcome: "did-not", cause: expect.stringContaining("withdrawn") },
  ]);
});
