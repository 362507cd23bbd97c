import { text } from "node:stream/consumers";
import { createChainClient } from "@quorate/sdk";
import { expect, onTestFinished, test } from "vitest";
import { serveSite } from "../../src/browser/testing.ts";
import { createWallet } from "../../src/browser/wallet.ts";

const [account, to] = [`0x${"11".repeat(20)}`, `0x${"22".repeat(20)}`];
const origin = "https://app.test";

function setUp(client) {
  const connection = { client, deployment: { chainId: 5 } };
  const wallet = createWallet({
    connection,
    agent: { account },
    pin: { number: 16 },
    hosts: [origin],
    onRefusal() {},
  });
  const call = (method, ...params) => wallet.answer(origin, JSON.stringify({ method, params }));
  return { ...wallet, call };
}

test("a transaction is kept for the agent, one at a time, and the page gets no hash", async () => {
  const { call, take } = setUp();
  const transaction = { from: account, to, value: "0x10", data: "0xABCD", gas: "0x1", chainId: "0x5" };
  expect(await call("eth_sendTransaction", transaction)).toMatchObject({ error: { code: 4001 } });
  await call("eth_sendTransaction", { to, value: "0x99" });
  expect(take()).toMatchObject({ origin, action: { target: to, value: 16n, data: "0xabcd", allowance: 0n } });
  expect(take()).toBeUndefined();
});

test.each([
  { to, from: to },
  { to, chainId: "0x1" },
  { to, value: "1.5" },
  { to, data: "0x01", input: "0x02" },
  { to: `0x${"00".repeat(20)}` },
  { data: "0x60" },
  null,
])("the transaction %o is refused", async (transaction) => {
  const { call, take } = setUp();
  expect([(await call("eth_sendTransaction", transaction)).error.code, take()]).toEqual([-32602, undefined]);
});

test.each([
  "personal_sign",
  "eth_sign",
  "eth_signTypedData_v4",
  "eth_signTransaction",
  "eth_sendRawTransaction",
  "wallet_sendCalls",
  "anvil_setBalance",
  "constructor",
])("%s is refused", async (method) => {
  expect(await setUp().call(method)).toMatchObject({ error: { code: 4200 } });
});

test("a frame that is on no listed host learns nothing", async () => {
  const asked = JSON.stringify({ method: "eth_accounts", params: [] });
  expect(await setUp().answer(origin, asked)).toEqual({ result: [account] });
  expect(await setUp().answer("null", asked)).toMatchObject({ error: { code: 4001 } });
});

test("a read is made at the pin, and gives a revert's data but none of the RPC's words", async () => {
  const asked = [];
  const errors = [
    { code: 3, message: "execution reverted", data: "0x1234" },
    { code: -32602, message: "bad key hunter2" },
  ];
  const rpc = await serveSite({
    "/": async (request, response) => {
      const { id, params } = JSON.parse(await text(request));
      asked.push(params);
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ jsonrpc: "2.0", id, error: errors[asked.length - 1] }));
    },
  });
  onTestFinished(rpc.close);
  const { call } = setUp(createChainClient({ rpcUrl: rpc.origin, chainId: 5 }));
  expect(await call("eth_call", { to }, "pending", { overrides: true })).toEqual({ error: errors[0] });
  expect(await call("eth_call", { to })).toEqual({
    error: { code: -32000, message: "The chain did not answer that." },
  });
  expect(asked[0]).toEqual([{ to }, "0x10"]);
});
