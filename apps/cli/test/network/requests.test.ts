import { agentRegistryAbi } from "@quorate/contracts";
import { committerRoutes, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData } from "viem";
import { describe, expect, test } from "vitest";
import { eventually, newAccount, useNetwork } from "./harness.ts";

const net = useNetwork();

describe("an answer", () => {
  test("is verified from every executor, and draws on its session alone", async () => {
    const agent = await net.createAgent();
    const first = await net.ask(agent, "The supplier is Brightwater Mills.");
    const second = await net.ask(agent, "Who is the supplier?");
    const elsewhere = await net.ask(agent, "Hello.", { session: "other" });

    expect([first.seq, second.seq, elsewhere.seq]).toEqual([1, 2, 3]);
    expect(second.response).toContain("Brightwater Mills");
    expect([second.memory.recent, elsewhere.memory.recent]).toEqual([[1], []]);
    expect(await sdk.audit(net.connection, net.nodes, agent)).toMatchObject({ ok: true, interactions: 3 });
  });

  test("is given once to a request that is sent again", async () => {
    const agent = await net.createAgent();
    const { outcome } = await net.submit(agent, { text: "Once." });
    const [first, again] = [await outcome(), await outcome()];
    expect(again.hash).toBe(first.hash);
    expect(await net.lengthOf(agent)).toBe(1);
  });

  test("sees every earlier answer of its session, even when all were asked at once", async () => {
    const agent = await net.createAgent();
    const answers = await Promise.all(["a", "b", "c"].map((text) => net.ask(agent, text)));
    const inOrder = answers.sort((a, b) => a.seq - b.seq).map(({ memory }) => memory.recent);
    expect(inOrder).toEqual([[], [1], [1, 2]]);
  });

  test("shares its commit with other sessions' answers", async () => {
    const agent = await net.createAgent();
    await net.halt(net.relayer);
    const sent = await Promise.all(
      ["a", "b", "c", "d", "e"].map((session) => net.submit(agent, { session })),
    );
    for (const { status } of sent) {
      for (const member of net.members) {
        await eventually(async () =>
          expect((await status(member)).votes.filter((vote) => vote.status === "valid")).toHaveLength(3),
        );
      }
    }
    await net.start(net.relayer);
    const answers = await Promise.all(sent.map(({ outcome }) => outcome()));
    expect(answers.map(({ seq }) => seq).sort()).toEqual([1, 2, 3, 4, 5]);
    expect(new Set(answers.map(({ txHash }) => txHash)).size).toBeLessThanOrEqual(2);
  });
});

describe("a request is refused", () => {
  test("from someone who is not an asker, or in someone else's name", async () => {
    const agent = await net.createAgent();
    const stranger = newAccount();
    const asking = { agentId: agent.agentId, text: "Hello." };
    await expect(sdk.ask(net.connection, net.clientOf(stranger), asking)).rejects.toMatchObject({
      code: "forbidden",
      message: expect.stringContaining("not among the askers"),
    });
    const forged = await sdk.signRequest(net.connection, { ...stranger, address: net.owner.address }, asking);
    await expect(sdk.sendRequest(net.connection, net.nodes, forged)).rejects.toMatchObject({
      code: "unauthenticated",
    });
    expect(await net.lengthOf(agent)).toBe(0);
  });

  test("when the history has moved from the head that it expects", async () => {
    const agent = await net.createAgent();
    const { head } = await sdk.getHistoryHead(net.connection, agent.agentId);
    const results = await Promise.allSettled(
      ["a", "b"].map((session) => net.ask(agent, "First!", { session, expectedHead: head })),
    );
    expect(results.map((result) => result.reason?.code ?? result.value.seq).sort()).toEqual([1, "conflict"]);
  });

  test("while the agent is paused, and taken again once it resumes", async () => {
    const agent = await net.createAgent();
    await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
    await expect(net.ask(agent, "Hello.")).rejects.toThrow(/is paused/);
    await net.send(sdk.resumeTransaction(net.connection, agent.agentId));
    expect((await net.ask(agent, "Hello.")).seq).toBe(1);
  });

  test("with the cause when the executors cannot run the lobe", async () => {
    const agent = await net.createAgent({ lobe: "nobody:has-this" });
    await expect(net.ask(agent, "Hello.")).rejects.toMatchObject({
      code: "agent_unavailable",
      message: expect.stringContaining("nobody:has-this"),
    });
  });
});

describe("a lobe's outage", () => {
  const outage = async () => {
    throw new Error("the model is down");
  };

  test("is no vote, and the request is tried again", async () => {
    const agent = await net.createAgent();
    net.lobes.push(outage, outage);
    const { status, outcome } = await net.submit(agent, { text: "Hello." });
    await eventually(async () =>
      expect(
        (await status()).votes.filter(({ reason }) => reason === "the model is down").length,
      ).toBeGreaterThan(1),
    );
    net.lobes.length = 0;
    expect((await outcome()).record.header.job.round).toBeGreaterThan(1);
  });

  test("that outlasts the deadline ends in an expiry that names it", async () => {
    const agent = await net.createAgent();
    net.lobes.push(outage, outage, outage);
    const { status, outcome } = await net.submit(agent, { text: "Hello.", deadlineSeconds: 60 });
    await eventually(async () => expect((await status()).votes).not.toEqual([]));
    await net.connection.client.request({ method: "evm_increaseTime", params: [120] });
    await net.connection.client.request({ method: "evm_mine" });
    await expect(outcome()).rejects.toMatchObject({
      code: "expired",
      message: expect.stringContaining("model is down"),
    });
  });
});

describe("records are served", () => {
  const readable = async (agent, account) =>
    (await sdk.getHistory(net.connection, net.clientOf(account), agent)).map(
      ({ record }) => record !== undefined,
    );

  test("whole to the owner and readers, their own to askers, and not at all to strangers", async () => {
    const [reader, asker, stranger] = [newAccount(), newAccount(), newAccount()];
    const agent = await net.createAgent({ askers: "anyone", readers: [reader.address] });
    const { record } = await net.ask(agent, "The owner's secret.");
    await sdk.ask(net.connection, net.clientOf(asker), {
      agentId: agent.agentId,
      text: "Mine.",
      session: "mine",
    });

    expect(await readable(agent, net.owner)).toEqual([true, true]);
    expect(await readable(agent, reader)).toEqual([true, true]);
    expect(await readable(agent, asker)).toEqual([false, true]);
    expect(await readable(agent, stranger)).toEqual([false, false]);

    const asStranger = net.clientOf(stranger);
    const asked = { agentId: agent.agentId, requestId: record.header.job.requestId, waitMs: 0 };
    const forbidden = { code: "forbidden" };
    await expect(asStranger.call(net.members[0], committerRoutes.requestStatus, asked)).rejects.toMatchObject(
      forbidden,
    );
    await expect(sdk.getDefinition(net.connection, asStranger, agent)).rejects.toMatchObject(forbidden);
    await expect(sdk.audit(net.connection, asStranger, agent)).rejects.toMatchObject(forbidden);
  });

  test("to none of the seller's readers once the agent is sold", async () => {
    const [reader, buyer] = [newAccount(), net.accounts.alice];
    const agent = await net.createAgent({ readers: [reader.address] });
    await net.ask(agent, "Before the sale.");
    const args = [net.owner.address, buyer.address, BigInt(agent.agentId)];
    const data = encodeFunctionData({ abi: agentRegistryAbi, functionName: "transferFrom", args });
    await net.send({
      to: net.connection.deployment.contracts.AgentRegistry,
      data,
      value: 0n,
      description: "sell",
    });

    expect(await readable(agent, reader)).toEqual([false]);
    expect(await readable(agent, buyer)).toEqual([true]);
    await expect(net.ask(agent, "After the sale.")).rejects.toMatchObject({ code: "agent_unavailable" });
  });

  test("and a definition is taken only if the registry holds its hash", async () => {
    const { agentId, definition } = await net.createAgent();
    const other = { ...definition, salt: randomHash(), readers: "anyone" };
    await expect(
      sdk.publishDefinition(net.connection, net.nodes, { agentId, definition: other }),
    ).rejects.toMatchObject({
      code: "conflict",
    });
  });
});
