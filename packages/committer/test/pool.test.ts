import { openDatabase } from "@quorate/host";
import { randomHash } from "@quorate/protocol";
import { expect, test } from "vitest";
import { openPool } from "../src/member/pool.ts";
import { requestsIn } from "../src/store/requests.ts";
import { openStore } from "../src/store/tables.ts";

const hash = (digit) => `0x${digit.repeat(64)}`;
const requestTo = (agentId, index, text) => ({
  version: 1,
  agentId,
  asker: `0x${String(index).padStart(40, "0")}`,
  session: randomHash(),
  text,
  deadline: 1,
  nonce: randomHash(),
  origin: { kind: "signed", signature: "0x" },
});

test.each([
  ["one asker", 512, () => 1, ""],
  ["many askers", 2_048, (index) => index, ""],
  ["long requests", 168, (index) => index, "x".repeat(200_000)],
])(
  "%s fill one agent's share of the pool at %i, and not another's",
  { timeout: 60_000 },
  async (_, room, askerOf, text) => {
    const pool = await openPool(requestsIn(await openStore(openDatabase(":memory:"))), performance);
    const add = (agentId, index) => pool.add(randomHash(), requestTo(agentId, askerOf(index), text), 1);
    for (let index = 0; index < room; index++) await add(1, index);
    await expect(add(1, room)).rejects.toMatchObject({ code: "rate_limited" });
    await add(2, room);
    expect(pool.all()).toHaveLength(room + 1);
  },
);

test("a restart brings back the last four jobs with their answers, and a reopened request without them", async () => {
  const store = requestsIn(await openStore(openDatabase(":memory:")));
  const restart = () => openPool(store, { now: () => 0 });
  const [requestId, request] = [hash("1"), requestTo(1, 1, "Hello.")];
  const pool = await restart();
  await pool.add(requestId, request, 1);
  const pin = { number: 1, hash: hash("2"), timestamp: 1 };
  for (const round of [1, 2, 3, 4, 5]) await pool.addJob({ agentId: 1, requestId, basis: 0, pin, round });
  const { id: jobId } = pool.get(requestId).rounds[3];
  for (const reason of ["First.", "Second."])
    await pool.addAnswer(requestId, jobId, request.asker, { reason, final: false });

  const { rounds } = (await restart()).get(requestId);
  expect(rounds).toEqual(pool.get(requestId).rounds);
  expect(
    rounds.map(({ assignment, ballots }) => [assignment.job.round, ballots.get(request.asker)?.reason]),
  ).toEqual([
    [2, undefined],
    [3, undefined],
    [4, undefined],
    [5, "First."],
  ]);

  await pool.end(requestId, { status: "committed", votes: [] });
  expect((await restart()).all()).toEqual([]);
  for (const { admitted } of await pool.settled(1)) await pool.reopen(admitted);
  expect((await restart()).all()).toMatchObject([{ id: requestId, request, rounds: [] }]);
});

test("a reorg can undo the ending of a request that was committed or made on chain, and of no other", async () => {
  const pool = await openPool(requestsIn(await openStore(openDatabase(":memory:"))), performance);
  const refused = { status: "refused", votes: [], code: "refused", reason: "No." };
  const onChain = { ...requestTo(1, 1, ""), origin: { kind: "chain", id: 1 } };
  for (const [digit, request, ending] of [
    ["1", requestTo(1, 1, ""), { status: "committed", votes: [] }],
    ["2", onChain, refused],
    ["3", onChain],
    ["4", requestTo(1, 1, '"kind":"chain"'), refused],
  ]) {
    await pool.add(hash(digit), request, Number(digit));
    if (ending) await pool.end(hash(digit), ending);
  }
  expect((await pool.settled(1)).map(({ admitted }) => admitted.requestId)).toEqual([hash("1"), hash("2")]);
});
