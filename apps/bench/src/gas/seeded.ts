import { concat, type Hash, hexToBytes, keccak256, toHex } from "viem";
import { type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";

// Calldata is priced by the byte, so random keys would move the figures by a few dozen gas in each run.
// These are guessable, and good for nothing but a chain that is thrown away.

export function hashOf(seed: string): Hash {
  return keccak256(toHex(seed));
}

export function accountOf(seed: string): PrivateKeyAccount {
  return privateKeyToAccount(hashOf(seed));
}

/** Stands in for a source of random bytes. */
export function bytesFrom(seed: string): (length?: number) => Uint8Array<ArrayBuffer> {
  let drawn = 0;
  return (length = 32) => {
    const words = Array.from({ length: Math.ceil(length / 32) }, () => hashOf(`${seed} ${drawn++}`));
    return hexToBytes(concat(words)).slice(0, length);
  };
}
