// What nodes make of an address book, and of a lobe's allowance.
import { testToken, testVault } from "@quorate/contracts/testing";
import { randomHash } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther, toFunctionSelector } from "viem";
import { expect, test } from "vitest";
import { createTrader } from "../support/defi.ts";
import { always, eventually, newAccount, useNetwork } from "./harness.ts";

const network = useNetwork();
const think = (lobe) => network.lobes.push(...network.executors.map(() => lobe));

test("a lobe is told names only for a reader, and no node works from a book that it lacks", async () => {
  const [nimbus, asker] = [newAccount().address, newAccount()];
  const book = { version: 1, salt: randomHash(), entries: [{ name: "nimbus", address: nimbus }] };
  const policy = { anyPayee: false, payees: [nimbus], addressBook: sdk.hashAddressBook(book) };
  const { agentId } = await network.createAgent({ askers: "anyone" }, policy);
  const faults = [];
  think(async ({ readSituation }) => {
    const { payees } = await readSituation().catch((error) => {
      faults.push(error.message);
      throw error;
    });
    return { text: payees[0].name ?? "no name" };
  });
  const stranger = await sdk.ask(network.connection, network.clientOf(asker), {
    agentId,
    text: "Whom do you pay?",
  });
  expect(stranger.response).toBe("no name");

  const asking = network.ask({ agentId }, "Whom do you pay?");
  await eventually(() => expect(faults[0]).toMatch(/No member has the address book/));
  await sdk.publishAddressBook(network.connection, network.nodes, { agentId, book });
  expect((await asking).response).toBe("nimbus");
});

test("a lobe asks for an allowance, and for a tolerance up to its owner's limit", async () => {
  const trader = await createTrader(network.connection.client);
  const token = await trader.deploy(testToken, "Dollar", "USD", 18);
  const vault = await trader.deploy(testVault, token.address);
  const signature = "deposit(uint256,address)";
  const most = parseEther("100");
  const agent = await network.createAgent(
    { maxToleranceBps: 100 },
    {
      budgets: [{ asset: token.address, perDecision: most, perPeriod: most, period: 86_400 }],
      calls: [{ target: vault.address, selector: toFunctionSelector(signature) }],
    },
  );
  await token.send("mint", agent.account, most);
  const deposit = {
    to: vault.address,
    signature,
    args: [String(parseEther("10")), agent.account],
    allow: "10 USD",
  };
  think(async (turn) => {
    if (turn.request.proposal) return always(true)(turn);
    const said = [];
    for (const change of [{ tolerancePercent: 1.01 }, { allow: "10 ETH" }, { tolerancePercent: "0.5%" }])
      said.push((await turn.call("propose", { ...deposit, ...change })).message ?? "ok");
    return { text: said.join("\n") };
  });
  const { response } = await network.ask(agent, "Deposit 10 USD.");
  expect(response).toMatch(/at most 1%.*\n.*no allowances.*\nok$/);
  await eventually(async () =>
    expect(await sdk.getBalance(network.connection, vault.address, agent.account)).toBe(parseEther("10")),
  );
  const [{ bounds }] = await sdk.listDecisions(network.connection, agent.agentId);
  expect(bounds).toContainEqual({
    asset: token.address,
    min: -parseEther("10.05"),
    max: -parseEther("9.95"),
  });
});
