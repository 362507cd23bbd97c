import { randomBytes, scryptSync } from "node:crypto";
import { QuorateError } from "@quorate/protocol";
import * as OxKeystore from "ox/Keystore";
import { bytesToHex, type Hex } from "viem";
import { z } from "zod";

const digits = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));

/** 32 secret bytes in Ethereum's keystore format, version 3, which other wallets also open. */
export const Keystore = z.object({
  version: z.literal(3),
  id: z.string(),
  crypto: z.object({
    cipher: z.literal("aes-128-ctr"),
    ciphertext: digits(32),
    cipherparams: z.object({ iv: digits(16) }),
    kdf: z.literal("scrypt"),
    // Bounded, so that a damaged file cannot ask for all of the machine's memory.
    kdfparams: z.object({
      dklen: z.literal(32),
      n: z.literal([2 ** 17, 2 ** 18]),
      r: z.literal(8),
      p: z.literal(1),
      salt: digits(32),
    }),
    mac: digits(32),
  }),
});
export type Keystore = z.output<typeof Keystore>;

type Cost = Keystore["crypto"]["kdfparams"];

const derived = new Map<string, Hex>();

/** Node's scrypt gives the same key as ox's, several times sooner. */
function derive(passphrase: string, { n, r, p, dklen, salt }: Cost): Hex {
  const id = `${salt}/${n}/${passphrase}`;
  const cost = { N: n, r, p, maxmem: 256 * n * r };
  const key =
    derived.get(id) ?? bytesToHex(scryptSync(passphrase.normalize(), Buffer.from(salt, "hex"), dklen, cost));
  derived.set(id, key);
  return key;
}

export function encryptSecret(secret: Hex, passphrase: string): Keystore {
  const kdfparams: Cost = { dklen: 32, n: 2 ** 17, r: 8, p: 1, salt: randomBytes(32).toString("hex") };
  const options = { kdf: "scrypt", kdfparams, iv: randomBytes(16) } as const;
  return Keystore.parse(OxKeystore.encrypt(secret, derive(passphrase, kdfparams), options));
}

/** `path` is where the keystore came from. */
export function decryptSecret(keystore: Keystore, passphrase: string, path: string): Hex {
  const key = derive(passphrase, keystore.crypto.kdfparams);
  try {
    return OxKeystore.decrypt(keystore, key);
  } catch {
    throw new QuorateError(
      "unauthenticated",
      `The passphrase does not open ${path}. Give the one that it was made with.`,
    );
  }
}
