import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "@quorate/host";
import { commitTransaction } from "@quorate/sdk/internal";
import { keccak256, parseEther, parseGwei, parseTransaction } from "viem";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  chain,
  client,
  connection,
  holdBlocks,
  inPool,
  landed,
  lengthOf,
  mine,
  mintAgent,
  onBroadcast,
  owner,
  payment,
  pooled,
  reaches,
  refusal,
  setUp,
  startRelayer,
  statusOf,
  testClient,
  until,
} from "./world.ts";

const sentBy = (relayer) => relayer.broadcasts().map((signed) => parseTransaction(signed));
const swallow = onBroadcast((signed) => ({ result: keccak256(signed) }));

async function setBaseFee(gwei) {
  await testClient.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei(gwei) });
  await mine();
}

test("broadcasts fail for a while as work arrives, and the queue then drains with no nonce gap", async () => {
  const { member, agent, relayer } = await setUp();
  const agents = [agent, await mintAgent(member), await mintAgent(member), await mintAgent(member)];
  const failures = [
    "drop",
    { status: 502, body: "Bad Gateway" },
    refusal("no backend for /v3/secret-api-key"),
  ];
  let count = 0;
  relayer.proxy.inject(onBroadcast(() => failures[count++ % failures.length]));
  for (const each of agents) {
    const before = count;
    member.offer(await member.certify(each));
    await until(() => expect(count).toBeGreaterThan(before));
  }
  await relayer.says("not taking transactions");
  relayer.proxy.inject();

  for (const each of agents) await landed(each);
  expect(sentBy(relayer).map(({ nonce }) => nonce)).toEqual([0, 1, 2, 3]);
  expect(relayer.logged("secret-api-key")).toEqual([]);
});

test.each(["replacement transaction underpriced", "could not replace existing tx"])(
  "answers %j with the same nonce and both fees up by a tenth, to the ceiling",
  async (message) => {
    await setBaseFee("1");
    const feeCeiling = parseGwei("4.5");
    const { member, agent, relayer } = await setUp({
      limits: { feeCeiling },
      fault: onBroadcast(() => refusal(message)),
    });
    member.offer(await member.certify(agent));
    await relayer.says("fee ceiling of 4.5 gwei");

    const sent = sentBy(relayer);
    expect(sent.length).toBeGreaterThan(2);
    for (const [index, later] of sent.slice(1).entries()) {
      expect(later.nonce).toBe(0);
      expect(later.maxFeePerGas).toBeLessThanOrEqual(feeCeiling);
      for (const fee of ["maxFeePerGas", "maxPriorityFeePerGas"]) {
        expect(later[fee] * 10n).toBeGreaterThanOrEqual(sent[index][fee] * 11n);
      }
    }
    relayer.proxy.inject();
    await landed(agent);
  },
);

describe("finds the receipt", () => {
  test.each([
    ["is answered `already known`", refusal("already known")],
    ["loses its answer", "drop"],
    ["times out at a gateway", { status: 504, body: "Gateway Timeout" }],
  ])("when a broadcast that is mined %s", async (_, answer) => {
    const { member, agent, relayer } = await setUp({
      fault: onBroadcast((_, forward) => forward().then(() => answer)),
    });
    const invoice = payment(agent);
    member.offer(await member.certify(agent, invoice));
    await relayer.says("transaction mined");
    expect(relayer.broadcasts().map((signed) => keccak256(signed))).toEqual([
      relayer.logged("transaction mined")[0].hash,
    ]);
    expect(await invoice.paid()).toBe(invoice.value);
  });

  test("when the first of two is mined after a bump", async () => {
    const { member, agent, relayer } = await setUp({ limits: { bumpAfterMs: 100 }, fault: swallow });
    member.offer(await member.certify(agent));
    await relayer.says("transaction sent");
    // A block that comes while it is being sent again has not passed it over.
    await until(() => mine().then(() => expect(relayer.logged("raised the fees")).not.toEqual([])));

    const [first] = relayer.broadcasts();
    const hash = await client.sendRawTransaction({ serializedTransaction: first });
    await relayer.says("transaction mined");
    expect(relayer.logged("transaction mined")).toMatchObject([{ hash }]);
    expect(await relayer.mined()).toBe(1);
  });
});

test("raises the fees of a transaction that the base fee has left behind", async () => {
  const { member, agent, relayer } = await setUp({ limits: { bumpAfterMs: 100 } });
  await holdBlocks();
  onTestFinished(() => setBaseFee("1"));
  member.offer(await member.certify(agent));
  await inPool(relayer);
  await setBaseFee("50");
  expect(await lengthOf(agent)).toBe(0);
  await until(async () =>
    expect(BigInt((await pooled(relayer))[0].maxFeePerGas)).toBeGreaterThan(parseGwei("50")),
  );
  await mine();
  expect([await lengthOf(agent), await relayer.mined()]).toEqual([1, 1]);
});

describe("killed at a broadcast", () => {
  test.each(["was lost", "was mined"])("that %s, it resumes from its journal alone", async (fate) => {
    const folder = mkdtempSync(join(tmpdir(), "relayer-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, "store.db");
    const { member, agent, relayer } = await setUp({ database: openDatabase(path) });
    const invoice = payment(agent);

    // The store is closed as the broadcast leaves, so nothing that the relayer does afterwards is kept.
    const killed = Promise.withResolvers();
    relayer.proxy.inject(
      onBroadcast(async (_, forward) => {
        await relayer.database.destroy();
        if (fate === "was mined") await forward();
        killed.resolve();
        return "hang";
      }),
    );
    member.offer(await member.certify(agent, invoice));
    await killed.promise;
    await relayer.stop();
    member.withdrawOffers();

    const next = await startRelayer([member], { account: relayer.account, database: openDatabase(path) });
    await next.says("transaction mined");
    expect(next.logged("transaction mined")).toMatchObject([{ hash: keccak256(relayer.broadcasts()[0]) }]);
    expect([await invoice.paid(), await next.mined()]).toEqual([invoice.value, 1]);
  });

  test("with its store wiped, it outbids its own forgotten transaction", async () => {
    const { member, agent, relayer } = await setUp();
    const other = await mintAgent(member);
    await holdBlocks();
    member.offer(await member.certify(agent));
    await inPool(relayer);
    await relayer.stop();
    member.withdrawOffers();

    const next = await startRelayer([member], { account: relayer.account });
    member.offer(await member.certify(other));
    await next.says("raised the fees");
    await mine();
    expect([await lengthOf(other), await next.mined()]).toEqual([1, 1]);
  });
});

describe("says why it waits, and goes on when it can", () => {
  test("out of gas money", async () => {
    const { member, agent, relayer } = await setUp();
    const { address } = relayer.account;
    await testClient.setBalance({ address, value: 1n });
    member.offer(await member.certify(agent));
    await relayer.says("an offered task was not sent", 2);
    expect(relayer.logged("relayer is waiting")).toMatchObject([
      { reason: expect.stringContaining(`Send funds to ${address}`) },
    ]);
    await testClient.setBalance({ address, value: parseEther("1") });
    await landed(agent);
  });

  test("out of gas money between signing and broadcasting", async () => {
    const { member, agent, relayer } = await setUp();
    const { address } = relayer.account;
    relayer.proxy.inject(
      onBroadcast(() => testClient.setBalance({ address, value: 1n }).then(() => undefined)),
    );
    member.offer(await member.certify(agent));
    await relayer.says(`Send funds to ${address}`);
    relayer.proxy.inject();
    await until(async () => {
      await testClient.setBalance({ address, value: parseEther("1") });
      expect(await lengthOf(agent)).toBe(1);
    });
    expect(relayer.broadcasts()).toHaveLength(1);
  });

  test("with fees above the ceiling", async () => {
    const { member, agent, relayer } = await setUp({ limits: { feeCeiling: parseGwei("10") } });
    await setBaseFee("100");
    member.offer(await member.certify(agent));
    await relayer.says("fee ceiling of 10 gwei");
    expect(relayer.broadcasts()).toEqual([]);
    await setBaseFee("1");
    await landed(agent);
  });

  test("with the RPC down", async () => {
    const { member, agent, relayer } = await setUp();
    relayer.proxy.inject(() => "drop");
    member.offer(await member.certify(agent));
    await relayer.says("relayer is waiting");
    relayer.proxy.inject();
    await landed(agent);
  });
});

describe("a transaction that is overtaken while it is pending", () => {
  test("gives its nonce to an empty one when a rival lands", async () => {
    const { member, agent, relayer } = await setUp({ fault: swallow });
    const rival = await member.certify(agent);
    member.offer(await member.certify(agent));
    await relayer.says("transaction sent");
    relayer.proxy.inject();
    await chain.send(owner, commitTransaction(connection, rival, { execute: false }));
    await relayer.says("transaction mined");
    expect(relayer.logged("transaction mined")).toMatchObject([{ nonce: 0, gasUsed: 21_000 }]);
  });

  test("commits alone when its action would now revert", async () => {
    const { member, agent, relayer } = await setUp({ fault: swallow });
    const invoice = payment(agent);
    member.offer(await member.certify(agent, invoice));
    await relayer.says("transaction sent");
    relayer.proxy.inject();
    await testClient.setBalance({ address: agent.account, value: 0n });
    await mine();
    await reaches(invoice, "approved");
    expect(await relayer.mined()).toBe(1);
  });

  test("is sent again under a new nonce when something else uses the key", async () => {
    const { member, agent, relayer } = await setUp({ fault: swallow });
    member.offer(await member.certify(agent));
    await relayer.says("transaction sent");
    relayer.proxy.inject();
    await chain.send(relayer.account, { to: owner.address, value: 1n });
    await landed(agent);
    expect(sentBy(relayer).map(({ nonce }) => nonce)).toEqual([0, 1]);
  });
});

test("commits alone after an action that passed its gas estimate reverts in the block", async () => {
  const { member, agent, relayer } = await setUp();
  const invoice = payment(agent);
  const fund = (value) => testClient.setBalance({ address: agent.account, value });
  await holdBlocks();
  member.offer(await member.certify(agent, invoice));
  await inPool(relayer);
  await fund(0n);
  await mine();
  await fund(invoice.value);
  await relayer.says("transaction reverted");

  await inPool(relayer);
  await mine();
  expect(await statusOf(invoice)).toBe("approved");
});

test("a transaction that the RPC will never take does not block the others for good", async () => {
  const { member, agent, relayer } = await setUp({ limits: { bumpAfterMs: 100 } });
  const other = await mintAgent(member);
  const unwanted = await member.certify(agent);
  const record = unwanted.commit.entries[0].record.slice(2);
  relayer.proxy.inject(
    onBroadcast((signed) => (signed.includes(record) ? refusal("oversized data") : undefined)),
  );
  member.offer(unwanted);
  await relayer.says("the RPC refused a transaction");
  member.offer(await member.certify(other));
  await landed(other);
});
