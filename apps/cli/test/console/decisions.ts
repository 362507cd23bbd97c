import { Action, ETH, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, erc20Abi, getAddress, maxUint256, parseEther } from "viem";
import { expect, test } from "vitest";
import { always, newAccount, payment } from "../network/harness.ts";
import { button, confirm, createExtension, PHONE, region, shows, signIn } from "./browser.ts";
import { serveAsNode } from "./server.ts";

const transfer = (to, amount) =>
  encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [to, amount] });

export function decisionTests(net, open) {
  const linkTo = ({ agentId, decisionId }, url = net.url) =>
    `${url}/#/agents/${agentId}/decisions/${decisionId}`;

  /** An agent whose approver is `account`, who is neither its owner nor a reader. */
  async function approvedBy(account) {
    const label = `person-${account.address.slice(2, 10).toLowerCase()}`;
    await net.send(sdk.mintTransaction(net.connection, { owner: account.address, label, role: "human" }));
    return net.createAgent({}, { approver: (await sdk.resolveAgent(net.connection, label)).agentId });
  }

  test("an approver who may not read the record sees the exact payment on a phone, and signs it by keyboard", async () => {
    const { USDC } = net.tokens;
    const agent = await approvedBy(net.accounts.alice);
    await net.send({
      to: USDC,
      data: transfer(agent.account, 9_000_000_000n),
      value: 0n,
      description: "fund",
    });
    const payee = newAccount().address;
    const lobe = async (context) => ({ ...(await always(true)(context)), text: "This pays just 1 USDC." });
    net.lobes.push(lobe, lobe, lobe);
    const action = Action.parse({ target: USDC, data: transfer(payee, 7_500_000_001n) });
    const page = await open(linkTo(await net.propose(agent, "INV-1", action)), { viewport: PHONE });

    await page.getByRole("heading", { name: "Pay 7,500.000001 USDC" }).waitFor();
    const terms = await region(page, "What it does").textContent();
    for (const text of [payee, USDC, agent.account, "Exactly 7,500.000001 USDC leaves"])
      expect(terms).toContain(text);
    await signIn(page, "alice");
    await shows(page, "it is not for you to read");
    expect(await page.content()).not.toContain("just 1 USDC");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);

    await button(page, "Sign and pay").press("Enter");
    expect(await page.getByRole("dialog").textContent()).toContain(payee);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await shows(page, "It ran on the approver's signature");
    expect(await sdk.getBalance(net.connection, USDC, payee)).toBe(7_500_000_001n);
  });

  test("a reader sees a payee's name beside its address, and nobody else does", async () => {
    const payee = newAccount().address;
    const book = { version: 1, salt: randomHash(), entries: [{ name: "Nimbus & Sons", address: payee }] };
    const agent = await net.createAgent({}, { addressBook: sdk.hashAddressBook(book) });
    await sdk.publishAddressBook(net.connection, net.nodes, { agentId: agent.agentId, book });
    const page = await open(linkTo(await net.propose(agent, "INV-9", payment(payee, "2"))));
    await shows(region(page, "What it does"), payee);
    expect(await page.content()).not.toContain("Nimbus");
    await signIn(page, "owner");
    await shows(region(page, "What it does"), "In the address book as Nimbus & Sons");
    await shows(region(page, "What it does"), payee);
  });

  test("a retry that pays someone else closes the question about the last attempt, and the owner can cancel it", async () => {
    const agent = await net.createAgent();
    const [first, second] = [newAccount().address, newAccount().address];
    const decision = await net.propose(agent, "INV-2", payment(first, "2"));
    const page = await open(net.url);
    await region(page, "Awaiting a signature").getByText(first).click();
    await signIn(page, "owner");
    await shows(region(page, "The agent's reason"), "INV-2");
    await button(page, "Sign and pay").click();

    await net.send(sdk.cancelTransaction(net.connection, decision.decisionId));
    await net.propose(agent, "INV-2", payment(second, "3"), { retry: true });
    await shows(region(page, "What it does"), second);
    expect(await page.getByRole("dialog").count()).toBe(0);
    await shows(region(page, "What it does"), "its terms are not those of an earlier one");
    await confirm(page, "Cancel this decision");
    await shows(page, "It was cancelled");
    expect((await sdk.getDecision(net.connection, decision.decisionId)).status).toBe("cancelled");

    await page.goto(linkTo({ ...decision, agentId: (await net.createAgent()).agentId }));
    await shows(page, "This agent has no such decision");
  });

  test("a call that cannot be read says, in the question, that it may sign anything away", async () => {
    const { USDC } = net.tokens;
    const agent = await net.createAgent();
    net.lobes.push(...Array(3).fill(always(true)));
    const args = [newAccount().address, maxUint256];
    const data = `${encodeFunctionData({ abi: erc20Abi, functionName: "approve", args })}00`;
    const page = await open(linkTo(await net.propose(agent, "INV-4", { target: USDC, data })));
    await signIn(page, "owner");
    await button(page, "Sign and approve").click();
    const question = await page.getByRole("dialog").textContent();
    for (const text of [
      "Call the contract of USDC?",
      "may sign away any asset",
      `any amount of USDC (spender ${args[0]})`,
      "Bounds cover this transaction alone",
      "because it grants a standing approval",
    ])
      expect(question).toContain(text);
  });

  test("on a node, a wallet signs just what is shown, is not pestered, and can do without a relayer", async () => {
    const account = newAccount();
    await net.send({ to: account.address, data: "0x", value: parseEther("1"), description: "fund" });
    const payee = newAccount().address;
    const decision = await net.propose(await approvedBy(account), "INV-3", payment(payee, "2.5"));
    const wallet = createExtension(account, net.about.chainId, net.send);
    const page = await open(linkTo(decision, await serveAsNode(net)), { wallet });
    await button(page, "Sign in").click();
    expect(await page.getByRole("dialog").getByRole("button").allInnerTexts()).toEqual([
      "Use Test Wallet",
      "Close",
    ]);
    await button(page, "Use Test Wallet").click();

    wallet.declines = true;
    await button(page, "Show private parts").click();
    await confirm(page, "Sign and pay");
    await shows(page, "You declined in your wallet");
    await button(page, "Show private parts").waitFor();
    expect(
      wallet.asked
        .splice(0)
        .map(({ primaryType }) => primaryType)
        .sort(),
    ).toEqual(["Access", "Confirmation"]);

    wallet.declines = false;
    await net.halt(net.relayer);
    await confirm(page, "Sign and pay");
    await button(page, "Send it from my wallet").click();
    await shows(page, "It ran on the approver's signature");
    expect(wallet.asked.map(({ primaryType }) => primaryType)).toEqual(["Confirmation", "Access"]);
    const { action, bounds } = wallet.asked[0].message;
    const wei = parseEther("2.5");
    expect([getAddress(action.target), action.value, action.data]).toEqual([payee, `${wei}`, "0x"]);
    expect(bounds).toEqual([{ asset: ETH, min: `${-wei}`, max: `${-wei}` }]);
    expect(await net.balanceOf(payee)).toBe(wei);
  });
}
