import { expect, test } from "vitest";
import { onEachBlock } from "../src/follower.ts";
import { createLocks, createLogger, createNotifier, longPoll, repeat } from "../src/index.ts";

const FOR_EVER = 2 ** 30;

test("a long poll misses no notification that comes while it is looking", async () => {
  const notifier = createNotifier();
  let looks = 0;
  const look = async () => {
    if (++looks === 1) notifier.notify();
    return looks;
  };
  const { signal } = new AbortController();
  expect(
    await longPoll(notifier, { waitMs: FOR_EVER, signals: [signal], look, isReady: (count) => count === 2 }),
  ).toBe(2);
});

test("tasks under one key run in order past a failure, and other keys do not wait", async () => {
  const locked = createLocks();
  const gate = Promise.withResolvers();
  const ran = [];
  const first = locked("a", () => gate.promise);
  const second = locked("a", async () => ran.push("second"));
  await locked("b", async () => ran.push("other"));
  gate.reject(new Error("no"));
  await Promise.allSettled([first, second]);
  expect(ran).toEqual(["other", "second"]);
});

test("a loop outlives its failures, and logs a repeated one once", async () => {
  const lines = [];
  const stop = new AbortController();
  const log = createLogger("info", { write: (line) => lines.push(JSON.parse(line).reason) });
  const failures = ["down", "down", "slow"];
  await repeat({ name: "work", log, signal: stop.signal }, async () => {
    if (failures.length > 0) throw new Error(failures.shift());
    stop.abort();
  });
  expect(lines).toEqual(["down", "slow"]);
});

test("a follower is told of a reorg until a step has succeeded after it", async () => {
  const stop = new AbortController();
  const chain = [0, 0, 1, 1].map((reorgs, hash) => ({ reorgs, latest: { hash } }));
  let at = 0;
  const blocks = { current: async () => chain[at], next: async () => chain[++at] ?? stop.abort() };
  const steps = [];
  await onEachBlock(
    { name: "test", blocks, log: { warn() {} }, signal: stop.signal },
    (seen, isAfterReorg) => {
      if (steps.push([seen.latest.hash, isAfterReorg]) === 3) throw new Error("The RPC is down.");
    },
  );
  expect(steps).toEqual([
    [0, true],
    [1, false],
    [2, true],
    [2, true],
    [3, false],
  ]);
});
