import { certify, registerTestCommittee } from "@quorate/deploy/testing";
import { randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { commitTransaction } from "@quorate/sdk/internal";
import { expect, test } from "vitest";
import { shows } from "./browser.ts";
import { given } from "./given.ts";

/** An agent with 10,000 interactions on chain, whose records nobody has. */
export async function withLongHistory(net) {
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
