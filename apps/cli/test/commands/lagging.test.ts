import { startFreePlan } from "@quorate/deploy/testing";
import { createChainClient, getPolicy } from "@quorate/sdk";
import { expect, onTestFinished, test } from "vitest";
import { createAgent, updateAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { about, connection, home, json, write } from "../support/shared.ts";

test("create and update finish their work behind backends that lag", async () => {
  const plan = await startFreePlan(about.rpcUrl, { lagEvery: 2, lagMs: 500 });
  onTestFinished(plan.stop);
  const client = createChainClient({ rpcUrl: plan.url, chainId: about.chainId });
  const lagging = { ...home, connection: { ...connection, client } };
  const file = (guidance) =>
    readAgentFile(
      write(`name: laggard\nguidance: ${guidance}\npolicy: { budgets: [{ asset: ETH, perDay: 1 }] }`),
    );

  const { agent } = await createAgent(lagging, file("First."), { unsigned: false });
  expect((await getPolicy(connection, agent.agentId)).budgets).toHaveLength(1);
  await updateAgent(lagging, file("Second."), { unsigned: false });
  expect(JSON.stringify(await json("agent", "show", "laggard"))).toContain("Second.");
});
