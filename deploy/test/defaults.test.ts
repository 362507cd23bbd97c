import { createPublicClient, createTestClient, http } from "viem";
import { expect, it, onTestFinished } from "vitest";
import { settingsFor } from "../src/defaults.ts";
import { getChainDefaults } from "../src/index.ts";
import { spawnAnvil } from "../src/testing/index.ts";

/** From Circle's list of USDC's addresses. */
const USDC_ON_BASE = "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913";

async function startBase(flags) {
  const { url, stop } = await spawnAnvil(0, flags, 8_453);
  onTestFinished(stop);
  const transport = http(url);
  return {
    client: createPublicClient({ transport }),
    cheats: createTestClient({ mode: "anvil", transport }),
  };
}

it.each([
  [undefined, 1, 30_000, 120],
  [0, 16, 30_000, 120],
  [200, 16, 30_000, 120],
  [2_000, 3, 30_000, 120],
  [12_000, 2, 60_000, 120],
  [30_000, 2, 150_000, 300],
])(
  "with blocks of %s ms, waits for %i confirmations",
  (blockMs, confirmations, relayMs, certificateSeconds) => {
    expect(settingsFor(blockMs)).toMatchObject({ confirmations, relayMs, certificateSeconds });
  },
);

it("lists the chain's USDC, and waits for more blocks where they come by the clock", async () => {
  const { client, cheats } = await startBase(["--block-time", "0.2"]);
  await cheats.setCode({ address: USDC_ON_BASE, bytecode: "0x00" });
  await cheats.mine({ blocks: 3 });
  const { settings, tokens } = await getChainDefaults(client);
  expect(tokens).toEqual({ USDC: USDC_ON_BASE });
  expect(settings.confirmations).toBeGreaterThan(1);
});

it("lists no token that is not there, and waits for no block that may never come", async () => {
  const { client, cheats } = await startBase([]);
  await cheats.mine({ blocks: 3, interval: 0 });
  expect(await getChainDefaults(client)).toMatchObject({ settings: { confirmations: 1 }, tokens: {} });
});
