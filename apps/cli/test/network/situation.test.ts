import { testToken } from "@quorate/contracts/testing";
import { createLobes } from "@quorate/executor";
import { say, startProvider } from "@quorate/executor/testing";
import { ETH } from "@quorate/protocol";
import { ask, cancelTransaction } from "@quorate/sdk";
import { encodeFunctionData, erc20Abi, parseEther } from "viem";
import { afterAll, expect, test } from "vitest";
import { always, newAccount, payment, useNetwork } from "./harness.ts";

const network = useNetwork();
const provider = await startProvider();
afterAll(() => provider.stop());

const model = createLobes({ providers: { mock: { api: "openai", url: provider.url } } })("mock:model");
const supplier = newAccount().address;

const alone = () => ({ executors: [network.executors[0].account.address] });

/** The lines of data that a model is sent for a question, by label. */
async function told({ agentId }, text, { as = network.owner, ...options } = {}) {
  network.lobes[0] = model;
  provider.script(say("Hello."));
  await ask(network.connection, network.clientOf(as), { agentId, text, ...options });
  network.lobes.length = 0;
  const prompt = provider.requests.at(-1).body.messages[1].content;
  const sections = [...prompt.matchAll(/^<(\w+)>\n(.*?)\n<\/\1>$/gms)];
  return Object.fromEntries(sections.map(([, label, lines]) => [label, lines.split("\n").map(JSON.parse)]));
}

const decisionsIn = ({ situation }) => situation.filter((line) => "decision" in line);

test("a model is told the date, the chain, its assets, budgets and payees, and how its decisions ended", async () => {
  const usdc = network.tokens.USDC;
  const peer = await network.createAgent();
  const budgets = [
    { asset: ETH, perDecision: parseEther("1"), perPeriod: parseEther("3"), period: 86_400 },
    { asset: usdc, perDecision: 100_000_000n, perPeriod: 500_000_000n, period: 7 * 86_400 },
  ];
  const agent = await network.createAgent(
    { ...alone(), peers: [peer.agentId] },
    { budgets, anyPayee: false, payees: [supplier, peer.account] },
  );
  const mint = encodeFunctionData({
    abi: testToken.abi,
    functionName: "mint",
    args: [agent.account, 900_000_000n],
  });
  await network.send({ to: usdc, data: mint, value: 0n, description: "fund the agent" });

  network.lobes[0] = always(true);
  const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [supplier, 42_500_000n] });
  await network.propose(agent, "paid", { target: usdc, data });
  await network.propose(agent, "held", payment(supplier, "2"));
  const { decisionId } = await network.propose(agent, "dropped", payment(supplier, "3"));
  await network.send(cancelTransaction(network.connection, decisionId));

  const prompt = await told(agent, "What is paid?");
  const [chain, payees, ether, token] = prompt.situation;
  expect(chain).toEqual({ chain: "Anvil", chainId: network.connection.deployment.chainId });
  expect(payees).toEqual({ payees: [supplier, { name: peer.name, address: peer.account }] });
  expect(ether).toMatchObject({ asset: "ETH", balance: "10", budget: { left: "3", period: "1 day" } });
  expect(token).toMatchObject({ asset: "USDC", address: usdc, balance: "857.5", budget: { left: "457.5" } });
  expect(Math.abs(Date.parse(prompt.situation.at(-1).now) - Date.now())).toBeLessThan(600_000);
  const outcomes = ["executed", "waiting for the approver, not executed", "cancelled, never executed"];
  expect(decisionsIn(prompt)).toMatchObject([
    { decision: "paid", pay: "42.5 USDC", to: supplier, outcome: outcomes[0] },
    { decision: "held", pay: "2 ETH", outcome: outcomes[1] },
    { decision: "dropped", outcome: outcomes[2] },
  ]);
  expect(prompt.recent_memory.map(({ outcome }) => outcome)).toEqual(outcomes.flatMap((it) => [it, it]));

  const { response } = await network.ask(agent, "What became of dropped?");
  expect(response).toContain("(Outcome: cancelled, never executed.)");
});

test("an open decision stays in view behind newer ones, and an attempt that was tried again says so", async () => {
  const agent = await network.createAgent(alone());
  await network.propose(agent, "held", payment(supplier, "2"));
  await network.propose(agent, "old", payment(supplier, "0.1"));
  network.lobes[0] = always(false);
  for (const key of ["a", "b", "c", "again"]) await network.propose(agent, key, payment(supplier, "0.1"));
  network.lobes[0] = always(true);
  await network.propose(agent, "again", payment(supplier, "0.1"), { retry: true });

  const decisions = decisionsIn(await told(agent, "Hello.", { session: "other" }));
  expect(decisions.map(({ decision }) => decision)).toEqual(["held", "a", "b", "c", "again", "again"]);
  expect(decisions.slice(-2).map(({ outcome }) => outcome)).toEqual([
    "not executed, and attempt 2 is executed",
    "executed",
  ]);
});

test("a decision's key does not reach another asker, another session's scope or outlast forgetting", async () => {
  const { alice } = network.accounts;
  const keysTold = async (agent, options) => {
    const prompt = await told(agent, "Hello.", { session: "other", ...options });
    return decisionsIn(prompt).map(({ decision, outcome }) => [decision, outcome]);
  };
  const shared = await network.createAgent({ ...alone(), askers: "anyone" });
  const scoped = await network.createAgent({ ...alone(), memory: { scope: "session" } });
  for (const agent of [shared, scoped]) await network.propose(agent, "severance", payment(supplier, "0.1"));

  expect(await keysTold(shared)).toEqual([["severance", "executed"]]);
  expect(await keysTold(shared, { as: alice })).toEqual([[null, "executed"]]);
  expect(await keysTold(scoped)).toEqual([[null, "executed"]]);
  await network.ask(shared, "Forget interaction 1");
  expect(await keysTold(shared)).toEqual([[null, "executed"]]);
});
