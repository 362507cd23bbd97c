import { reverter } from "@quorate/contracts/testing";
import { startHardhatNode, startTestChain } from "@quorate/deploy/testing";
import { encodeErrorResult, encodeFunctionData, parseAbi, parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { describe, expect, it } from "vitest";
import * as sdk from "../../src/chain/index.ts";
import { revertDataOf } from "../../src/internal.ts";
import { randomAddress, setUp } from "./fixture.ts";

const payment = (value = 1n) => ({ to: randomAddress(), data: "0x", value, description: "pay" });

describe.each([
  ["anvil", startTestChain],
  ["Hardhat's node", startHardhatNode],
])("sending on %s", async (_name, start) => {
  const { chain, proxy, connection, owner, mint, mintOf } = await setUp(start);
  const { client } = chain.connection;
  const target = await chain.deployContract(reverter);

  /** Lets `fault` answer the next broadcast. */
  function onNextBroadcast(fault) {
    proxy.inject(({ method }, forward) => {
      if (method !== "eth_sendRawTransaction") return undefined;
      proxy.inject();
      return fault(forward);
    });
  }

  it("gives a revert's cause and fix in one line, and sends nothing", async () => {
    const { agentId } = await mint();
    const stranger = await chain.newAccount();
    await expect(
      sdk.sendTransaction(connection, stranger, sdk.pauseTransaction(connection, agentId)),
    ).rejects.toMatchObject({
      code: "reverted",
      message: `Cannot pause agent ${agentId}: ${stranger.address} does not own agent ${agentId}. Use the owner's key, or --unsigned.`,
    });
    expect(await client.getTransactionCount(stranger)).toBe(0);
  });

  it.each([
    ["withString", ["rate limit: insufficient funds"], 'the contract said "rate limit: insufficient funds"'],
    ["withPanic", [], "the contract panicked on a division by zero"],
    ["withNothing", [], "the call reverted with no reason"],
    ["withCustomError", [1n], "the contract reverted with the unknown error 0x"],
  ])("explains a revert %s", async (functionName, args, cause) => {
    const data = encodeFunctionData({ abi: reverter.abi, functionName, args });
    await expect(
      sdk.sendTransaction(connection, owner, { to: target, data, value: 0n, description: "call" }),
    ).rejects.toThrow(`Cannot call: ${cause}`);
  });

  it("tells a halted call from RPC trouble", async () => {
    const to = randomAddress();
    await chain.testClient.setCode({ address: to, bytecode: "0xfe" });
    const failure = () => connection.client.call({ to }).catch((error) => error);
    expect(revertDataOf(await failure())).toBe("0x");
    proxy.inject(() => ({ error: { code: -32603, message: "internal error", data: "0x1234" } }));
    expect(revertDataOf(await failure())).toBeUndefined();
  });

  it.each([0n, 100n])("says who needs ETH when the sender has %s wei", async (value) => {
    const poor = privateKeyToAccount(generatePrivateKey());
    await chain.testClient.setBalance({ address: poor.address, value });
    await expect(sdk.sendTransaction(connection, poor, mintOf())).rejects.toMatchObject({
      code: "insufficient_funds",
      message: expect.stringContaining(poor.address),
    });
  });

  it("lands each of several like sends that race for one nonce, once", async () => {
    const transaction = payment();
    await Promise.all(Array.from({ length: 5 }, () => sdk.sendTransaction(connection, owner, transaction)));
    expect(await client.getBalance({ address: transaction.to })).toBe(5n);
  });

  it.each([
    ["is mined but its answer is lost", (forward) => forward().then(() => "drop")],
    ["is lost", () => "drop"],
    [
      "is mined and then called stale",
      (forward) => forward().then(() => ({ error: { code: -32000, message: "nonce too low" } })),
    ],
    [
      "is accepted and then loses its nonce",
      () => chain.send(owner, payment()).then(() => ({ result: "0x" })),
    ],
  ])("pays once when the broadcast %s", async (_fate, fault) => {
    const transaction = payment();
    onNextBroadcast(fault);
    await sdk.sendTransaction(connection, owner, transaction);
    expect(await client.getBalance({ address: transaction.to })).toBe(1n);
  });

  it("explains a revert that came after the simulation", async () => {
    const transaction = mintOf();
    const rival = await chain.newAccount();
    onNextBroadcast(() => chain.send(rival, transaction).then(() => undefined));
    await expect(sdk.sendTransaction(connection, owner, transaction)).rejects.toThrow("belongs to agent");
  });

  it.each([
    ["refused", { error: { code: -32000, message: "tx fee exceeds the configured cap" } }],
    ["unavailable", { status: 403, body: "read-only key" }],
  ])("stops with %s when the RPC will not take it", async (code, reply) => {
    onNextBroadcast(() => reply);
    await expect(sdk.sendTransaction(connection, owner, payment(parseEther("1")))).rejects.toMatchObject({
      code,
    });
  });
});

it("keeps a contract's text as short, inert data", () => {
  const abi = parseAbi(["error Error(string)"]);
  const describeText = (text) => sdk.describeRevert(encodeErrorResult({ abi, args: [text] }));
  expect(describeText('a"\n\u001b[2J\u009b\u202e')).toBe(
    'the contract said "a\\"\\n\\u001b[2J\\u009b\\u202e"',
  );
  expect(describeText("x".repeat(10_000)).length).toBeLessThan(250);
  expect(sdk.describeRevert("0x08c379a0ff")).toBe("the contract reverted with the unknown error 0x08c379a0");
});
