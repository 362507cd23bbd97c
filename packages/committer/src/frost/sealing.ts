import { CompactEncrypt, compactDecrypt, generateKeyPair } from "jose";
import { bytesToHex, type Hash } from "viem";
import { type Bytes, bytesOf } from "./share.ts";

// Shares travel as JWE (RFC 7516, RFC 8037): X25519 key agreement, then AES-256-GCM.
const header = { alg: "ECDH-ES", enc: "A256GCM" };

/** A key for one key generation. Its private half cannot be exported, and ends with the process. */
export async function createSealingKey(): Promise<{
  publicKey: Hash;
  open(sealed: string): Promise<Bytes>;
}> {
  const { publicKey, privateKey } = await generateKeyPair(header.alg, { crv: "X25519" });
  const allowed = { keyManagementAlgorithms: [header.alg], contentEncryptionAlgorithms: [header.enc] };
  return {
    publicKey: bytesToHex(new Uint8Array(await crypto.subtle.exportKey("raw", publicKey))),
    open: async (sealed) => new Uint8Array((await compactDecrypt(sealed, privateKey, allowed)).plaintext),
  };
}

/** Encrypts `secret` to the holder of `publicKey`. */
export async function seal(publicKey: Hash, secret: Uint8Array): Promise<string> {
  const key = await crypto.subtle.importKey("raw", bytesOf(publicKey), "X25519", true, []);
  return new CompactEncrypt(secret).setProtectedHeader(header).encrypt(key);
}
