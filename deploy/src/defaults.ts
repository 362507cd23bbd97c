import { setTimeout as sleep } from "node:timers/promises";
import { Settings } from "@quorate/protocol";
import { type Address, getAddress, type PublicClient } from "viem";
import { eurc, usdc } from "viem/tokens";
import { LOCAL_CHAIN_ID } from "./anvil/process.ts";
import { withMonotonicReads } from "./monotonic.ts";

export type ChainDefaults = { settings: Settings; tokens: Record<string, Address> };

/** A landed block has about this much of the chain on top of it, and always at least one block. */
const COVER_MS = 4_000;

/** Pins are at landed blocks, and most RPCs keep the state of 128. */
const MOST_CONFIRMATIONS = 16;

/** A chain that is slower than this is taken to make blocks only on demand. */
const SLOWEST_BLOCK_MS = 30_000;

/** Timestamps are whole seconds, so a block time is a mean over this many blocks. */
const SAMPLE = 64n;

/** What a new home starts with on the client's chain. It may take a block's time to tell. */
export async function getChainDefaults(given: PublicClient): Promise<ChainDefaults> {
  const client = withMonotonicReads(given);
  const chainId = await client.getChainId();
  const [blockMs, tokens] = await Promise.all([
    chainId === LOCAL_CHAIN_ID ? undefined : measureBlockTime(client),
    findTokens(client, chainId),
  ]);
  return { settings: settingsFor(blockMs), tokens };
}

/** @param blockMs Missing where blocks come only on demand: there, a second confirmation might never come. */
export function settingsFor(blockMs: number | undefined): Settings {
  const usual = Settings.parse({});
  if (blockMs === undefined) return usual;
  const confirmations = Math.min(1 + Math.max(Math.round(COVER_MS / blockMs), 1), MOST_CONFIRMATIONS);
  // A commit may miss two slots before it is mined.
  const relayMs = Math.max(usual.relayMs, Math.ceil((confirmations + 3) * blockMs));
  const certificateSeconds = Math.max(usual.certificateSeconds, Math.ceil((2 * relayMs) / 1_000));
  return { ...usual, confirmations, relayMs, certificateSeconds };
}

/** The mean time between recent blocks, if another then comes unasked. */
async function measureBlockTime(client: PublicClient): Promise<number | undefined> {
  const head = await client.getBlock();
  // A genesis block's time can be anything.
  const span = head.number > SAMPLE ? SAMPLE : head.number - 1n;
  if (span < 1n) return undefined;
  const earlier = await client.getBlock({ blockNumber: head.number - span });
  const blockMs = (Number(head.timestamp - earlier.timestamp) * 1_000) / Number(span);
  if (blockMs > SLOWEST_BLOCK_MS) return undefined;

  const began = Date.now() / 1_000;
  const end = performance.now() + 4 * blockMs + 2_000;
  while (performance.now() < end) {
    await sleep(Math.max(blockMs / 4, 250));
    const { number, timestamp } = await client.getBlock();
    // The head may have come from a backend one block behind, so the next block counts only if it is new.
    if (number > head.number + (timestamp > began ? 0n : 1n)) return blockMs;
  }
  return undefined;
}

/** Circle's own tokens. A private chain may share a public one's ID, and lack them. */
async function findTokens(client: PublicClient, chainId: number): Promise<ChainDefaults["tokens"]> {
  const tokens: ChainDefaults["tokens"] = {};
  for (const [symbol, { addresses }] of Object.entries({ USDC: usdc, EURC: eurc })) {
    const address = (addresses as Record<number, Address>)[chainId];
    if (address && (await client.getCode({ address }))) tokens[symbol] = getAddress(address);
  }
  return tokens;
}
