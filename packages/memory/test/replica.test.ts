import { hashRecord } from "@quorate/protocol";
import { getPin } from "@quorate/sdk";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { asked, useHistories } from "./history.ts";

const { chain, proxy, account, newHistory } = await useHistories();

describe("a replica", () => {
  test("takes a staged body when its hash lands, and needs no supplier", async () => {
    const { agentId, replica, recordOf, commit, follow } = await newHistory();
    const record = await recordOf("One.");
    await replica.stage(agentId, [record], 2 ** 39);
    expect(await replica.answerTo(agentId, record.header.job.requestId)).toBeUndefined();
    await commit(record);
    expect((await follow()).history.length).toBe(1);
    expect(await replica.fill(agentId, 1, [])).toBeUndefined();
    expect(await replica.answerTo(agentId, record.header.job.requestId)).toMatchObject({ seq: 1, record });
  });

  test("takes no body that is altered, partial or for another hash, and goes on to the next supplier", async () => {
    const { agentId, replica, recordOf, commit, follow } = await newHistory();
    const record = await recordOf("One.");
    await commit(record);
    await follow();
    const [request, response] = record.parts;
    const liars = [
      async () => [{ ...record, parts: [request, { ...response, text: "Altered." }] }],
      async () => [{ ...record, parts: [request, null] }],
      async () => [await recordOf("Another.")],
      () => Promise.reject(new Error("down")),
    ];
    expect(await replica.fill(agentId, 1, liars)).toBe(1);
    expect(await replica.fill(agentId, 1, [...liars, async () => [record]])).toBeUndefined();
    expect((await replica.read(agentId, [hashRecord(record)]))[0].record).toEqual(record);
  });

  test("sees the gap when a lagging RPC gives too few logs, and stores nothing until it is closed", async () => {
    const { say, sync, recent } = await newHistory();
    for (const text of ["One.", "Two.", "Three."]) await say(text);
    proxy.inject(async ({ method }, forward) =>
      method === "eth_getLogs" ? { result: (await forward()).result.toSpliced(1, 1) } : undefined,
    );
    await expect(sync()).rejects.toThrow(/do not match its history/);
    expect(await recent()).toEqual([]);
    proxy.inject();
    await sync();
    expect(asked(await recent())).toEqual(["One.", "Two.", "Three."]);
  });

  test("deletes nothing when the RPC is only behind", async () => {
    const { say, sync, follow, recent, onRewind } = await newHistory();
    await say("One.");
    const earlier = await getPin(chain.connection);
    await say("Two.");
    await sync();
    expect(await follow(earlier)).toMatchObject({ history: { length: 1 }, status: "ahead" });
    expect(asked(await recent())).toEqual(["One.", "Two."]);
    expect(onRewind).not.toHaveBeenCalled();
  });

  test("rewinds after a reorg, and still has a body when it lands again", async () => {
    const { say, recordOf, commit, sync, follow, recent, onRewind } = await newHistory();
    await say("One.");
    const id = await chain.testClient.snapshot();
    const dropped = await recordOf("Dropped.");
    await commit(dropped);
    await sync();

    await chain.testClient.revert({ id });
    await say("Rival.");
    await sync();
    expect(asked(await recent())).toEqual(["One.", "Rival."]);
    expect(onRewind).toHaveBeenCalledOnce();
    await commit(dropped);
    await follow();
    expect(asked(await recent())).toEqual(["One.", "Rival.", "Dropped."]);
  });

  test("follows a commit that a reorg mines again in another block", async () => {
    const { agentId, replica, recordOf, commit, sync } = await newHistory();
    const record = await recordOf("One.");
    const id = await chain.testClient.snapshot();
    await commit(record);
    await sync();
    await chain.testClient.revert({ id });
    await chain.testClient.mine({ blocks: 2 });
    await commit(record);
    const block = await getPin(chain.connection);
    await replica.follow(agentId, block, 1);
    expect(await replica.at(agentId, 1)).toMatchObject({ blockNumber: block.number, record });
  });

  test("corrects the block of an earlier commit after a reorg that left the last one in place", async () => {
    const { agentId, database, replica, say, sync } = await newHistory();
    await say("One.");
    await say("Two.");
    await sync();
    const { blockNumber, record } = await replica.at(agentId, 1);
    await sql`update records set block_number = block_number - 1 where seq = 1`.execute(database);
    await replica.follow(agentId, await getPin(chain.connection), 1);
    expect(await replica.at(agentId, 1)).toMatchObject({ blockNumber, record });
  });

  test("uses no damaged body, and replaces it", async () => {
    const { database, say, sync, recent } = await newHistory();
    await say("Pay 10.");
    await sync();
    await sql`update parts set body = replace(body, 'Pay 10', 'Pay 90')`.execute(database);
    await expect(recent()).rejects.toMatchObject({ code: "corrupt" });
    await sync();
    expect(asked(await recent())).toEqual(["Pay 10."]);
  });
});

describe("short-term memory", async () => {
  const { recordOf, commit, sync, recent } = await newHistory();
  // With its answer, each of these is 3 tokens but the second, which is 12.
  const texts = ["a", "b".repeat(40), "c", "d"];
  await commit(
    ...(await Promise.all([...texts.map((text) => recordOf(text)), recordOf("e", { session: "other" })])),
  );
  await sync();

  test.each([
    [{}, "abcd"],
    [{ session: "other" }, "e"],
    [{ basis: 2 }, "ab"],
    [{ memoryFrom: 3 }, "cd"],
    [{ memory: { recent: 1 } }, "d"],
    [{ memory: { recent: 0 } }, ""],
    [{ memory: { recentTokens: 18 } }, "bcd"],
    [{ memory: { recentTokens: 17 } }, "cd"],
    [{ memory: { recentTokens: 2 } }, ""],
  ])("with %j holds %j", async (place, expected) => {
    const initials = asked(await recent(place)).map(([initial]) => initial);
    expect(initials.join("")).toBe(expected);
  });

  test("labels each item with its author, time and kind", async () => {
    expect((await recent({ basis: 1 })).map(({ item }) => item)).toEqual([
      { seq: 1, part: 0, author: account.address, time: 1_000, kind: "evidence", text: "a" },
      { seq: 1, part: 1, author: "agent", time: 1_000, kind: "interpretation", text: "Noted." },
    ]);
  });
});
