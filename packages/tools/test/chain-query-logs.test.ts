import { testGovernor, testToken, votesToken } from "@quorate/contracts/testing";
import { startFreePlan } from "@quorate/deploy/testing";
import { ETH, ToolCall, toJson } from "@quorate/protocol";
import { createChainClient } from "@quorate/sdk";
import { concat, encodeFunctionData, numberToHex, parseAbiParameters } from "viem";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { isSafeToDecode } from "../src/chain-query/pages.ts";
import { rangeOf } from "../src/chain-query/range.ts";
import { actionOf } from "../src/directives/action.ts";
import { verifyToolCalls } from "../src/index.ts";
import { startWorld } from "./world.ts";

const world = await startWorld();
afterAll(() => world.stop());
const { chain, owner } = world;
const { deployment } = chain.connection;

async function query(input, overrides) {
  const { context, calls, call } = await world.startRun(undefined, overrides);
  const observation = await call("chain_query", input);
  const verify = (connection, claimed = observation) =>
    verifyToolCalls({ ...context, connection }, [
      ToolCall.parse(toJson({ ...calls[0], observation: claimed })),
    ]);
  expect(await verify(chain.connection)).toEqual({ status: "valid" });
  return { ...(observation.output ?? observation), observation, verify };
}

test("gives every field of a proposal, and pages its description", async () => {
  const votes = await chain.deployContract({ ...votesToken, args: [owner.address, 1n] });
  const contract = await chain.deployContract({ ...testGovernor, args: [votes] });
  const description = "Fund it 🌱 ".repeat(2_000);
  const args = [[votes], [0n], ["0x"], description];
  await chain.send(owner, {
    to: contract,
    data: encodeFunctionData({ ...testGovernor, functionName: "propose", args }),
  });
  const signature =
    "ProposalCreated(uint256 id, address by, address[] targets, uint256[], string[], bytes[], uint256, uint256, string text)";
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).nextOffset) {
    const { logs } = await query({ kind: "logs", contract, signature, offset });
    const fields = Object.values(logs[0].args);
    expect(fields.slice(0, 3)).toEqual([expect.stringMatching(/^\d+$/), owner.address, [votes]]);
    pages.push(fields.at(-1));
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.map(({ page }) => page).join("")).toBe(description);
});

test("does not decode an array whose elements all point at one long string", () => {
  const words = [32, 2_000, ...Array(2_000).fill(64_000), 100_000, ...Array(3_125).fill(0)];
  const data = concat(words.map((word) => numberToHex(word, { size: 32 })));
  expect(isSafeToDecode(parseAbiParameters("string[]"), data)).toBe(false);
});

test("takes the symbol of a token that the owner has named, and the chain's own coin", async () => {
  const asset = await chain.deployContract({ ...testToken, args: ["Dollar", "USDC", 6] });
  const definition = {
    ...(await world.startRun()).context.definition,
    rules: { limits: [{ asset, amount: 1n }] },
  };
  expect(await query({ kind: "balance", asset: " usdc" }, { definition })).toMatchObject({ asset });
  const decimals = { kind: "read", contract: "USDC", signature: "decimals() returns (uint8)" };
  expect(await query(decimals, { definition })).toMatchObject({ result: "6" });
  expect(await query(decimals)).toMatchObject({ error: "invalid_input" });

  const connection = { ...chain.connection, deployment: { ...deployment, chainId: 137 } };
  const { context, call } = await world.startRun(undefined, { connection, definition });
  expect((await call("chain_query", { kind: "balance", asset: "POL" })).output).toMatchObject({
    asset: ETH,
    formatted: "10 POL",
  });
  const act = (intent) =>
    actionOf(context, world.agent.agentId, { to: owner.address, amount: "1", ...intent });
  expect(await act({ asset: "pol" })).toMatchObject({ value: 10n ** 18n });
  expect(await act({ to: "USDC", signature: "pause()" })).toMatchObject({ target: asset });
  await expect(act({ asset: "ETH" })).rejects.toThrow("native coin is POL");
  await expect(act({ to: "USDC", asset: "USDC" })).rejects.toThrow("is no address");
});

test.each([
  [0.2, 72_000, 648_000],
  [12, 1_200, 10_800],
])("on blocks of %s s, searches %i by default and %i at most", async (seconds, usual, most) => {
  const number = 5_000_000;
  const timeOf = (block) => Math.round(block * seconds);
  world.proxy.inject(({ params: [block] }) => ({
    result: {
      number: block,
      hash: numberToHex(1, { size: 32 }),
      timestamp: numberToHex(timeOf(Number(block))),
    },
  }));
  const context = { connection: world.proxied, pin: { number, timestamp: timeOf(number) } };
  expect((await rangeOf(context, {})).fromBlock).toBe(number - usual + 1);
  expect((await rangeOf(context, { hours: 36 })).fromBlock).toBe(number - most + 1);
  expect(await rangeOf(context, { fromBlock: number - most })).toMatchObject({ toBlock: number });
  await expect(rangeOf(context, { fromBlock: number - most - 5 })).rejects.toThrow("at most 36 hours");
});

test("says where it stopped on an RPC that allows 10 blocks, and any RPC can check that", async () => {
  await chain.testClient.mine({ blocks: 520 });
  await world.mintTo(owner.address, 1n);
  const plan = await startFreePlan(chain.rpcUrl, { lagEvery: 0 });
  onTestFinished(plan.stop);
  const connection = {
    deployment,
    client: createChainClient({ rpcUrl: plan.url, chainId: deployment.chainId }),
  };
  const { logs, fromBlock, unsearched, observation, verify } = await query(
    { kind: "logs", contract: world.token },
    { connection },
  );
  expect(plan.calls.filter(({ method }) => method === "eth_getLogs").length).toBeLessThanOrEqual(50);
  expect([logs.length, unsearched]).toEqual([1, { fromBlock: 0, toBlock: fromBlock - 1 }]);
  expect(await verify(connection)).toEqual({ status: "valid" });

  const { unsearched: _, ...whole } = observation.output;
  for (const output of [{ ...observation.output, logs: [] }, whole, { ...whole, fromBlock: 0 }])
    expect((await verify(chain.connection, { ok: true, output })).status).toBe("invalid");
});
