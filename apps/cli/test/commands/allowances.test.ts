import { agentAccountAbi } from "@quorate/contracts";
import { bareToken, shareToken, testToken, testVault, zeroFirstToken } from "@quorate/contracts/testing";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, erc20Abi, getAddress, parseEther } from "viem";
import { expect, test } from "vitest";
import { offered } from "../../src/mcp/tools.ts";
import { createMarket, createTrader, FEE } from "../support/defi.ts";
import { balanceOf, connection, failure, given, home, json, newAddress } from "../support/shared.ts";

const trader = await createTrader(connection.client);
const usd = (whole) => BigInt(whole) * 1_000_000n;
const DEPOSIT = "deposit(uint256,address)";
const SWAP = "exactInputSingle((address,address,uint24,address,uint256,uint256,uint256,uint160))";

/** An agent with 10,000 of a token, which may spend 100 of it at a time, and call `listed`. */
async function givenHolder(name, token, listed, held = usd(10_000)) {
  const calls = listed ? [{ target: listed[0], function: listed[1] }] : [];
  const agent = await given(`
name: ${name}
rules: { limits: { ${token.address}: 1000 } }
policy: { budgets: [{ asset: ${token.address}, perDecision: 100, perWeek: 5000 }], calls: ${JSON.stringify(calls)} }`);
  await token.send("mint", agent.account, held);
  return agent;
}

const confirm = (name, key) => json("decision", "confirm", name, "--key", key);

test("a deposit in an ERC-4626 vault takes its allowance, and leaves none", async () => {
  const token = await trader.deploy(testToken, "Dollar", "USD", 6);
  const vault = await trader.deploy(testVault, token.address);
  const { agentId, account } = await givenHolder("saver", token, [vault.address, DEPOSIT]);
  const call = ["--target", vault.address, "--call", DEPOSIT, String(usd(60)), account];
  expect((await json("propose", "saver", "--key", "a", ...call)).status).toBe("rejected");
  expect(
    (await json("propose", "saver", "--key", "b", ...call, "--allow", `80 ${token.address}`)).status,
  ).toBe("executed");

  const input = {
    agent: "saver",
    key: "c",
    target: vault.address,
    call: DEPOSIT,
    args: [String(usd(5)), account],
    allow: `5 ${token.address}`,
  };
  const context = { folder: home.folder, output: { isJson: true, progress() {} } };
  expect((await offered.propose.run(context, offered.propose.inputSchema.parse(input))).status).toBe(
    "executed",
  );

  const left = {
    address: token.address,
    abi: erc20Abi,
    functionName: "allowance",
    args: [account, vault.address],
  };
  expect([await balanceOf(account, vault.address), await connection.client.readContract(left)]).toEqual([
    usd(65),
    0n,
  ]);
  expect((await sdk.getSpent(connection, agentId, token.address)).spent).toBe(usd(65));
  const deposit = { kind: "call", payee: getAddress(vault.address), isEstimate: false };
  expect(await json("payments", "saver")).toMatchObject([
    { ...deposit, reference: "b", amount: String(usd(60)) },
    { ...deposit, reference: "c", amount: String(usd(5)) },
  ]);

  expect((await failure("propose", "saver", "--key", "d", ...call, "--allow", "1 ETH")).message).toMatch(
    /no allowances/,
  );
  const pay = ["--send", "1 ETH", "--to", newAddress(), "--allow", `1 ${token.address}`];
  expect((await failure("propose", "saver", "--key", "d", ...pay)).message).toMatch(/during a call/);
});

test("a swap on Uniswap runs, and one that waits runs only while the price is within its tolerance", async () => {
  const [sold, bought] = [
    await trader.deploy(testToken, "Dollar", "USD", 6),
    await trader.deploy(testToken, "Euro", "EUR", 6),
  ];
  const market = await createMarket(trader, [sold, bought], usd(1_000_000));
  const { account } = await givenHolder("swapper", sold, [market.router, SWAP]);
  const swap = (key, whole, ...more) => {
    const params = `[${[sold.address, bought.address, FEE, account, 2 ** 40, usd(whole), 0, 0]}]`;
    const call = ["--target", market.router, "--call", SWAP, params, "--allow", `${whole} ${sold.address}`];
    return json("propose", "swapper", "--key", key, ...call, ...more);
  };
  expect((await swap("small", 100)).status).toBe("executed");
  const first = await balanceOf(account, bought.address);
  expect(first).toBeGreaterThan(usd(99));

  expect((await swap("large", 500, "--tolerance", "1")).status).toBe("awaiting-human");
  await market.swap(sold, bought, usd(30_000));
  const refused = await json("decision", "confirm", "swapper", "--key", "large").catch((error) => error);
  expect(JSON.stringify([refused, refused.message])).toMatch(/bounds/);
  expect(await balanceOf(account, bought.address)).toBe(first);

  await market.swap(bought, sold, usd(27_000));
  expect((await confirm("swapper", "large")).status).toBe("executed");
  const got = (await balanceOf(account, bought.address)) - first;
  expect([got > usd(493), got < usd(498)]).toEqual([true, true]);
});

test("a share-based token is paid with no tolerance, at a limit and after its rounding has changed", async () => {
  const token = await trader.deploy(shareToken);
  const { account } = await givenHolder("staker", token, undefined, parseEther("5000"));
  const pay = (key, amount) =>
    json("propose", "staker", "--key", key, "--send", `${amount} ${token.address}`, "--to", newAddress());
  expect((await pay("limit", "100")).status).toBe("executed");

  const held = await pay("held", "1000");
  expect(held.status).toBe("awaiting-human");
  const { before, after } = held.simulation.balances.find(({ asset }) => asset === token.address);
  // Shares arrive until the same transfer would round another way.
  const lossAt = (shares) => (shares * 13n) / 11n - ((shares - (parseEther("1000") * 11n) / 13n) * 13n) / 11n;
  const shares = (BigInt(before) * 11n + 12n) / 13n;
  const more = [1n, 2n, 3n, 4n, 5n, 6n, 7n, 8n, 9n, 10n].find((it) => lossAt(shares + it) !== lossAt(shares));
  await token.send("mint", account, (more * 13n + 10n) / 11n);
  const then = await balanceOf(account, token.address);
  expect((await confirm("staker", "held")).status).toBe("executed");
  expect(then - (await balanceOf(account, token.address))).not.toBe(BigInt(before) - BigInt(after));
});

test("an allowance that USDT would not replace is explained, and the command that is given clears it", async () => {
  const token = await trader.deploy(zeroFirstToken);
  const vault = await trader.deploy(testVault, token.address);
  const { account } = await givenHolder("tether", token, [vault.address, DEPOSIT]);
  await json("agent", "withdraw", "tether", `1 ${token.address}`);
  const approve = encodeFunctionData({ abi: erc20Abi, functionName: "approve", args: [vault.address, 7n] });
  const data = encodeFunctionData({
    abi: agentAccountAbi,
    functionName: "execute",
    args: [token.address, 0n, approve, 0],
  });
  await sdk.sendTransaction(connection, home.signer(), {
    to: account,
    data,
    value: 0n,
    description: "approve",
  });

  const call = [
    "--target",
    vault.address,
    "--call",
    DEPOSIT,
    String(usd(5)),
    account,
    "--allow",
    `5 ${token.address}`,
  ];
  const { status, simulation } = await json("propose", "tether", "--key", "a", ...call);
  expect([status, simulation.revert]).toEqual([
    "rejected",
    expect.stringContaining("7 base units left over"),
  ]);
  const words = /`quorate (.*)`/.exec(simulation.revert)[1].replaceAll('"', "").split(" ");
  await confirm("tether", (await json(...words)).key);
  expect((await json("propose", "tether", "--key", "a", ...call, "--retry")).status).toBe("executed");
});

test("a token with no decimals is withdrawn in base units, and never paid by guess", async () => {
  const token = await trader.deploy(bareToken);
  const { account } = await given("name: bare-holder");
  await token.send("mint", account, 500n);
  const to = newAddress();
  expect((await failure("agent", "withdraw", "bare-holder", `1.5 ${token.address}`)).message).toMatch(
    /base units/,
  );
  await json("agent", "withdraw", "bare-holder", `500 ${token.address}`, "--to", to);
  expect(await balanceOf(to, token.address)).toBe(500n);
  const pay = ["--key", "a", "--send", `1 ${token.address}`, "--to", to];
  expect((await failure("propose", "bare-holder", ...pay)).message).toMatch(/decimals/);
});
