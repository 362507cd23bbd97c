import { expect, test } from "vitest";
import { getProvenEntries } from "../src/internal.ts";
import { setUp } from "./chain/fixture.ts";

const { chain, connection, proxy, mint, commit } = await setUp();

test("a proven history is extended from its last block, and read again after a reorg", async () => {
  const { agentId } = await mint();
  await commit(agentId);
  const first = await getProvenEntries(connection, agentId);
  const snapshot = await chain.testClient.snapshot();
  await commit(agentId);

  const before = proxy.calls.length;
  const second = await getProvenEntries(connection, agentId, first);
  const reads = proxy.calls.slice(before).filter(({ method }) => method === "eth_getLogs");
  expect(Math.min(...reads.map(({ params }) => Number(params[0].fromBlock)))).toBe(first[0].blockNumber);
  expect(second).toEqual(await getProvenEntries(connection, agentId));
  expect(second.map(({ seq }) => seq)).toEqual([1, 2]);

  await chain.testClient.revert({ id: snapshot });
  await commit(agentId);
  const third = await getProvenEntries(connection, agentId, second);
  expect(third).toEqual(await getProvenEntries(connection, agentId));
  expect(third[1].record).not.toBe(second[1].record);
});
