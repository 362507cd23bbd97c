import { noAction, randomHash } from "@quorate/protocol";
import { sql } from "kysely";
import { concat, getAddress, pad, slice } from "viem";
import { expect, test } from "vitest";
import { openReplica } from "../src/index.ts";
import { useHistories } from "./history.ts";

const { chain, newHistory } = await useHistories();
const randomAddress = () => getAddress(slice(randomHash(), 12));

test("past proposals are found by key, target or any word of their action, also once migrated", async () => {
  const { database, commit, recordOf, sync, replica, placeOf } = await newHistory();
  const [key, target] = [randomHash(), randomAddress()];
  const payees = Array.from({ length: 600 }, randomAddress);
  const data = concat(["0x12345678", ...payees.map((payee) => pad(payee))]).toLowerCase();
  const rejected = { attempt: 1, approved: false, needsHuman: false, deadline: 1, bounds: [] };
  const decided = (key, action) =>
    recordOf("", { verdict: { ...rejected, key, action: { ...noAction, ...action } } });
  await commit(
    await decided(key, {}),
    await recordOf(`Pay ${target}.`),
    await decided(randomHash(), { target }),
    await decided(randomHash(), { target, data }),
  );
  await sync();

  const find = async (sought, place?) =>
    (await replica.proposals(placeOf(place), sought)).map(({ seq }) => seq);
  async function expectFound() {
    expect(await find([key])).toEqual([1]);
    expect(await find([target])).toEqual([3, 4]);
    expect(await find([target], { basis: 3 })).toEqual([3]);
    expect(await find([payees[599]])).toEqual([4]);
    expect(await find([...payees, key])).toEqual([1, 4]);
    expect(await find([randomAddress()])).toEqual([]);
  }
  await expectFound();

  await sql`drop table mentions`.execute(database);
  await sql`update schema_versions set version = 4 where owner = 'memory'`.execute(database);
  await openReplica({ connection: chain.connection, database });
  await expectFound();
});
