import { readFileSync } from "node:fs";
import * as sdk from "@quorate/sdk";
import { expect, test } from "vitest";
import { eventually, newAccount, payment } from "../network/harness.ts";
import { createSafe } from "../support/safe.ts";
import { button, confirm, createExtension, inspect, region, shows } from "./browser.ts";
import { fill, office, review, saved, sign, usdc } from "./office.ts";
import { serveAsNode } from "./server.ts";

export function settingsTests(net, open) {
  const { payables, visit, policyOf, give, usdcOf, json, write } = office(net, open);

  test("the owner changes a budget, the payees and the book, and nothing else changes", async () => {
    const agent = await payables({ triggers: [{ name: "payroll", schedule: "0 9 1 * *", ask: "Hello." }] });
    const { Nimbus, Ana, Bo } = agent.book;
    await json("propose", agent.label, "--key", "INV-1", "--send", "40 USDC", "--to", "Bo");
    const before = await policyOf(agent);
    const page = await visit(agent, "settings");
    await shows(region(page, "Triggers"), /^1 \w+ \d{4}, 09:00 UTC$/);
    await shows(region(page, "Triggers"), "Never");

    const dialog = await review(page, "Budgets", { Asset: "usdc", "Most in a period": "4500" });
    await shows(dialog, "It cancels nothing. 1 open decision will be held to the new limits.");
    await shows(dialog, "Pay 40 USDC");
    await inspect(page, "settings-review");
    await sign(page);
    await shows(region(page, "Budgets"), "4,500 USDC a month");
    await page.getByText("This page changes once it is on chain").waitFor({ state: "detached" });
    const budgets = [{ ...before.budgets[0], perDecision: usdc("4500"), perPeriod: usdc("4500") }];
    expect(await policyOf(agent)).toEqual({ ...before, budgets });

    await review(page, "Payees", { Payee: "bo" });
    await sign(page);
    await shows(region(page, "Payees"), Bo);

    const moved = newAccount().address;
    await review(page, "Address book", { Name: "Nirnbus", Address: moved });
    await shows(page, 'is too like "Nimbus"');
    await review(page, "Address book", { Name: "Nimbus", Address: moved });
    await shows(dialog, `${Nimbus} is taken off the list of payees`);
    await sign(page);
    await shows(region(page, "Address book"), moved);
    const book = await sdk.getAddressBook(net.connection, net.nodes, agent.agentId);
    expect(Object.fromEntries(book.entries.map((it) => [it.name, it.address]))).toEqual({
      Ana,
      Bo,
      Nimbus: moved,
    });
    const after = { ...before, budgets, payees: [Ana, Bo], addressBook: sdk.hashAddressBook(book) };
    expect(await policyOf(agent)).toEqual(after);
    expect((await sdk.getAgent(net.connection, agent.agentId)).epoch).toBe(agent.epoch);

    await review(page, "Funding", { Amount: "25" });
    await sign(page);
    await shows(region(page, "Wallet"), "9,025 USDC");
    await inspect(page, "settings");

    // Someone else changes the policy while the question is open.
    await button(page, "Remove Ana from the payees").click();
    await dialog.waitFor();
    const policy = { ...after, budgets: [] };
    await net.send(sdk.setPolicyTransaction(net.connection, { agentId: agent.agentId, policy }));
    await button(page, "Sign and send").click();
    await shows(dialog, "The settings have changed");
    expect(await policyOf(agent)).toEqual(policy);
  });

  test("a Safe grants a mandate and revokes it by file, and a payment is made under it", async () => {
    const [agent, safe] = [await payables(), await createSafe(net.connection.client)];
    await give(safe.address, "1000");
    const page = await visit(agent, "settings");
    const limits = {
      Funder: safe.address,
      Token: "USDC",
      "Most in a period": "500",
      "Days that it lasts": "60",
    };
    await shows(region(page, "Address book"), "Nimbus");
    const dialog = await review(page, "Mandates", { ...limits, Payees: "Ana, Bo" });
    await shows(dialog, "grows by 1,000 USDC");
    const grant = await saved(page, "Download the Safe's file");
    expect(await button(page, "Sign and send").count()).toBe(0);
    expect(JSON.parse(readFileSync(grant, "utf8")).meta.description).toContain(
      `It may pay Bo, ${agent.book.Bo}.`,
    );
    await inspect(page, "settings-safe");
    await safe.import(grant);
    await button(dialog, "Close").click();

    await page.getByRole("link", { name: "New payments" }).click();
    await fill(page, { Payee: "Bo", Reference: "INV-7", Amount: "120" });
    await page.getByLabel("Pay from").selectOption(safe.address);
    await button(page, "Review").click();
    await confirm(page, "Send");
    await shows(page, "Paid 120 USDC in 1 payment");
    expect(await usdcOf(safe.address)).toBe(usdc("880"));
    await page.getByRole("link", { name: "Payments", exact: true }).click();
    await shows(region(page, "Spending"), "Mandate: 500 USDC a month");

    const above = write("above.csv", "payee,USDC\nAna,600\n");
    await json("pay", agent.label, above, "--key", "2027-02", "--from", safe.address);
    await page.getByRole("link", { name: "Settings" }).click();
    await shows(region(page, "Mandates"), "120 USDC used");
    await inspect(page, "settings-mandate");
    await button(page, `Revoke the USDC mandate of ${safe.address}`).click();
    await shows(dialog, "1 open decision under it can no longer be paid");
    await safe.import(await saved(page, "Download the Safe's file"));
    const id = { agentId: agent.agentId, funder: safe.address, token: net.tokens.USDC };
    expect((await sdk.getMandate(net.connection, id)).live).toBe(false);
  });

  test("a Safe that owns an agent gets a file, and the new book reaches the members after a reload", async () => {
    const safe = await createSafe(net.connection.client);
    const { definition, committeeId } = await net.createAgent();
    const label = `safe-${safe.address.slice(2, 10).toLowerCase()}`;
    const minted = {
      owner: safe.address,
      label,
      role: "expert",
      committeeId,
      definitionHash: sdk.hashDefinition(definition),
    };
    await net.send(sdk.mintTransaction(net.connection, minted));
    const { agentId } = await sdk.resolveAgent(net.connection, label);
    await sdk.publishDefinition(net.connection, net.nodes, { agentId, definition });

    const page = await visit({ agentId }, "settings");
    await shows(page, "It has no names yet");
    await inspect(page, "settings-empty");
    const { address } = newAccount();
    await review(page, "Address book", { Name: "Acme Inc.", Address: address });
    const warning = "It undoes any other change made before it runs.";
    await shows(page.getByRole("dialog"), warning);
    const file = await saved(page, "Download the Safe's file");
    expect(JSON.parse(readFileSync(file, "utf8")).meta.description).toContain(warning);
    await page.reload();
    await button(page, "Allow any payee").click();
    await shows(page.getByRole("dialog"), "Your last change is not on chain");
    await page.goto("about:blank");
    await safe.import(file);
    await page.goBack();
    await shows(region(page, "Address book"), "Acme Inc.");
    const { entries } = await sdk.getAddressBook(net.connection, net.nodes, agentId);
    expect(entries).toEqual([{ name: "Acme Inc.", address }]);
  });

  test("on a node, a wallet pauses from a decision's page, and goes on with a grant that it declined halfway", async () => {
    const agent = await net.createAgent();
    const { decisionId } = await net.propose(agent, "INV-5", payment(newAccount().address, "2"));
    const wallet = createExtension(net.owner, net.about.chainId, net.send);
    const options = { url: await serveAsNode(net), wallet, as: "Use Test Wallet" };
    const page = await visit(agent, `decisions/${decisionId}`, options);
    await button(page, "Pause").click();
    await shows(page.getByRole("dialog"), "1 open decision will wait");
    await sign(page);
    await button(page, "Resume").click();
    expect((await sdk.getAgent(net.connection, agent.agentId)).paused).toBe(true);
    await sign(page);
    await button(page, "Pause").waitFor();

    await page.goto(`${options.url}/#/agents/${agent.agentId}/settings`);
    await review(page, "Mandates", { Token: "USDC", "Most in a period": "10", Payees: newAccount().address });
    let prompts = 0;
    wallet.declines = () => ++prompts === 2;
    await button(page, "Sign and send").click();
    await shows(page, "1 of the 2 went before that");
    await sign(page);
    const id = { agentId: agent.agentId, funder: net.owner.address, token: net.tokens.USDC };
    expect([prompts, (await sdk.getMandate(net.connection, id)).version]).toEqual([3, 1]);
    await button(page, `Revoke the USDC mandate of ${net.owner.address}`).click();
    await sign(page);
    await eventually(async () => expect((await sdk.getMandate(net.connection, id)).live).toBe(false));
  });
}
