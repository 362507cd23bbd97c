import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, erc20Abi, parseUnits } from "viem";
import { newAccount } from "../network/harness.ts";
import { commandsOn } from "../support/binary.ts";
import { button, region, signIn } from "./browser.ts";

export const usdc = (amount) => parseUnits(amount, 6);

/** What the tests of payments and settings set up. */
export function office(net, open) {
  const commands = commandsOn(net.home);
  function write(name, content) {
    writeFileSync(join(net.home, name), content);
    return join(net.home, name);
  }
  function give(to, amount) {
    const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [to, usdc(amount)] });
    return net.send({ to: net.tokens.USDC, data, value: 0n, description: "fund" });
  }
  return {
    ...commands,
    write,
    give,
    usdcOf: (holder) => sdk.getBalance(net.connection, net.tokens.USDC, holder),
    policyOf: ({ agentId }) => sdk.getPolicy(net.connection, agentId),

    /** An agent from a file, with 9,000 USDC. It may pay Nimbus and Ana unattended, and knows Bo by name. */
    async payables(fields = {}) {
      const label = `payables-${randomHash().slice(2, 8)}`;
      const book = Object.fromEntries(["Nimbus", "Ana", "Bo"].map((name) => [name, newAccount().address]));
      const file = {
        name: label,
        role: "expert",
        rules: { limits: { USDC: "5000" } },
        addressBook: book,
        policy: {
          budgets: [{ asset: "USDC", perDecision: "2000", perMonth: "3000" }],
          payees: ["Nimbus", "Ana"],
        },
        ...fields,
      };
      await commands.json("agent", "create", write(`${label}.yaml`, JSON.stringify(file)));
      const agent = await sdk.resolveAgent(net.connection, label);
      await give(agent.account, "9000");
      return { ...agent, label, book };
    },

    async visit({ agentId }, tab, { as = "owner", url = net.url, ...options } = {}) {
      const page = await open(`${url}/#/agents/${agentId}/${tab}`, options);
      if (as) await signIn(page, as);
      return page;
    },
  };
}

export async function fill(within, fields) {
  for (const [label, value] of Object.entries(fields))
    await within.getByLabel(label, { exact: true }).fill(value);
}

/** Fills in a card's form, and asks for the review. */
export async function review(page, card, fields) {
  const form = region(page, card).locator("details:has(form)");
  if ((await form.getAttribute("open")) === null) await form.locator("summary").click();
  await fill(form, fields);
  await button(form, "Review").click();
  return page.getByRole("dialog");
}

export async function sign(page) {
  await button(page, "Sign and send").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** The path of the file that a button saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}
