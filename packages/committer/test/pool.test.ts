import { openDatabase } from "@quorate/host";
import { randomHash } from "@quorate/protocol";
import { expect, test } from "vitest";
import { openPool } from "../src/member/pool.ts";
import { requestsIn } from "../src/store/requests.ts";
import { openStore } from "../src/store/tables.ts";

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
