import { builtinLobes } from "@quorate/executor";
import { createTestDatabase } from "@quorate/host/testing";
import { startNode } from "@quorate/node";
import { parseEther } from "viem";
import { describe, expect, onTestFinished, test } from "vitest";
import { newAccount, payment, useNetwork } from "./harness.ts";

const server = process.env.QUORATE_TEST_POSTGRES;

describe.skipIf(!server)("nodes on one PostgreSQL store (skipped without QUORATE_TEST_POSTGRES)", () => {
  const net = useNetwork();

  async function start(role, store, own) {
    const common = { ...net.relayer.spec, relayer: undefined };
    const seat = { name: role, store, committeeIds: [net.committeeId] };
    const { stop } = await startNode({ ...common, [role]: { ...seat, ...own } });
    onTestFinished(stop);
    return stop;
  }

  test("run each job once and pay for each commit once, and go on when one of each stops", async () => {
    const url = await createTestDatabase(server);
    const [{ account }] = net.executors;
    await net.halt(...net.executors, net.relayer);
    const agent = await net.createAgent({ executors: [account.address] });
    const runs = [];
    const lobes = (uri) => (turn) => {
      runs.push(turn.request.text);
      return builtinLobes(uri)(turn);
    };
    const relayers = [net.relayer.account, net.accounts.alice];
    const stops = await Promise.all([
      ...relayers.map((payer) => start("relayer", url, { account: payer })),
      ...relayers.map(() => start("executor", url, { account, lobes })),
    ]);
    const { client } = net.connection;
    const sent = async () =>
      (await Promise.all(relayers.map(client.getTransactionCount))).reduce((a, b) => a + b);
    const before = await sent();

    const said = ["The vault code is 4471.", "Hello.", "Good morning."];
    for (const text of said) await net.ask(agent, text, { session: text });
    await Promise.all([stops[0](), stops[2]()]);
    expect((await net.ask(agent, "What is the vault code?")).response).toContain("4471");
    const payee = newAccount().address;
    await net.propose(agent, "invoice-1", payment(payee, "1"), { text: "Pay." });

    expect(await net.balanceOf(payee)).toBe(parseEther("1"));
    expect(runs).toEqual([...said, "What is the vault code?", "Pay."]);
    expect((await sent()) - before).toBe(5);
  });
});
