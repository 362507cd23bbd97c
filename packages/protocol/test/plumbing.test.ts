import { expect, test, vi } from "vitest";
import { createCache, lazy, memo, singleFlight } from "../src/index.ts";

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
