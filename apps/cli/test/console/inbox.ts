// What waits for people: the inbox, runs, funders and Safes.
import { readFileSync } from "node:fs";
import { ETH, hashAddressBook, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { getMandateAllowance } from "@quorate/sdk/internal";
import { encodeFunctionData, erc20Abi, parseEther } from "viem";
import { expect, test } from "vitest";
import { givenSource } from "../network/folders.ts";
import { always, eventually, newAccount, payment } from "../network/harness.ts";
import { createSafe } from "../support/safe.ts";
import { button, confirm, inspect, PHONE, region, shows, signIn } from "./browser.ts";
import { given } from "./given.ts";
import { serveAsNode } from "./server.ts";

const USD = 1_000_000n;
const newAddress = () => newAccount().address;
const bookOf = (entries) => ({ version: 1, salt: randomHash(), entries });

export function inboxTests(net, open) {
  const { linkTo, approvedBy, newPerson } = given(net);
  const runs = () => ({ calls: sdk.runCalls(net.connection) });
  const approveAll = () => net.lobes.push(...Array(3).fill(always(true)));
  const pay = ({ agentId }, key, payments, more) =>
    sdk.proposeRun(net.connection, net.nodes, { agentId, key, payments, ...more });

  /** A run of 500 USDC from `funder`, whose mandate allows 100 at a time. `send` sends as the funder. */
  async function aboveMandate(funder, send) {
    const { USDC } = net.tokens;
    const [agent, payee] = [await net.createAgent({}, runs()), newAddress()];
    const data = encodeFunctionData({
      abi: erc20Abi,
      functionName: "transfer",
      args: [funder, 1_000n * USD],
    });
    await net.send({ to: USDC, data, value: 0n, description: "fund" });
    const limits = { perDecision: 100n * USD, perPeriod: 100n * USD, period: 86_400, end: 2 ** 39 };
    await send(
      sdk.grantMandateTransaction(net.connection, {
        ...agent,
        ...limits,
        role: undefined,
        token: USDC,
        payees: [payee],
      }),
    );
    approveAll();
    const report = await pay(agent, "March", [{ payee, asset: USDC, amount: 500n * USD }], { from: funder });
    return { payee, decision: report.runs[0], paid: () => sdk.getBalance(net.connection, USDC, payee) };
  }

  async function importFile(page, safe) {
    const saving = page.waitForEvent("download");
    await button(page, "Download the Safe's file").click();
    const file = await (await saving).path();
    await safe.import(file);
    return JSON.parse(readFileSync(file, "utf8")).meta.description;
  }

  test("the overview shows what waits at any agent, however many there are, and a pause as it happens", async () => {
    const before = (await sdk.listAgents(net.connection)).filter(({ role }) => role !== "human");
    for (let agents = before.length; agents < 12; agents++) await net.createAgent();
    const [agent, payee] = [await net.createAgent(), newAddress()];
    const page = await open(net.url);
    await page.getByLabel("Find an agent by name").waitFor();
    await net.propose(agent, "INV-13", payment(payee, "2"));
    await shows(region(page, "Awaiting a signature"), payee);
    expect(await page.getByRole("link", { name: agent.name, exact: true }).count()).toBe(0);
    await inspect(page, "overview");

    await page.getByLabel("Find an agent by name").fill(agent.name);
    await net.send(sdk.pauseTransaction(net.connection, agent.agentId));
    await shows(page, "Paused");
  });

  test("the inbox has what waits for one person at every agent, with what it is for and what is unusual", async () => {
    const { account, wallet } = await newPerson();
    const readers = [account.address];
    const [first, second] = [await approvedBy(account, { readers }), await approvedBy(account)];
    const page = await open(`${await serveAsNode(net)}/#/inbox`, { wallet });
    await signIn(page, "Test Wallet");
    await shows(page, "Nothing waits for you");
    await inspect(page, "inbox-empty");

    const [known, stranger] = [newAddress(), newAddress()];
    const earlier = await net.propose(first, "INV-42", payment(known, "0.5"));
    await net.propose(first, "inv 42", payment(known, "0.5"), { text: "A reminder came." });
    await net.propose(second, "INV-43", payment(stranger, "2"));
    await net.propose(await net.createAgent(), "INV-44", payment(stranger, "3"));
    await button(page, "Show private parts").click();
    const items = page.getByRole("list", { name: "Waiting for you" }).locator("> li");
    await shows(items.nth(0), "inv 42: A reminder came.");
    await shows(items.nth(1), "New payee");
    await shows(items.nth(1), "above the policy's limit for one decision");
    await shows(items.nth(0), "Suspected repeat");
    expect(await items.count()).toBe(2);
    expect(await items.nth(0).textContent()).not.toContain("New payee");
    await inspect(page, "inbox");
    await items.nth(0).getByRole("list").getByRole("link").click();
    await shows(page, "It ran within the owner's policy");
    expect(page.url()).toContain(earlier.decisionId);
    await page.getByRole("link", { name: first.name }).click();
    await shows(region(page, "Decisions"), "INV-42");
    await inspect(page, "decisions");
  });

  test("a run of 200 lines is named, searched and signed on a phone", async () => {
    const entries = Array.from({ length: 200 }, (_, n) => ({ name: `Supplier ${n}`, address: newAddress() }));
    const book = bookOf(entries);
    const agent = await net.createAgent({}, { ...runs(), addressBook: hashAddressBook(book) });
    await sdk.publishAddressBook(net.connection, net.nodes, { agentId: agent.agentId, book });
    approveAll();
    const lines = entries.map(({ address }, n) => ({
      payee: address,
      asset: ETH,
      amount: parseEther("0.02"),
      reference: `PO-${n}`,
    }));
    const page = await open(linkTo((await pay(agent, "April", lines)).runs[0]), { viewport: PHONE });
    await signIn(page, "owner");
    const shown = region(page, "Lines");
    await shows(shown, "4 ETH in 200 payments");
    await shows(shown, "PO-199");
    expect(await shown.getByRole("listitem").count()).toBe(200);
    await shown.getByRole("searchbox").fill("supplier 17");
    await shows(shown, "The search finds 11.");
    await shows(shown.getByRole("listitem").filter({ hasText: "PO-177" }), entries[177].address);
    await inspect(page, "run");
    await confirm(page, "Sign and pay");
    await shows(page, "It ran on the approver's signature");
    expect(await net.balanceOf(entries[199].address)).toBe(parseEther("0.02"));
  });

  test("a drafted run shows a changed wallet, what was left out, and each invoice while its grant lasts", async () => {
    const [nimbus, thief, paid] = [newAddress(), newAddress(), newAddress()];
    const bill = (number, payee) => `Nimbus\nInvoice INV-${number}\nAmount due: 0.05 ETH\nPay to: ${payee}`;
    const book = bookOf([{ name: "Nimbus", address: nimbus }]);
    const policy = { ...runs(), addressBook: hashAddressBook(book) };
    const { agent, id, revoke } = await givenSource(
      net,
      { "1.txt": bill(1, thief), "2.txt": bill(2, paid) },
      { policy },
    );
    await sdk.publishAddressBook(net.connection, net.nodes, { agentId: agent.agentId, book });
    await net.propose(agent, `${id}/2.txt`, payment(paid, "0.05"));
    const payments = [thief, paid].map((to, n) => ({
      to,
      amount: "0.05",
      asset: "ETH",
      cites: `${id}/${n + 1}.txt`,
    }));
    const lobe = async (turn) => {
      if (turn.request.proposal) return always(true)(turn);
      await turn.call("read_source", { source_id: id });
      await turn.call("propose", { payments });
      return { text: "Done." };
    };
    net.lobes.push(lobe, lobe, lobe);
    const [request] = await sdk.getFollowUps(net.connection, await net.ask(agent, "Pay what is due."));
    const decision = await sdk.awaitDecision(
      net.connection,
      await sdk.sendRequest(net.connection, net.nodes, request),
    );

    const page = await open(linkTo(decision));
    await signIn(page, "owner");
    await shows(page, `The bill gives ${thief}, and the address book has Nimbus at ${nimbus}`);
    await shows(region(page, "Left out of this run"), `${id}/2.txt`);
    await page.getByRole("button", { name: /^Invoice of line/ }).click();
    await shows(region(page, "Lines"), "Amount due: 0.05 ETH");
    await inspect(page, "drafted");
    await revoke();
    await eventually(async () => expect(await page.content()).not.toContain("Amount due"));
    await shows(region(page, "Lines"), thief);
  });

  test("a bill that waits both alone and in a run is not signed alone", async () => {
    const [agent, payee] = [await net.createAgent({}, runs()), newAddress()];
    await pay(agent, "May", [{ payee, asset: ETH, amount: parseEther("2"), reference: "INV-7" }]);
    const page = await open(linkTo(await net.propose(agent, "INV-7", payment(payee, "2"))));
    await shows(page, "Suspected repeat");
    await signIn(page, "owner");
    await confirm(page, "Sign and pay");
    await shows(page.getByRole("alert"), /Nothing was signed.*would pay this key too/);
    expect(await net.balanceOf(payee)).toBe(0n);
  });

  test("a funder approves what is above its mandate, and neither a declined prompt nor a reload adds the allowance twice", async () => {
    const { account, wallet } = await newPerson();
    const { paid } = await aboveMandate(account.address, (it) => net.send(it, account));
    const page = await open(`${await serveAsNode(net)}/#/inbox`, { wallet });
    await signIn(page, "Test Wallet");
    await shows(page, "it is above the funder's mandate");
    await page.getByRole("link", { name: "Pay 500 USDC in 1 payment" }).click();
    wallet.declines = (data) => data.length > 200;
    await confirm(page, "Approve as the funder");
    await shows(page, "You declined in your wallet");
    await inspect(page, "funder");
    wallet.declines = false;
    await page.reload();
    await confirm(page, "Approve as the funder");
    await shows(page, "It ran under its funder's mandate or approval");
    expect(await paid()).toBe(500n * USD);
    expect(
      await getMandateAllowance(net.connection, { funder: account.address, token: net.tokens.USDC }),
    ).toBe(0n);
  });

  test("a Safe gets a file with the terms in words, as a funder and as an approver", async () => {
    const safe = await createSafe(net.connection.client);
    const send = (it) => safe.execute({ transactions: [{ ...it, from: safe.address }] });
    const { payee, paid } = await aboveMandate(safe.address, send);
    const page = await open(`${net.url}/#/inbox`);
    await page.getByText("1 decision for the Safe").click();
    await page.getByRole("link", { name: "Pay 500 USDC in 1 payment" }).click();
    await button(page, "Approve with the Safe").click();
    expect(await importFile(page, safe)).toContain(`1. 500 USDC to ${payee}`);
    expect(await paid()).toBe(500n * USD);

    await page.goto(linkTo(await net.propose(await approvedBy(safe), "INV-8", payment(payee, "2"))));
    await button(page, "Sign with the Safe").click();
    await button(page, "Download the Safe's file").waitFor();
    await inspect(page, "safe");
    expect(await importFile(page, safe)).toContain(`Pay 2 ETH\nTo: ${payee}`);
    expect(await net.balanceOf(payee)).toBe(parseEther("2"));
  });
}
