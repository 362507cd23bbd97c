import { openDatabase } from "@quorate/host";
import { classifyBroadcast, randomHash } from "@quorate/protocol";
import { bumpedFees } from "@quorate/sdk/internal";
import { zeroAddress } from "viem";
import { expect, test } from "vitest";
import { createRetries } from "../src/intake/retries.ts";
import { statuses } from "../src/pending/broadcaster.ts";
import { openJournal, openStore } from "../src/pending/journal.ts";
import { createRevertCounts } from "../src/submit/reverts.ts";

const fees = (maxFeePerGas, maxPriorityFeePerGas) => ({ maxFeePerGas, maxPriorityFeePerGas });

test.each([
  ["adds an eighth to both fees", fees(800n, 80n), 1n, 10_000n, fees(901n, 91n)],
  ["raises a tip of nothing", fees(800n, 0n), 1n, 10_000n, fees(901n, 1n)],
  ["catches up with the market", fees(800n, 80n), 2_000n, 10_000n, fees(4_000n, 91n)],
  ["stops at the ceiling", fees(800n, 800n), 2_000n, 890n, fees(890n, 890n)],
  ["is not made when the ceiling leaves under a tenth", fees(800n, 80n), 1n, 879n, undefined],
])("a bump %s", (_, last, baseFee, ceiling, expected) => {
  expect(bumpedFees(last, { baseFee, tip: 0n }, ceiling)).toEqual(expected);
});

test.each([
  ["already known", "accepted"],
  ["transaction already imported", "accepted"],
  ["Known transaction: 0xabc", "accepted"],
  ["nonce too low: next nonce 4, tx nonce 3", "nonce-used"],
  ["max fee per gas less than block base fee", "underpriced"],
  ["insufficient funds for gas * price + value", "unfunded"],
  ["unknown transaction type", "failed"],
])("the answer %j means %s", (answer, status) => {
  expect(statuses[classifyBroadcast(answer)]).toBe(status);
});

test("tries at a task that would revert come twice as far apart, up to half a minute", () => {
  let now = 0;
  const retries = createRetries(() => now);
  const id = randomHash();
  const pauses = [];
  while (pauses.length < 9) {
    expect(retries.isDue(id)).toBe(true);
    retries.start(id);
    retries.finish(id, { status: "blocked" });
    expect(retries.backingOff()).toEqual([id]);
    pauses.push(retries.nextMs());
    now += retries.nextMs();
  }
  expect(pauses).toEqual([250, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 30_000, 30_000]);
});

test("an action that reverts in every block is paid for eleven times in a week", () => {
  let now = 0;
  const reverts = createRevertCounts(() => now);
  const task = { kind: "execute", decisionId: randomHash() };
  let paid = 0;
  for (; now < 7 * 86_400_000; now += 1_000) {
    if (reverts.isBackingOff(task)) continue;
    reverts.add(task);
    paid++;
  }
  expect(paid).toBe(11);
});

test("a journal is not applied to a chain that was reset, and a damaged one is refused", async () => {
  const store = await openStore(openDatabase(":memory:"));
  const deployment = { chainId: 1, startBlockHash: randomHash() };
  const open = (changes) => openJournal(store, { ...deployment, ...changes }, zeroAddress);
  const call = { to: zeroAddress, data: "0x", gas: 21_000 };
  const slot = { version: 1, nonce: 7, call, fees: fees(2n, 1n), signed: "0x02", hashes: [randomHash()] };
  await (await open()).write(slot);

  expect((await open()).pending()).toEqual([slot]);
  expect((await open({ startBlockHash: randomHash() })).nextNonce()).toBe(0);
  await store.updateTable("relayer_journal").set({ body: "{" }).execute();
  await expect(open()).rejects.toMatchObject({
    code: "corrupt",
    message: expect.stringContaining("nonce 7"),
  });
});
