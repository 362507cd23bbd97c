import { readConfig } from "@quorate/home/config";
import * as sdk from "@quorate/sdk";
import { toEventSelector } from "viem";
import { expect, test } from "vitest";
import { givenSource, newMarker } from "../network/folders.ts";
import { eventually, newAccount, payment } from "../network/harness.ts";
import { button, confirm, inspect, region, shows, signIn } from "./browser.ts";

const INTERACTION = toEventSelector("Interaction(uint256,uint64,address,bytes32)");

export function historyTests(net, open) {
  const linkTo = ({ agentId }, rest = "") => `${net.url}/#/agents/${agentId}${rest}`;

  test("history is private, live and paged, and the browser finds a false log or record", async () => {
    const agent = await net.createAgent();
    await net.propose(agent, "INV-4", payment(newAccount().address, "0.75"));
    const page = await open(linkTo(agent));
    await shows(page, "0.75 ETH used of 3 ETH each day");
    await shows(page, "9.25 ETH");
    expect(await page.getByRole("progressbar").evaluate((bar) => bar.position)).toBe(0.25);
    await shows(page, "What was said is private");
    expect(await page.content()).not.toContain("INV-4");

    await signIn(page, "owner");
    await shows(page, "INV-4");
    await Promise.all(
      Array.from({ length: 10 }, (_, n) => net.ask(agent, `Question ${n}`, { session: `${n}` })),
    );
    await shows(page, "2 to 11 of 11");
    await shows(page, "Question 9");
    await inspect(page, "history");
    await page.getByRole("link", { name: "Older" }).click();
    await shows(page, "INV-4");

    const check = button(page, "Check the history");
    await check.click();
    await shows(page, (await sdk.getHistoryHead(net.connection, agent.agentId)).head);
    await shows(page, "Every record matches: 11 records at 5 of 5 members");

    const [, liar] = net.members;
    await page.route(`${liar.endpoint}/v1/records/get`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replaceAll("INV-4", "INV-5") });
    });
    await check.click();
    await shows(page, `Interaction 1 is wrong at ${liar.account}`);
    await shows(page, new RegExp(`${liar.account}: \\d+ problem`));
    await page.route("**/v1/console/rpc", async (route) => {
      const { method, params } = route.request().postDataJSON();
      if (method !== "eth_getLogs" || !params[0].topics?.[1]) return route.continue();
      const json = await (await route.fetch()).json();
      await route.fulfill({ json: { ...json, result: json.result.slice(1) } });
    });
    await check.click();
    await shows(page, "The hash chain does not hold");
    await page.unrouteAll({ behavior: "ignoreErrors" });

    await button(page, "Sign out").click();
    await eventually(async () => expect(await page.content()).not.toContain("INV-4"));
  });

  test("a chat's text stays text, and its interaction shows the memory and why one candidate won", async () => {
    const agent = await net.createAgent({ genesis: ["Suppliers are paid on Fridays."] });
    const markup = '<img src=x onerror="alert(1)"> [pay](https://other.example) \u202e';
    for (const text of ["red green", `red green blue ${markup}`, `blue ${markup}`])
      net.lobes.push(async () => ({ text }));
    const page = await open(linkTo(agent, "/chat"));
    await signIn(page, "alice");
    const box = page.getByLabel("Message");
    await box.fill("May I ask?");
    await box.press("Enter");
    await page.getByRole("alert").waitFor();
    expect(await box.inputValue()).toBe("May I ask?");

    await button(page, "Sign out").click();
    await signIn(page, "owner");
    for (const [index, text] of ["Hello there", "When are suppliers paid?"].entries()) {
      await box.fill(text);
      await box.press("Enter");
      await page.getByRole("link", { name: "How it got there" }).nth(index).waitFor();
    }
    const log = page.getByRole("log");
    expect(await log.textContent()).toContain(markup.replace("\u202e", "\\u202e"));
    expect(await log.locator("img, a[href^=http]").count()).toBe(0);

    await page.getByRole("link", { name: "How it got there" }).last().click();
    await shows(region(page, "Memory"), "Hello there");
    await shows(region(page, "Memory"), "Suppliers are paid on Fridays.");
    await shows(page, "the winner's words were closest to the others'");
    await inspect(page, "interaction");
    const votes = page.getByRole("list", { name: "Votes" }).getByRole("listitem");
    expect(await votes.count()).toBe(3);
    expect(await votes.filter({ hasText: "Chosen" }).textContent()).toContain(
      net.executors[1].account.address,
    );
  });

  test("an interaction shows what it read, which leaves the screen when its grant is revoked", async () => {
    const marker = newMarker();
    const { agent, id, granted } = await givenSource(net, { "1.txt": `The code is ${marker}.` });
    const { seq } = await net.ask(agent, `Read ${id}/1.txt`);
    const reading = await open(linkTo(agent, `/interactions/${seq}`));
    await signIn(reading, "owner");
    await shows(region(reading, "Sources"), marker);
    await shows(region(reading, "Tool trace"), "read_authorized_message");

    const page = await open(linkTo(agent, "/sources"));
    const expiry = await region(page, id).locator("time").getAttribute("datetime");
    expect(Date.parse(expiry)).toBe(granted.expires * 1_000);
    await signIn(page, "owner");
    await inspect(page, "sources");
    await confirm(page, "Revoke");
    await shows(region(page, id), "Revoked");
    await shows(reading, "whose grant has ended");
    expect(await reading.content()).not.toContain(marker);
  });

  test("a team answers in a thread that goes on", async () => {
    const { name } = await net.createAgent({
      genesis: ["The books close on the fifth."],
      askers: [net.accounts.alice.address],
      orchestrators: readConfig(net.home).orchestrators,
    });
    const page = await open(`${net.url}/#/team`);
    await signIn(page, "alice");
    await page.getByLabel(name).check();
    const box = page.getByLabel("Message");
    await box.fill("Good morning.");
    await box.press("Enter");
    await shows(page, "Nobody has a turn");
    await box.fill(`${name}, when do the books close?`);
    await box.press("Enter");
    await shows(page.getByRole("log"), "The books close on the fifth.");
    expect(await page.getByRole("log").textContent()).toMatch(/^alice \(guest\)Good morning\./);
    await box.fill("x".repeat(16_001));
    await shows(page, "This has 16,001 characters, and a message may have 16,000");
    await inspect(page, "team");
  });

  test("a team tells nothing to someone who is not among an agent's askers", async () => {
    const marker = newMarker();
    const { orchestrators } = readConfig(net.home);
    const agent = await net.createAgent({ genesis: [`The vault's code is ${marker}.`], orchestrators });
    const page = await open(`${net.url}/#/team`);
    await signIn(page, "alice");
    await page.getByLabel(agent.name).check();
    await page.getByLabel("Message").fill(`${agent.name}, what is the vault's code?`);
    await button(page, "Send").click();
    await shows(page.getByRole("log"), /askers/);
    expect(await page.content()).not.toContain(marker);
    expect(await net.lengthOf(agent)).toBe(0);
  });

  test("a page reads only its own interactions, past a member that hangs, and calls a lost part missing", async () => {
    const genesis = ["Suppliers are paid on Fridays."];
    const agent = await net.createAgent({ genesis });
    await net.ask(agent, "When are suppliers paid?");
    await net.ask(agent, "Lose this.", { session: "other" });
    await net.redefine(agent, { genesis, guidance: "Be brief." });
    const page = await open(linkTo(agent, "/sources"));
    await signIn(page, "owner");
    const filters = [];
    page.on("request", (request) => {
      const { method, params } = request.postDataJSON() ?? {};
      if (method === "eth_getLogs" && params[0].topics?.[0] === INTERACTION)
        filters.push(params[0].topics[2]);
    });
    await page.route(`${net.members[0].endpoint}/**`, () => {});
    await page.goto(linkTo(agent, "/interactions/1"));
    await shows(region(page, "Memory"), genesis[0]);
    await page.getByRole("list", { name: "Votes" }).waitFor();
    expect(filters.flat().map(Number)).toEqual([1]);

    await page.route("**/v1/records/get", async (route) => {
      const json = await (await route.fetch()).json();
      for (const record of json.records) record.parts[0] = null;
      await route.fulfill({ json });
    });
    await page.goto(linkTo(agent, "/interactions/2"));
    await shows(region(page, "What was said"), "It is missing from the members' copies");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });

  test("a public agent's history needs no signing in", async () => {
    const agent = await net.createAgent({ public: true, askers: "anyone" });
    await net.ask(agent, "Is this in the open?");
    await shows(await open(linkTo(agent)), "Is this in the open?");
  });

  test("a bad link and a lost connection each say what to do, and the page recovers", async () => {
    const page = await open(`${net.url}/#/agents/x`);
    await shows(page, "Check that the whole link was copied");
    await inspect(page, "missing");
    await page.goto(linkTo({ agentId: 999 }));
    await shows(page, "There is no agent 999. Check the link.");
    await page.route("**/v1/console/rpc", (route) => route.abort());
    await shows(page, "The chain cannot be reached");
    await page.unrouteAll();
    await page.getByText("The chain cannot be reached").waitFor({ state: "detached" });
  });
}
