import { certify, registerTestCommittee } from "@quorate/deploy/testing";
import { decisionIdOf, ETH, randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { parseEther } from "viem";
import { expect, test } from "vitest";
import { newAccount, payment } from "../network/harness.ts";
import { button, region, shows, signIn } from "./browser.ts";
import { given } from "./given.ts";

/**
 * An agent with 10,000 interactions on chain, whose records nobody has. Of its 100 decisions, 60 paid 0.01 ETH, 39
 * expired unsigned, and one waits.
 */
async function withLongHistory(net) {
  const { connection } = net;
  const chain = {
    connection,
    send: (account, it) => net.send({ value: 0n, description: "set up", ...it }, account),
    newAccount: async () => (await given(net).newPerson()).account,
  };
  const committee = await registerTestCommittee(chain);
  const { committeeId, member } = committee;
  const label = `old-${randomHash().slice(2, 10)}`;
  const mint = { owner: net.owner.address, label, role: "expert", definitionHash: randomHash() };
  await net.send(sdk.mintTransaction(connection, { ...mint, committeeId }));
  const { agentId, account } = await sdk.resolveAgent(connection, label);
  const all = parseEther("2");
  const budgets = [{ asset: ETH, perDecision: all, perPeriod: all, period: 86_400 }];
  const policy = { budgets, anyPayee: true, payees: [], calls: [], approver: 0 };
  await net.send(sdk.setPolicyTransaction(connection, { agentId, policy }));
  await chain.send(net.owner, { to: account, data: "0x", value: all });

  const action = payment(newAccount().address, "0.01");
  const bounds = [{ asset: ETH, min: -action.value, max: -action.value }];
  const verdicts = Array.from({ length: 100 }, (_, index) => {
    const needsHuman = index % 5 >= 3;
    const deadline = needsHuman && index < 99 ? 1 : 2 ** 33;
    return { key: randomHash(), attempt: 1, approved: true, needsHuman, deadline, action, bounds };
  });
  for (const verdict of verdicts) {
    const entries = Array.from({ length: 100 }, () => ({ record: randomHash(), executor: member.address }));
    const certificate = await certify(chain, committee, agentId, { entries, verdict });
    await net.send(commitTransaction(connection, certificate, { execute: true }));
  }
  return { agentId, committeeId, waiting: decisionIdOf(agentId, verdicts[99].key) };
}

/** Runs in the page, which then takes itself for hidden, and so does not poll. */
function watchCalls() {
  Object.defineProperty(document, "hidden", { value: true });
  const { fetch } = window;
  const calls = [];
  window.fetch = (url, init) => {
    const answer = fetch(url, init);
    if (`${url}`.endsWith("/v1/console/rpc")) calls.push(answer.then((it) => it.clone().json()));
    return answer;
  };
  window.getCalls = async () => {
    for (let seen = -1; seen < calls.length; ) {
      seen = calls.length;
      await Promise.all(calls);
      for (let rests = 0; rests < 3; rests++) await new Promise((resolve) => requestIdleCallback(resolve));
    }
    const logs = (await Promise.all(calls)).flatMap(({ result }) => (Array.isArray(result) ? result : []));
    return { calls: calls.length, sources: logs.map(({ address }) => address) };
  };
}

export function costTests(net, open) {
  test("each page of an agent with 10,000 interactions and 100 decisions opens in a few calls", async () => {
    const { agentId, committeeId, waiting } = await withLongHistory(net);
    const page = await open(`${net.url}/#/nowhere`, { isHurried: false });
    await signIn(page, "owner");
    // So that the page looks for the records, as it does for a reader.
    await page.route("**/v1/console/site", async (route) => {
      const site = await (await route.fetch()).json();
      await route.fulfill({ json: { ...site, committees: [...site.committees, committeeId] } });
    });
    await page.addInitScript(watchCalls);
    const ledger = net.connection.deployment.contracts.InteractionLedger.toLowerCase();
    const agent = `agents/${agentId}`;

    // A commit has 100 interactions, and a page reads the commit of each decision that it names.
    for (const [path, text, mostCalls, mostInteractions] of [
      ["", "Pay 0.01 ETH", 30, 0],
      ["inbox", "Pay 0.01 ETH", 30, 100],
      [`${agent}/history`, "No. 10000", 30, 10],
      [`${agent}/history/10`, "No. 1 ", 30, 10],
      [`${agent}/interactions/5000`, "Interaction 5000", 20, 1],
      [`${agent}/decisions`, "Executed", 70, 2_000],
      [`${agent}/decisions/${waiting}`, "Sign and pay", 45, 100],
      [`${agent}/pay`, "Pay from", 25, 0],
      [`${agent}/settings`, "2 ETH a day", 25, 0],
      [`${agent}/sources`, "ETH used of", 20, 0],
      [`${agent}/chat`, "Each exchange stays", 20, 0],
      [`${agent}/payments`, "Total: 0.60 ETH in 60 payments", 55, 2_001],
    ]) {
      await page.goto("about:blank");
      await page.goto(`${net.url}/#/${path}`);
      await shows(page, text);
      const { calls, sources } = await page.evaluate(() => window.getCalls());
      expect.soft(calls, path).toBeGreaterThan(0);
      expect.soft(calls, path).toBeLessThanOrEqual(mostCalls);
      expect.soft(sources.filter((it) => it === ledger).length, path).toBeLessThanOrEqual(mostInteractions);
    }

    // The rest are read when they are wanted.
    const rows = region(page, "Payments").getByRole("row");
    expect(await rows.count()).toBe(21);
    await button(page, "Show earlier payments").click();
    await rows.nth(60).waitFor();
    await shows(page, "Total: 0.60 ETH in 60 payments");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });

  test("pages do not search the chain on an RPC that gives two blocks of logs", async () => {
    const [agent, payee] = [await net.createAgent(), newAccount().address];
    await net.propose(agent, "paid", payment(payee, "0.5"));
    await net.propose(agent, "waits", payment(payee, "2"));
    await net.connection.client.request({ method: "anvil_mine", params: ["0x40"] });
    const page = await open(`${net.url}/#/nowhere`);
    let searches = 0;
    await page.route("**/v1/console/rpc", (route) => {
      const { id, method, params } = route.request().postDataJSON();
      if (method !== "eth_getLogs") return route.continue();
      const [{ fromBlock, toBlock, topics }] = params;
      const error = { code: -32603, message: "it gave the node no answer" };
      if (toBlock - fromBlock > 1) return route.fulfill({ json: { jsonrpc: "2.0", id, error } });
      if (Number(topics?.[1]) === agent.agentId) searches++;
      return route.continue();
    });
    await page.goto(`${net.url}/#/agents/${agent.agentId}`);
    await shows(page, "No. 2");
    await page.getByRole("link", { name: "Decisions" }).click();
    await shows(region(page, "Decisions"), "Executed");
    await shows(region(page, "Decisions"), "Awaiting signature");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    expect(searches).toBeLessThan(32);
  });
}
