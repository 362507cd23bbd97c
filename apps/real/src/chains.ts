import { setTimeout as sleep } from "node:timers/promises";
import { setBalance } from "@quorate/deploy";
import { spawnAnvil, startTethered } from "@quorate/deploy/testing";
import {
  type Address,
  createPublicClient,
  createTestClient,
  createWalletClient,
  http,
  type PublicClient,
  parseEther,
} from "viem";

/** A chain that makes blocks by the clock, on loopback. */
export type RealChain = {
  url: string;
  /** Straight to the node, for setting up and for checking what happened. */
  client: PublicClient;
  /** Gives an account ETH for gas. */
  fund(address: Address): Promise<void>;
  /** Called once the contracts are there, on a chain that has hurried until then. */
  slowDown?(): Promise<void>;
  stop(): Promise<void>;
};

const PURSE = parseEther("10");

/** More than a free plan has the state of. */
const PAST_BLOCKS = 140;

function connect(url: string): PublicClient {
  return createPublicClient({
    transport: http(url, { timeout: 60_000 }),
    cacheTime: 0,
    pollingInterval: 200,
  });
}

/** geth in dev mode, which has no peers. `amsterdam` turns on the later gas rules, EIP-8037 among them. */
export async function startGeth({
  seconds,
  amsterdam = false,
}: {
  seconds: number;
  amsterdam?: boolean;
}): Promise<RealChain> {
  const command = process.env.QUORATE_TEST_GETH;
  if (!command) throw new Error("No geth is named. Use `npm run test:real`, or set QUORATE_TEST_GETH.");
  const flags = [
    `--dev --dev.period ${seconds} --dev.gaslimit 60000000 --cache 128`,
    "--http --http.addr 127.0.0.1 --http.port 0 --nodiscover --maxpeers 0 --nat none --ipcdisable",
    ...(amsterdam ? ["--override.amsterdam 0"] : []),
  ];
  const args = flags.flatMap((it) => it.split(" "));
  const { url, stop } = await startTethered({ name: "geth", command, args, logLine: /HTTP server started/ });
  const client = connect(url);
  const wallet = createWalletClient({ transport: http(url) });
  return {
    url,
    client,
    async fund(to) {
      const [account] = await wallet.getAddresses();
      await wallet.sendTransaction({ account: account as Address, chain: null, to, value: PURSE });
      // Until its first block, geth answers for any receipt with an error.
      while ((await client.getBalance({ address: to })) < PURSE) await sleep(200);
    },
    stop,
  };
}

/** anvil under a public chain's ID. Unlike geth's, its period can be under a second. */
export async function startAnvilAs(chainId: number, flags: string[]): Promise<RealChain> {
  const { url, stop } = await spawnAnvil(0, flags, chainId);
  return { url, client: connect(url), fund: (address) => setBalance(url, address, PURSE), stop };
}

/**
 * A slow chain that mines at once until `slowDown`, which gives it a past at its true pace. At 12 s a block,
 * deploying would take half of the run.
 */
export async function startSlowChain(chainId: number, seconds: number): Promise<RealChain> {
  const now = (): number => Math.floor(Date.now() / 1_000);
  const chain = await startAnvilAs(chainId, ["--timestamp", String(now() - 2 * PAST_BLOCKS * seconds)]);
  const anvil = createTestClient({ mode: "anvil", transport: http(chain.url) });
  async function slowDown(): Promise<void> {
    for (let age = PAST_BLOCKS; age >= 0; age--) {
      await anvil.setNextBlockTimestamp({ timestamp: BigInt(now() - age * seconds) });
      await anvil.mine({ blocks: 1 });
    }
    await anvil.setIntervalMining({ interval: seconds });
  }
  return { ...chain, slowDown };
}
