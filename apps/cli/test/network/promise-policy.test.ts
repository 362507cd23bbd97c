// The policy holds through a listed call, and the owner is told where only committers hold it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ETH, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, parseAbiItem, parseEther, toFunctionSelector, zeroAddress } from "viem";
import { beforeEach, describe, expect, test } from "vitest";
import { commandsOn } from "../support/binary.ts";
import { createSafe } from "../support/safe.ts";
import { always, newAccount, useNetwork } from "./harness.ts";

const net = useNetwork();
const { run, json, failure } = commandsOn(net.home);
beforeEach(() => {
  net.lobes.push(always(true), always(true), always(true));
});

const WITHDRAW = "withdraw(uint256,address)";
const EXEC = "execTransactionFromModule(address,uint256,bytes,uint8)";
const [payee, stranger] = [newAccount().address, newAccount().address];
const encode = (signature, ...args) =>
  encodeFunctionData({ abi: [parseAbiItem(`function ${signature}`)], args });
const usdc = (amount) => BigInt(amount) * 1_000_000n;
const rpc = (method, ...params) => net.connection.client.request({ method, params });
const send = (to, data) => net.send({ to, data, value: 0n, description: "set the scene" });
const balanceOf = (asset, holder) => sdk.getBalance(net.connection, asset, holder);
const propose = (agent, target, data) => net.propose(agent, randomHash(), { target, data });
const flagged = (why) => ({
  status: "awaiting-human",
  hold: "flagged",
  simulation: { flags: [expect.stringContaining(why)] },
});
const executed = { status: "executed" };

/** Holds 100 ETH, and sends the amount in its first argument to the address in its second. */
async function newVault() {
  const { address } = newAccount();
  await rpc("anvil_setCode", address, "0x5f5f5f5f6004356024355af100");
  await rpc("anvil_setBalance", address, `0x${parseEther("100").toString(16)}`);
  return address;
}

/** An agent that may pay one payee 1 ETH or 5,000 USDC a day, and make these calls. */
function agentWith(...calls) {
  const budgets = [
    [ETH, parseEther("1")],
    [net.tokens.USDC, usdc(5_000)],
  ].map(([asset, amount]) => ({ asset, perDecision: amount, perPeriod: amount, period: 86_400 }));
  const listed = calls.map(([target, signature]) => ({ target, selector: toFunctionSelector(signature) }));
  return net.createAgent({}, { budgets, anyPayee: false, payees: [payee], calls: listed });
}

async function safeWithModule(module) {
  const safe = await createSafe(net.connection.client);
  const enable = async (address) => {
    const data = encode("enableModule(address)", address);
    await safe.execute({ transactions: [{ from: safe.address, to: safe.address, value: 0, data }] });
  };
  await enable(await module(safe.address));
  await send(net.tokens.USDC, encode("mint(address,uint256)", safe.address, usdc(300_000)));
  return safe.address;
}

test("a listed withdrawal waits if it pays a stranger, or a payee above the limit", async () => {
  const vault = await newVault();
  const agent = await agentWith([vault, WITHDRAW]);
  const withdraw = (ether, to) => propose(agent, vault, encode(WITHDRAW, parseEther(ether), to));
  const held = await withdraw("50", stranger);
  expect(held).toMatchObject(flagged(`50 ETH to ${stranger}`));
  expect(await withdraw("50", payee)).toMatchObject(flagged("more than the policy lets one decision pay"));
  expect(await net.balanceOf(vault)).toBe(parseEther("100"));

  expect([await withdraw("10", agent.account), await withdraw("1", payee)]).toMatchObject([
    executed,
    executed,
  ]);
  expect(await sdk.confirmDecision(net.connection, net.nodes, held)).toMatchObject(executed);
});

test("a Safe's module can neither empty it, nor let another do so, nor hand it over", async () => {
  const { USDC } = net.tokens;
  const made = {};
  const safe = await safeWithModule(async (address) => {
    made.agent = await agentWith([address, EXEC]);
    return made.agent.account;
  });
  const exec = (to, data) => propose(made.agent, safe, encode(EXEC, to, 0n, data, 0));
  const transfer = (to) => encode("transfer(address,uint256)", to, usdc(300_000));

  expect(await exec(USDC, transfer(stranger))).toMatchObject(flagged(`to ${stranger}`));
  expect(await exec(USDC, encode("approve(address,uint256)", stranger, 1n))).toMatchObject(flagged("later"));
  for (const data of [
    encode("enableModule(address)", stranger),
    encode("addOwnerWithThreshold(address,uint256)", stranger, 1n),
    encode("setModuleGuard(address)", zeroAddress),
  ]) {
    expect(await exec(safe, data)).toMatchObject(flagged("who controls the Safe"));
  }

  // As with an allowance module, the listed target holds nothing and draws on a Safe behind it.
  const behind = await safeWithModule(() => safe);
  const drawn = await exec(behind, encode(EXEC, USDC, 0n, transfer(stranger), 0));
  expect(drawn).toMatchObject(flagged(`to ${stranger}`));
  expect([await balanceOf(USDC, safe), await balanceOf(USDC, behind)]).toEqual([
    usdc(300_000),
    usdc(300_000),
  ]);
});

test("a payment to where it would be lost waits, though the policy pays anyone", async () => {
  const { USDC, EURC } = net.tokens;
  const budgets = [{ asset: USDC, perDecision: usdc(100), perPeriod: usdc(1_000), period: 86_400 }];
  const agent = await net.createAgent({}, { budgets });
  await send(USDC, encode("mint(address,uint256)", agent.account, usdc(100)));
  const pay = (to) => propose(agent, USDC, encode("transfer(address,uint256)", to, usdc(100)));
  const dead = "0x000000000000000000000000000000000000dEaD";
  for (const to of [USDC, EURC, dead, net.connection.deployment.contracts.Decisions]) {
    expect(await pay(to)).toMatchObject(flagged("likely to be lost"));
  }
  expect(await pay(stranger)).toMatchObject(executed);
});

describe("an agent file", () => {
  function fileWith(call, { name = `a${randomHash().slice(2, 10)}`, payees = `["${payee}"]` } = {}) {
    const path = join(net.home, `${name}.yaml`);
    const budgets = "[{ asset: ETH, perDay: 1 }]";
    writeFileSync(
      path,
      `name: ${name}\npolicy:\n  budgets: ${budgets}\n  payees: ${payees}\n  calls: [${call}]\n`,
    );
    return path;
  }
  const listing = (target, signature, args) =>
    `{ target: ${target}, function: "${signature}"${args ? `, args: ${args}` : ""} }`;

  test.each([
    [WITHDRAW, undefined, /can name a recipient\..*compromised committee/],
    [EXEC, undefined, /can name a recipient or hide another call/],
    ["multicall(bytes[])", undefined, /can hide another call/],
    ["0x12345678", undefined, /may name a recipient/],
    [WITHDRAW, "[any, self]", /enforce its "args", but the chain does not/],
    ["castVote(uint256,uint8)", undefined, /^(?!.*listed call)/s],
  ])("that lists %s with args %s says what that allows", async (signature, args, warning) => {
    const { code, stderr } = await run("agent", "create", fileWith(listing(stranger, signature, args)));
    expect([code, stderr]).toEqual([0, expect.stringMatching(warning)]);
  });

  test.each([
    [WITHDRAW, "[any]", /takes 2 values/],
    [WITHDRAW, "[self, any]", /order of "args"/],
    [WITHDRAW, "[1.5, self]", /whole number/],
    [WITHDRAW, "[any, [self]]", /needs one value/],
    ["swap((uint256,address))", "[self]", /needs a list/],
    ["0x12345678", "[any]", /function's signature/],
    [WITHDRAW, "[any, payee]", /none is listed/, "anyone"],
  ])("that lists %s with args %s is refused", async (signature, args, why, payees) => {
    const { message } = await failure(
      "agent",
      "create",
      fileWith(listing(stranger, signature, args), { payees }),
    );
    expect([message, message]).toEqual([expect.stringMatching(why), expect.stringContaining("line 5")]);
  });

  test("sets a call's args before the call is listed, and committers hold it to them", async () => {
    const vault = await newVault();
    const agent = await json("agent", "create", fileWith("", { name: "saver" }));
    const file = fileWith(listing(vault, WITHDRAW, "[any, self]"), { name: "saver" });
    const { transactions } = await json("agent", "update", file, "--unsigned");
    const { AgentRegistry, Decisions } = net.connection.deployment.contracts;
    expect(transactions.map(({ to }) => to)).toEqual([AgentRegistry, Decisions]);

    await json("agent", "update", file);
    const withdraw = (to) => propose(agent, vault, encode(WITHDRAW, parseEther("1"), to));
    expect(await withdraw(payee)).toMatchObject(flagged("Its arguments are not those"));
    expect(await withdraw(agent.account)).toMatchObject(executed);
  });
});
