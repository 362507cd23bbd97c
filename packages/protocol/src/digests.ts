// The two costly primitives, as any JavaScript runtime can run them. Node takes `digests.node.ts` instead.
import { type Address, type Hash, type Hex, recoverAddress, sha256, stringToBytes } from "viem";

export function sha256Text(text: string): Hash {
  return sha256(stringToBytes(text));
}

/** The key that made an ECDSA signature, or `undefined` if it is malformed. */
export function recoverSigner(hash: Hash, signature: Hex): Promise<Address | undefined> {
  return recoverAddress({ hash, signature }).catch(() => undefined);
}
