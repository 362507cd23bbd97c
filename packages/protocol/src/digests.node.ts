// biome-ignore-all lint/correctness/noNodejsModules: only Node resolves `#digests` to this file
// What `digests.ts` gives, from OpenSSL and libsecp256k1. Hashing and recovery are most of a node's work.
import { hash as digest } from "node:crypto";
import secp256k1 from "secp256k1";
import { type Address, type Hash, type Hex, hexToBytes } from "viem";
import { publicKeyToAddress } from "viem/utils";
import { createCache, memo } from "./base/cache.ts";

/** By public key. Most signatures are by the same few executors. */
const addresses = createCache<Address>(1_024);

const parities = new Map([
  [0, 0],
  [1, 1],
  [27, 0],
  [28, 1],
]);

export function sha256Text(text: string): Hash {
  return `0x${digest("sha256", text, "hex")}`;
}

export async function recoverSigner(hash: Hash, signature: Hex): Promise<Address | undefined> {
  try {
    const bytes = hexToBytes(signature);
    const parity = parities.get(bytes[64] ?? -1);
    if (bytes.length !== 65 || parity === undefined) return undefined;
    const key = secp256k1.ecdsaRecover(bytes.subarray(0, 64), parity, hexToBytes(hash), false);
    const hex = `0x${Buffer.from(key).toString("hex")}` as const;
    return memo(addresses, hex, () => publicKeyToAddress(hex));
  } catch {
    // A number out of range, or a point that is not on the curve.
    return undefined;
  }
}
