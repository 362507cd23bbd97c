// The console as `quorate node` serves it, with a wallet extension.
import { ETH } from "@quorate/protocol";
import { getAddress, parseEther } from "viem";
import { expect, test } from "vitest";
import { eventually, newAccount, payment } from "../network/harness.ts";
import { button, confirm, inspect, shows, signIn } from "./browser.ts";
import { given } from "./given.ts";
import { serveAsNode } from "./server.ts";

const promptsOf = (wallet) => wallet.asked.splice(0).map(({ primaryType }) => primaryType);

export function walletTests(net, open) {
  const { linkTo, approvedBy, newPerson } = given(net);

  test("on a node, a wallet that lacks the chain, declines, is slow and has no gas is told so, and signs just what is shown", async () => {
    const [{ account, wallet }, payee] = [await newPerson(), newAccount().address];
    const decision = await net.propose(await approvedBy(account), "INV-3", payment(payee, "2.5"));
    await net.halt(net.relayer);
    wallet.chainId = 1;
    const page = await open(linkTo(decision, await serveAsNode(net)), { wallet });
    await button(page, "Sign in").click();
    expect(await page.getByRole("dialog").getByRole("button").allInnerTexts()).toEqual([
      "Use Test Wallet",
      "Close",
    ]);
    await inspect(page, "sign-in");
    await button(page, "Use Test Wallet").click();

    await confirm(page, "Sign and pay");
    await shows(page, `Your wallet does not know chain ${net.about.chainId}`);
    expect(wallet.methods).not.toContain("wallet_addEthereumChain");

    wallet.chainId = net.about.chainId;
    await page.reload();
    wallet.declines = true;
    await confirm(page, "Sign and pay");
    await shows(page, "You declined in your wallet");
    expect(promptsOf(wallet)).toEqual(["Access"]);

    const prompt = Promise.withResolvers();
    Object.assign(wallet, { declines: (kind) => kind === "Confirmation", answered: prompt.promise });
    await confirm(page, "Sign and pay");
    await shows(page, "Waiting for your wallet");
    // Longer than a member is given before the next is asked.
    await page.waitForTimeout(3_000);
    prompt.resolve();
    await shows(page.getByRole("alert"), "You declined in your wallet");
    expect(promptsOf(wallet)).toEqual(["Access", "Confirmation"]);

    // With the first member away, a second pass is needed after the signature.
    await page.route(`${net.members[0].endpoint}/v1/relay/confirm`, (route) => route.abort());
    wallet.declines = (kind) => kind === "Access";
    await confirm(page, "Sign and pay");
    await shows(page, "no member has said that it has the signature");
    await shows(page.getByRole("alert"), "You declined in your wallet");
    const { action, bounds } = wallet.asked[0].message;
    wallet.declines = false;
    await button(page, "Try again").click();
    await shows(page, "Signed, waiting to be sent");
    expect(promptsOf(wallet)).toEqual(["Confirmation", "Access", "Access"]);

    wallet.hasNoGas = true;
    await button(page, "Send it from my wallet").click();
    await shows(page, "Your wallet has too little to pay for gas");
    wallet.hasNoGas = false;
    await button(page, "Send it from my wallet").click();
    await shows(page, "It ran on the approver's signature");
    const wei = parseEther("2.5");
    expect([getAddress(action.target), action.value, action.data]).toEqual([payee, `${wei}`, "0x"]);
    expect(bounds).toEqual([{ asset: ETH, min: `${-wei}`, max: `${-wei}` }]);
    expect(await net.balanceOf(payee)).toBe(wei);
  });

  test("a stranger signs one pass before a refusal, and may ask the other members", async () => {
    const [{ wallet }, agent] = [await newPerson(), await net.createAgent()];
    await net.ask(agent, "Hello");
    const page = await open(`${await serveAsNode(net)}/#/agents/${agent.agentId}/chat`, { wallet });
    await signIn(page, "Test Wallet");
    await page.getByLabel("Message").fill("May I ask?");
    await button(page, "Send").click();
    await shows(page, "That is one member's word");
    await page.getByRole("link", { name: "History" }).click();
    await shows(page, "the member that was asked did not give it to you");
    expect(promptsOf(wallet).sort()).toEqual(["Access", "Request"]);
    await button(page, "Ask the other members").click();
    await eventually(() => expect(wallet.asked).toHaveLength(net.members.length - 1));
  });
}
