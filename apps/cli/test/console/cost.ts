import { certify, registerTestCommittee } from "@quorate/deploy/testing";
import { randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { expect, test } from "vitest";
import { newAccount, payment } from "../network/harness.ts";
import { region, shows } from "./browser.ts";
import { given } from "./given.ts";

/** An agent with 10,000 interactions on chain, whose records nobody has. */
async function withLongHistory(net) {
  const { connection } = net;
  const chain = {
    connection,
    send: (account, it) => net.send({ value: 0n, description: "set up", ...it }, account),
    newAccount: async () => (await given(net).newPerson()).account,
  };
  const committee = await registerTestCommittee(chain);
  const label = `old-${randomHash().slice(2, 10)}`;
  const mint = { owner: net.owner.address, label, role: "expert", definitionHash: randomHash() };
  await net.send(sdk.mintTransaction(connection, { ...mint, committeeId: committee.committeeId }));
  const { agentId } = await sdk.resolveAgent(connection, label);
  const executor = committee.member.address;
  for (let commits = 0; commits < 20; commits++) {
    const entries = Array.from({ length: 500 }, () => ({ record: randomHash(), executor }));
    const certificate = await certify(chain, committee, agentId, { entries });
    await net.send(commitTransaction(connection, certificate, { execute: false }));
  }
  return agentId;
}

export function costTests(net, open) {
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

  test("a history of 10,000 interactions is paged through with the logs of those that are shown", async () => {
    const agentId = await withLongHistory(net);
    const page = await open(`${net.url}/#/nowhere`);
    const results = [];
    await page.route("**/v1/console/rpc", async (route) => {
      const json = await (await route.fetch()).json();
      results.push(json.result);
      await route.fulfill({ json });
    });
    await page.goto(`${net.url}/#/agents/${agentId}`);
    await shows(page, "No. 10000");
    await page.goto(`${net.url}/#/agents/${agentId}/history/10`);
    await shows(page, "No. 1 ");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    expect(results.filter(Array.isArray).flat()).toHaveLength(20);
  });
}
