import { Action, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, erc20Abi, maxUint256, parseEther } from "viem";
import { expect, test } from "vitest";
import { always, newAccount, payment } from "../network/harness.ts";
import { button, confirm, inspect, PHONE, region, shows, signIn } from "./browser.ts";
import { given } from "./given.ts";

const transfer = (to, amount) =>
  encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [to, amount] });

export function decisionTests(net, open) {
  const { linkTo, approvedBy } = given(net);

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
    await page.locator("dialog .primary[aria-disabled=false]").waitFor();
    for (const key of ["Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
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
    await shows(region(page, "What it is for"), "INV-2");
    await button(page, "Sign and pay").click();

    await net.send(sdk.cancelTransaction(net.connection, decision.decisionId));
    await net.propose(agent, "INV-2", payment(second, "3"), { retry: true });
    await shows(region(page, "What it does"), second);
    expect(await page.getByRole("dialog").count()).toBe(0);
    await shows(region(page, "What it does"), "its terms are not those of an earlier one");
    await confirm(page, "Cancel this decision");
    await shows(page, "It was cancelled");
    await shows(region(page, "Outcome"), net.owner.address);
    await region(page, "Outcome").locator("time").waitFor();
    await shows(region(page, "Earlier attempts"), `Pay 2 ETH (to ${first})`);
    await inspect(page, "cancelled");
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

  test("an allowance of nothing, and one of everything, are each put in words", async () => {
    const agent = await net.createAgent();
    net.lobes.push(...Array(3).fill(always(true)));
    const page = await open(net.url);
    for (const [amount, title] of [
      [0n, "Stop a spender from taking USDC"],
      [2n ** 255n, "Let a spender take any amount of USDC"],
    ]) {
      const data = encodeFunctionData({
        abi: erc20Abi,
        functionName: "approve",
        args: [newAccount().address, amount],
      });
      await page.goto(linkTo(await net.propose(agent, title, { target: net.tokens.USDC, data })));
      await page.getByRole("heading", { name: title }).waitFor();
      expect(await page.locator("main").textContent()).not.toMatch(
        amount ? /\d{3},\d{3}/ : /standing approval/,
      );
    }
  });

  test("a double click on a small phone opens the question at its title, and signs nothing", async () => {
    const [agent, payee] = [await net.createAgent(), newAccount().address];
    const decision = await net.propose(agent, "INV-5", payment(payee, "2"), { text: "For the March audit." });
    const page = await open(linkTo(decision), { viewport: { width: 320, height: 568 }, isHurried: false });
    await signIn(page, "owner");
    expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe("BODY");
    await shows(region(page, "What it is for"), "For the March audit.");
    await inspect(page, "decision");
    const asked = [];
    page.on("request", (request) => asked.push(request.postData()));

    // The second tap goes straight to the button, wherever that has appeared.
    const opened = await button(page, "Sign and pay").evaluate(async (first) => {
      first.click();
      await Promise.resolve();
      const dialog = document.querySelector("dialog");
      dialog.querySelector(".primary").click();
      return { scrolled: dialog.scrollTop, overflows: dialog.scrollHeight > dialog.clientHeight };
    });
    expect(opened).toEqual({ scrolled: 0, overflows: true });
    await inspect(page, "question");
    await button(page, "Go back").click();
    expect(asked.join()).not.toContain("Confirmation");
    expect(await net.balanceOf(payee)).toBe(0n);
  });

  test("a signature that waits for a relayer shows after a reload, and a cancellation may come too late", async () => {
    const [agent, payee] = [await net.createAgent(), newAccount().address];
    const link = linkTo(await net.propose(agent, "INV-6", payment(payee, "2")));
    await net.halt(net.relayer);
    const page = await open(link);
    await signIn(page, "owner");
    await confirm(page, "Sign and pay");
    await shows(page, "Signed, waiting to be sent");
    expect(await page.evaluate(() => document.activeElement.tagName)).not.toBe("BODY");
    await page.reload();
    await shows(page, "Signed, waiting to be sent");
    expect(await button(page, "Sign and pay").count()).toBe(0);
    await shows(await open(link), "Signed, waiting to be sent");

    await button(page, "Cancel this decision").click();
    await shows(page.getByRole("dialog"), `Pay 2 ETH (to ${payee})`);
    await net.start(net.relayer);
    await shows(page, "It is too late to cancel");
    expect(await net.balanceOf(payee)).toBe(parseEther("2"));
  });

  test("a payment says what is left of its budget, and what the wallet lacks", async () => {
    const [agent, other] = [await net.createAgent(), await net.createAgent()];
    const held = await net.propose(agent, "A", payment(other.account, "4.5"));
    await sdk.confirmDecision(
      net.connection,
      net.nodes,
      await net.propose(agent, "B", payment(other.account, "5")),
    );
    await net.propose(agent, "C", payment(other.account, "0.75"));
    const page = await open(linkTo(held));
    await shows(region(page, "What it does"), `The wallet of ${other.name}`);
    await shows(page, "2.25 ETH is left until");
    await signIn(page, "owner");
    await confirm(page, "Sign and pay");
    await shows(
      page.getByRole("alert"),
      "The wallet holds 4.25 ETH, and this needs 4.50 ETH. Nothing was signed.",
    );
  });

  test("signing out signs out every tab, whoever was signed in there", async () => {
    const first = await open(net.url);
    const second = await open(net.url, { beside: first });
    await button(second, "Sign in").waitFor();
    await signIn(first, "owner");
    await signIn(second, "alice");
    await second.reload();
    await button(second, "Sign out").click();
    for (const page of [first, second]) await button(page, "Sign in").waitFor();
    await first.reload();
    await shows(first, "What each one holds");
    expect(await first.evaluate(() => Object.keys(localStorage).join())).not.toContain("quorate-local");
  });
}
