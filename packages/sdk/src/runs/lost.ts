import { ETH, type Payment } from "@quorate/protocol";
import { type Address, zeroAddress } from "viem";
import type { At } from "../chain/rpc.ts";
import { getToken } from "../chain/tokens.ts";
import type { Connection } from "../connection.ts";

/** Precompiles, system contracts and 0x…dEaD lie below this. Nobody has their keys. */
const KEYLESS = 2n ** 16n;

/** What a payment's payee is, if it is nobody. Whoever `listed` such a payee means it, except for the first two. */
export async function whereLost(
  connection: Connection,
  { payee, asset }: Payment,
  listed: readonly Address[],
  at: At,
): Promise<string | undefined> {
  if (payee === zeroAddress) return "the zero address";
  if (payee === asset) return "the token's own contract";
  if (listed.includes(payee)) return undefined;
  if (BigInt(payee) < KEYLESS) return "an address that nobody has the key to";
  // A contract that takes the native coin has chosen to. It has no say in a token.
  if (asset === ETH) return undefined;
  if (Object.values(connection.deployment.contracts).includes(payee)) return "a Quorate contract";
  const { decimals } = await getToken(connection, payee, at);
  return decimals === undefined ? undefined : "another token's contract";
}
