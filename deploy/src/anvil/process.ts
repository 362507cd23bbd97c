import { createRequire } from "node:module";
import { QuorateError } from "@quorate/protocol";
import { startTethered, type Tethered } from "../tether.ts";

export const LOCAL_CHAIN_ID = 31_337;

/** How many of the newest blocks can be read at a pin. */
const STATES_KEPT = 512;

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
export function spawnAnvil(port: number, more: string[] = []): Promise<Tethered> {
  const flags = {
    host: "127.0.0.1",
    port,
    "chain-id": LOCAL_CHAIN_ID,
    hardfork: "prague",
    accounts: 0,
    "prune-history": STATES_KEPT,
    color: "never",
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  return startTethered({ name: "anvil", command: findAnvil(), args: [...args, "--no-cors", ...more] });
}
