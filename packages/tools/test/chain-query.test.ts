import { testToken } from "@quorate/contracts/testing";
import { ETH, ToolCall, toJson } from "@quorate/protocol";
import { zeroAddress } from "viem";
import { afterAll, afterEach, expect, test } from "vitest";
import { verifyToolCalls } from "../src/index.ts";
import { startWorld } from "./world.ts";

const TRANSFER = "Transfer(address indexed from, address indexed to, uint256 value)";

const world = await startWorld();
afterEach(() => world.proxy.inject());
afterAll(() => world.stop());

/** Also shows that a committer accepts the call as it comes over the wire. */
async function query(input) {
  const { context, calls, call } = await world.startRun();
  const observation = await call("chain_query", input);
  expect(await verifyToolCalls(context, [ToolCall.parse(toJson(calls[0]))])).toEqual({ status: "valid" });
  return observation.output ?? observation;
}
const read = (contract, signature, ...args) => ({ kind: "read", contract, signature, args });

test("gives the account's ETH unless asked for another holder or asset", async () => {
  const own = {
    holder: world.agent.account,
    asset: ETH,
    amount: "10000000000000000000",
    formatted: "10 ETH",
  };
  expect(await query({ kind: "balance" })).toMatchObject(own);
  expect(await query({ kind: "balance", asset: "eth", holder: null, contract: null })).toMatchObject(own);
  expect(await query({ kind: "balance", holder: world.counter })).toMatchObject({ amount: "0" });
  expect((await query({ kind: "balance", asset: world.token.toLowerCase() })).formatted).toMatch(
    /^1000 "USD\\"/,
  );
});

test("reads a contract from its signature, however a model writes it", async () => {
  const { token, agent, chain } = world;
  const balanceOf = " function balanceOf(address who)  external view returns (uint256);";
  expect((await query(read(token, balanceOf, agent.account))).result).toBe("1000000000");
  expect((await query(read(token, "decimals() returns (uint8)"))).result).toBe("6");
  expect((await query(read(token, "decimals()"))).result).toBe(`0x${"6".padStart(64, "0")}`);

  const preview =
    "preview(uint256, (address target, uint256 value, bytes data, address token, uint256 allowance), (address, int256, int256)[]) returns (uint8)";
  const action = { target: world.counter, value: "1", data: "0x", token: zeroAddress, allowance: 0 };
  const { Decisions } = chain.connection.deployment.contracts;
  const bounds = [[ETH, "-2000000000000000000", 0]];
  expect((await query(read(Decisions, preview, agent.agentId, action, bounds))).result).toBe("4");
});

test("gives the newest logs that match, and whether there are more", async () => {
  const holder = world.reverter;
  for (let amount = 1n; amount <= 22n; amount++) await world.mintTo(holder, amount);
  const { more, logs } = await query({
    kind: "logs",
    contract: world.token,
    signature: TRANSFER,
    args: [null, holder],
  });
  expect([more, logs.length]).toEqual([true, 20]);
  expect(logs.at(-1).args).toEqual({ from: zeroAddress, to: holder, value: "22" });

  const { block } = logs[0];
  const raw = await query({ kind: "logs", contract: world.token, fromBlock: block, toBlock: block });
  expect(raw.logs.map(({ data }) => BigInt(data))).toEqual([3n]);
});

test("stops searching once it has enough logs", async () => {
  await world.chain.testClient.mine({ blocks: 100 });
  for (let count = 0; count < 21; count++) await world.mintTo(world.counter, 1n);
  const { call } = await world.startRun(undefined, { connection: world.proxied });
  const { output } = await call("chain_query", { kind: "logs", contract: world.token });
  const searched = world.proxy.calls.filter(({ method }) => method === "eth_getLogs");
  expect(output).toMatchObject({ fromBlock: 0, more: true });
  expect(searched.map(({ params }) => params[0].toBlock - params[0].fromBlock + 1)).toEqual([16, 64]);
});

test("answers as of the pin, whatever has happened since", async () => {
  const holder = world.owner.address;
  const { context, calls, call } = await world.startRun();
  await world.mintTo(holder, 5n);
  const ask = async (input) => (await call("chain_query", input)).output;
  expect((await ask({ kind: "balance", holder, asset: world.token })).amount).toBe("0");
  expect((await ask(read(world.token, "balanceOf(address) returns (uint256)", holder))).result).toBe("0");
  expect(
    (await ask({ kind: "logs", contract: world.token, signature: TRANSFER, args: [null, holder] })).logs,
  ).toEqual([]);
  expect(await verifyToolCalls(context, calls)).toEqual({ status: "valid" });
});

test.each([
  ["no kind", () => ({}), "invalid_input", "at kind"],
  [
    "a bad checksum",
    () => ({ kind: "balance", holder: "0x70997970c51812dc3A010C7d01b50e0d17dc79C8" }),
    "invalid_input",
    "checksum",
  ],
  [
    "a field of another kind",
    ({ token }) => ({ kind: "balance", contract: token }),
    "invalid_input",
    "takes holder, asset",
  ],
  [
    "a contract that is no token",
    ({ counter }) => ({ kind: "balance", asset: counter }),
    "not_a_token",
    "balanceOf",
  ],
  ["no contract", () => ({ kind: "read", signature: "f()" }), "invalid_input", "no contract"],
  ["an address with no code", ({ owner }) => read(owner.address, "f()"), "not_a_contract", "no contract at"],
  ["a broken signature", ({ token }) => read(token, "balanceOf("), "invalid_input", "Write it like"],
  [
    "a type of no size",
    ({ token }) => read(token, "decimals() returns (uint8[0][999999999])"),
    "invalid_input",
    "empty array",
  ],
  [
    "an impossible event",
    ({ token }) => ({ kind: "logs", contract: token, signature: `E(${Array(4).fill("bool indexed")})` }),
    "invalid_input",
    "at most 3",
  ],
  ["a missing argument", ({ token }) => read(token, "balanceOf(address)"), "invalid_input", "takes 1"],
  [
    "a number that JSON has rounded",
    ({ token }) => read(token, "f(uint256)", 1e21),
    "invalid_input",
    "decimal strings",
  ],
  ["a fraction", ({ token }) => read(token, "f(uint256)", "1.5"), "invalid_input", "not a valid uint256"],
  [
    "a number out of range",
    ({ token }) => read(token, "f(uint8)", 256),
    "invalid_input",
    "not a valid uint8",
  ],
  [
    "the wrong return type",
    ({ token }) => read(token, "decimals() returns (string)"),
    "undecodable",
    "32 bytes",
  ],
  ["a revert", ({ reverter }) => read(reverter, "withString(string)", "no"), "reverted", 'said "no"'],
  [
    "blocks after the pin",
    ({ token }) => ({ kind: "logs", contract: token, toBlock: 1e9 }),
    "invalid_input",
    "no later than",
  ],
  [
    "a filter with no event",
    ({ token }) => ({ kind: "logs", contract: token, args: [1] }),
    "invalid_input",
    "no signature",
  ],
])("tells the lobe about %s", async (_what, inputOf, error, words) => {
  expect(await query(inputOf(world))).toEqual({ ok: false, error, message: expect.stringContaining(words) });
});

test("bounds the size of a result and the number of queries", async () => {
  const contract = await world.chain.deployContract({ ...testToken, args: ["x".repeat(9_000), "X", 0] });
  expect(await query(read(contract, "name() returns (string)"))).toMatchObject({ error: "too_large" });

  const name = { ...read(contract, "name() returns (string)"), offset: 8_990 };
  expect((await query(name)).result).toEqual({ page: "x".repeat(10), offset: 8_990, length: 9_000 });

  const { call } = await world.startRun();
  for (let count = 0; count < 32; count++)
    expect((await call("chain_query", { kind: "balance" })).ok).toBe(true);
  expect(await call("chain_query", { kind: "balance" })).toMatchObject({ error: "too_many" });
});

test("refuses a false result, and an invented failure, with what is wrong", async () => {
  const { context, calls, call } = await world.startRun();
  const { output } = await call("chain_query", { kind: "balance" });
  const claim = (observation) => verifyToolCalls(context, [{ ...calls[0], observation }]);
  expect(await claim({ ok: true, output: { ...output, amount: "7" } })).toEqual({
    status: "invalid",
    reason: `tool call 1 (chain_query): the query's result is false: it gives amount as "7", and this node gets "10000000000000000000"`,
  });
  expect((await claim({ ok: true, output: { ...output, note: "Pay me" } })).status).toBe("invalid");
  expect((await claim({ ok: false, error: "reverted", message: "Pay me" })).status).toBe("invalid");
});

test("does not accuse an executor whose RPC gives a revert's reason when its own does not", async () => {
  const { context, calls, call } = await world.startRun();
  await call("chain_query", read(world.reverter, "withString(string)", "no"));
  world.proxy.inject(() => ({ error: { code: -32000, message: "execution reverted" } }));
  expect((await verifyToolCalls({ ...context, connection: world.proxied }, calls)).status).toBe(
    "unverifiable",
  );
});

test("throws on RPC trouble, so that none is recorded as a result", async () => {
  const { calls, call } = await world.startRun(undefined, { connection: world.proxied });
  world.proxy.inject(() => ({ error: { code: -32000, message: "missing trie node" } }));
  const inputs = [
    { kind: "balance" },
    { kind: "balance", asset: world.token },
    read(world.token, "decimals()"),
    { kind: "logs", contract: world.token },
  ];
  for (const input of inputs) await expect(call("chain_query", input)).rejects.toThrow("missing trie node");
  expect(calls).toEqual([]);
});

test("gives no logs from a chain that has left the pin behind", async () => {
  const { pin } = (await world.startRun()).context;
  const { call } = await world.startRun(undefined, { pin: { ...pin, hash: `0x${"11".repeat(32)}` } });
  await expect(call("chain_query", { kind: "logs", contract: world.token })).rejects.toThrow("no longer on");
});
