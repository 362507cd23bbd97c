// A real `quorate node` and real commands, behind an RPC that acts like a free plan.
import { sleep } from "@quorate/protocol";
import { awaitChainRequest, requestIdIn, requestTransaction } from "@quorate/sdk";
import { parseEther } from "viem";
import { afterAll, expect, test } from "vitest";
import { startSolo } from "../src/rpc/solo.ts";

const cleanUp = new AsyncDisposableStack();
afterAll(() => cleanUp.disposeAsync(), 60_000);
const solo = await startSolo(cleanUp, { settings: { idleMs: 1_100 } });
const { chain, plans, quorate } = solo;
const { connection, testClient } = chain;
const { agentId, account } = await quorate("agent", "create", solo.agentFile("payer"));
await testClient.setBalance({ address: account, value: parseEther("10") });
await solo.mineEvery(200);

const payee = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const pay = (key, amount) => quorate("propose", "payer", "--key", key, "--send", amount, "--to", payee);
const logCalls = ({ calls }) => calls.filter(({ method }) => method === "eth_getLogs").length;

test("pays, holds, confirms and audits, and reads few logs however many blocks pass", async () => {
  expect((await pay("small", "0.5 ETH")).status).toBe("executed");
  expect((await pay("large", "2 ETH")).status).toBe("awaiting-human");
  await testClient.mine({ blocks: 1_000 });
  expect((await quorate("decision", "confirm", "payer", "--key", "large")).status).toBe("executed");
  await testClient.mine({ blocks: 1_000 });

  const listed = await quorate("decision", "list", "payer");
  expect(listed.map(({ key, status }) => `${key} ${status}`)).toEqual(["small executed", "large executed"]);
  expect(listed[1].txHashes).toHaveLength(2);
  expect(await quorate("audit", "payer")).toMatchObject({ ok: true, interactions: 2 });
  // A search of those blocks would take 200 calls.
  expect(logCalls(plans.commands)).toBeLessThan(60);
  expect(logCalls(plans.node)).toBeLessThan(30);
  expect(solo.node.log()).not.toMatch(/reorg|unknown transaction used/);
});

test("an idle node reads no logs, and still notices a request on chain", async () => {
  const before = logCalls(plans.node);
  await testClient.mine({ blocks: 1_000 });
  await sleep(2_500);
  expect(logCalls(plans.node)).toBe(before);

  const ask = requestTransaction(connection, {
    agentId,
    text: "Hello",
    deadline: Math.floor(Date.now() / 1_000) + 86_400,
  });
  const id = requestIdIn(connection, await chain.send(await chain.newAccount(), ask));
  expect((await awaitChainRequest(connection, id)).outcome).toBe("answered");
});

test("doctor says what the node will cost, and passes a free plan", async () => {
  // It measures the RPC's state in seconds, and the blocks that were mined at once above span none.
  await testClient.mine({ blocks: 128, interval: 1 });
  const { ok, checks } = await quorate("doctor");
  const detailOf = (name) => checks.find((check) => check.name === `rpc 1 ${name}`).detail;
  expect(detailOf("calls")).toMatch(
    /^The node makes up to 20,370 calls a day when idle.* room for 489 payments/,
  );
  expect(detailOf("logs")).toMatch(/^It gives the logs of 10 blocks at once/);
  expect(checks.filter(({ status }) => status === "failed")).toEqual([]);
  expect(ok).toBe(true);
});
