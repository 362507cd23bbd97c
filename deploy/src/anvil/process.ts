import { createRequire } from "node:module";
import { QuorateError } from "@quorate/protocol";
import { startTethered, type Tethered } from "../tether.ts";
import { createRpc } from "./rpc.ts";

export const LOCAL_CHAIN_ID = 31_337;

/** How many of the newest blocks can be read at a pin. */
const STATES_KEPT = 512;

/**
 * EIP-2935's contract, which is removed. It gains a slot with each block and anvil copies all state for
 * each block, so heartbeats alone would cost hundreds of megabytes. `BLOCKHASH` does not use it.
 */
const BLOCK_HASH_RING = "0x0000F90827F1C53a10cb7A02335B175320002935";

function findAnvil(): string {
  const { platform, arch } = process;
  const name = `@foundry-rs/anvil-${platform}-${arch === "x64" ? "amd64" : arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/anvil${platform === "win32" ? ".exe" : ""}`);
  } catch (cause) {
    throw new QuorateError(
      "unavailable",
      `The local chain needs ${name}, which is not installed. Install again with optional dependencies.`,
      { cause },
    );
  }
}

/** Runs anvil on loopback. It has no funded or unlocked accounts, and web pages cannot call it. */
export async function spawnAnvil(
  port: number,
  more: string[] = [],
  chainId = LOCAL_CHAIN_ID,
): Promise<Tethered> {
  const flags = {
    host: "127.0.0.1",
    port,
    "chain-id": chainId,
    hardfork: "prague",
    accounts: 0,
    "prune-history": STATES_KEPT,
    color: "never",
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const anvil = await startTethered({
    name: "anvil",
    command: findAnvil(),
    args: [...args, "--no-cors", ...more],
  });
  await createRpc(anvil.url).call("anvil_setCode", BLOCK_HASH_RING, "0x");
  return anvil;
}
