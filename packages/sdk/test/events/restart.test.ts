import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deploy, setBalance, startAnvil } from "@quorate/deploy";
import { createTestClient, createWalletClient, http, parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { expect, onTestFinished, test } from "vitest";
import { createChainClient, followEvents, mintTransaction, sendTransaction } from "../../src/index.ts";

/** The feed reads this many blocks at a time. */
const BLOCKS = 10_000;

test("the feed and its cursors go on after the local chain has restarted without its old empty blocks", async () => {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  const account = privateKeyToAccount(generatePrivateKey());
  let chain: Awaited<ReturnType<typeof startAnvil>>;
  onTestFinished(() => chain.stop().then(() => rmSync(folder, { recursive: true })));
  async function start() {
    chain = await startAnvil({ port: 0, stateFile: join(folder, "chain.db"), heartbeatMs: 0 });
    return createChainClient(chain);
  }
  const cheats = () => createTestClient({ mode: "anvil", transport: http(chain.rpcUrl, { timeout: 0 }) });

  let client = await start();
  await setBalance(client, account.address, parseEther("1"));
  const wallet = createWalletClient({ account, transport: http(chain.rpcUrl) });
  const deployment = await deploy({ client, wallet, parentName: "quorate.eth", registrars: "anyone" });
  // After impersonation the chain is kept as a snapshot, which spares this test a replay of each block.
  await cheats().impersonateAccount(account);

  const read = (options) =>
    Array.fromAsync(followEvents({ client, deployment }, { follow: false, ...options }));
  const mint = (label) =>
    sendTransaction(
      { client, deployment },
      account,
      mintTransaction({ client, deployment }, { label, role: "human", owner: account.address }),
    );
  const eventsOf = (items) =>
    items.flatMap(({ type, cursor: _, ...event }) => (type === "checkpoint" ? [] : { type, ...event }));

  await mint("first");
  await cheats().mine({ blocks: 40 });
  const early = await read();
  await cheats().mine({ blocks: BLOCKS });
  const late = await read({ cursor: early.at(-1).cursor });
  await mint("second");
  await cheats().mine({ blocks: 300 });
  const all = eventsOf(await read());
  const second = all.slice(eventsOf(early).length);
  expect(second).not.toEqual([]);

  await chain.stop();
  client = await start();
  await cheats().mine({ blocks: 40 });
  await expect(client.getBlock({ blockNumber: BigInt(BLOCKS) })).rejects.toThrow("could not be found");
  expect(eventsOf(await read())).toEqual(all);
  for (const items of [early, late])
    expect(eventsOf(await read({ cursor: items.at(-1).cursor }))).toEqual(second);
  expect(eventsOf(await read({ fromBlock: 100 }))).toEqual(second);
}, 240_000);
