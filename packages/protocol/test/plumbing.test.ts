import { expect, test, vi } from "vitest";
import { backoffMs, createCache, lazy, memo, readCapped, singleFlight } from "../src/index.ts";

test("a full cache drops the value that was used least recently", () => {
  const cache = createCache<number>(2).set("a", 1).set("b", 2);
  expect(memo(cache, "a", () => 9)).toBe(1);
  expect(memo(cache, "c", () => 3)).toBe(3);
  expect([...cache.keys()].sort()).toEqual(["a", "c"]);
});

test("a load is shared, and made again only after it has failed", async () => {
  const load = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue("up");
  const get = lazy(load);
  expect((await Promise.allSettled([get(), get()])).map((it) => it.status)).toEqual(["rejected", "rejected"]);
  expect([await get(), await get()]).toEqual(["up", "up"]);
  expect(load).toHaveBeenCalledTimes(2);
});

test("a late failure does not evict the value that replaced it", async () => {
  const entries = new Map();
  const old = Promise.withResolvers();
  memo(entries, "key", () => old.promise);
  entries.set("key", "new");
  old.reject(new Error("late"));
  await old.promise.catch(() => {});
  expect(entries.get("key")).toBe("new");
});

test("callers share a run only while it is under way", async () => {
  const running = new Map();
  let runs = 0;
  const run = (key) => singleFlight(running, key, async () => ++runs);
  expect(await Promise.all([run("a"), run("a"), run("b")])).toEqual([1, 1, 2]);
  expect(await run("a")).toBe(3);
  expect(running.size).toBe(0);
});

test("a pause doubles up to its limit, however many retries there have been", () => {
  expect([0, 1, 2, 5_000].map((n) => backoffMs(n, { firstMs: 100, maxMs: 300 }))).toEqual([
    100, 200, 300, 300,
  ]);
});

test("a body is read up to its limit, and an endless one is cancelled there", async () => {
  expect(await readCapped(new Response("four").body, 4)).toEqual(new TextEncoder().encode("four"));
  expect(await readCapped(null, 4)).toHaveLength(0);
  const cancel = vi.fn();
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(3)), cancel });
  expect(await readCapped(endless, 4)).toBeUndefined();
  expect(cancel).toHaveBeenCalledOnce();
});
