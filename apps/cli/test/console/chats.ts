import { parseEther } from "viem";
import { expect, test } from "vitest";
import { givenSource, newMarker } from "../network/folders.ts";
import { always, eventually, newAccount } from "../network/harness.ts";
import { button, confirm, inspect, region, shows, signIn } from "./browser.ts";

export function chatTests(net, open) {
  async function openChat({ agentId }) {
    const page = await open(`${net.url}/#/agents/${agentId}/chat`);
    await signIn(page, "owner");
    async function say(text) {
      await page.getByLabel("Message").fill(text);
      await button(page, "Send").click();
    }
    return { page, say, log: page.getByRole("log") };
  }

  test("a chat tells how its payment ended, and is listed and goes on after a reload", async () => {
    const [agent, to] = [await net.createAgent(), newAccount().address];
    const lobe = async (turn) => {
      if (turn.request.proposal) return always(true)(turn);
      if (turn.request.text.startsWith("Pay")) await turn.call("propose", { to, amount: "2", asset: "ETH" });
      return { text: "Done." };
    };
    net.lobes.push(lobe, lobe, lobe);
    const { page, say, log } = await openChat(agent);
    await say("Pay the auditor.");
    await shows(log, "Awaiting signature");
    await log.getByRole("link", { name: "Pay 2 ETH" }).click();
    await shows(region(page, "What it is for"), "Pay the auditor.");
    await confirm(page, "Sign and pay");
    await page
      .getByText(/Signed, waiting|It ran/)
      .first()
      .waitFor();
    await page.goBack();
    await shows(log, "Executed");
    expect(await net.balanceOf(to)).toBe(parseEther("2"));

    await button(page, "New chat").click();
    await say("Another matter.");
    await shows(log, "Another matter.");
    expect(await log.textContent()).not.toContain("auditor");
    await page.reload();
    await region(page, "Your chats").getByText("Pay the auditor.").click();
    await say("Thank you.");
    await shows(log, "Thank you.");
    await inspect(page, "chat");
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/auditor|Thank/);
    await page.getByRole("link", { name: "How it got there" }).last().click();
    await region(page, "Memory").getByText("Pay the auditor.").first().waitFor({ state: "attached" });
  });

  test("a message that is sent again after a lost connection and a reload makes one interaction", async () => {
    const agent = await net.createAgent();
    const { page, say, log } = await openChat(agent);
    await page.route("**/v1/requests/*", async (route) => {
      if (route.request().url().endsWith("submit")) await route.fetch();
      await route.abort();
    });
    await say("Only once.");
    await shows(page, "Sending the same message again is safe");
    expect(await page.getByRole("alert").textContent()).not.toContain("quorate ");
    await eventually(async () => expect(await net.lengthOf(agent)).toBe(1));
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.reload();
    await shows(page, "this page did not hear how it ended");
    await button(page, "Send").click();
    await shows(log, "Only once.");
    expect(await net.lengthOf(agent)).toBe(1);
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
      "Only once",
    );
  });

  test("a source's text leaves an open chat when its grant is revoked", async () => {
    const marker = newMarker();
    const { agent, id, revoke } = await givenSource(net, { "1.txt": `The code is ${marker}.` });
    const { page, say, log } = await openChat(agent);
    await say(`Read ${id}/1.txt`);
    await shows(log, marker);
    await revoke();
    await shows(log, "whose grant has ended");
    expect(await page.content()).not.toContain(marker);
  });
}
