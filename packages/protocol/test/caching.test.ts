import { getEventListeners, once } from "node:events";
import { hashTypedData, zeroAddress, zeroHash } from "viem";
import { expect, test } from "vitest";
import { hashJson, requestIdOf, requestTypedData, within } from "../src/index.ts";

test("a hash follows an object that is changed in place, and its tag", () => {
  const value = { nested: { amount: 1n } };
  const before = hashJson("record", value);
  expect(hashJson("part", value)).not.toBe(before);
  expect(hashJson("record", value)).toBe(before);
  value.nested.amount = 2n;
  expect(hashJson("record", value)).toBe(hashJson("record", { nested: { amount: "2" } }));
  expect(hashJson("record", value)).not.toBe(before);
});

test("a request's ID is its own digest on each deployment, whatever was asked before", () => {
  const origin = { kind: "signed", signature: "0x" };
  const fields = {
    version: 1,
    agentId: 1,
    asker: zeroAddress,
    session: zeroHash,
    deadline: 1,
    nonce: zeroHash,
  };
  const request = { ...fields, origin };
  for (const chainId of [1, 2]) {
    for (const InteractionLedger of [zeroAddress, `0x${"1".repeat(40)}`]) {
      for (const text of ["Pay.", "Do not pay."]) {
        const deployment = { chainId, contracts: { InteractionLedger } };
        request.text = text;
        expect(requestIdOf(deployment, request)).toBe(hashTypedData(requestTypedData(deployment, request)));
      }
    }
  }
});

test("a task's signal follows the others and the time, and leaves no listener on them", async () => {
  const reasonOf = async (signal) => (signal.aborted || (await once(signal, "abort"))) && signal.reason;
  const outer = new AbortController();
  const signals = [undefined, outer.signal];
  expect(await within({ signals, timeoutMs: 1 }, reasonOf)).toMatchObject({ name: "TimeoutError" });
  await expect(within({ signals }, () => Promise.reject(new Error("Failed.")))).rejects.toThrow("Failed.");
  expect(getEventListeners(outer.signal, "abort")).toEqual([]);

  const waiting = within({ signals }, reasonOf);
  outer.abort("stopped");
  expect([await waiting, await within({ signals }, reasonOf)]).toEqual(["stopped", "stopped"]);
});
