import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Hex } from "viem";
import { z } from "zod";
import { readConfig } from "../config.ts";
import { damaged, paths, readHomeJson, writePrivateJson } from "../files.ts";
import { decryptSecret, encryptSecret, Keystore } from "./keystore.ts";
import { choosePassphrase, givenPassphrase, requirePassphrase } from "./passphrase.ts";

// A key's file and a share's file each hold one secret of 32 bytes: as it is, or else as `keystore`.

const SecretFile = z.looseObject({ version: z.literal(1), keystore: Keystore.optional() });

export type SecretFile = {
  path: string;
  field: "privateKey" | "secretShare";
  keystore: Keystore | undefined;
};

export function listSecrets(home: string): SecretFile[] {
  const within = (folder: string, field: SecretFile["field"]): SecretFile[] =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((file) => file.endsWith(".json"))
      .map((file) => join(folder, file))
      .map((path) => ({ path, field, keystore: readHomeJson(path, SecretFile)?.keystore }));
  return [...within(paths.keys(home), "privateKey"), ...within(paths.shares(home), "secretShare")];
}

/** The local network's keys are throwaway, and `dev` must start with no one there to ask. */
export function isThrowaway(home: string): boolean {
  return existsSync(paths.unfinished(home)) || readConfig(home)?.local !== undefined;
}

/** The one passphrase of a home that has any, checked against a file that it opens. */
export function homePassphrase(home: string): string | undefined {
  const { keystore, path = "" } = listSecrets(home).find((it) => it.keystore) ?? {};
  if (!keystore) return undefined;
  const passphrase = requirePassphrase("the home's keys");
  decryptSecret(keystore, passphrase, path);
  return passphrase;
}

/** The fields that hold a new secret. Only a home's first key brings the offer of a passphrase. */
export function protect(home: string, field: SecretFile["field"], secret: Hex): object {
  if (isThrowaway(home)) return { [field]: secret };
  const mayChoose = givenPassphrase() !== undefined || listSecrets(home).length === 0;
  const passphrase =
    homePassphrase(home) ?? (mayChoose ? choosePassphrase("the home's keys, or Enter for none") : undefined);
  return passphrase === undefined ? { [field]: secret } : { keystore: encryptSecret(secret, passphrase) };
}

export function reveal(path: string, plain: Hex | undefined, keystore: Keystore | undefined): Hex {
  if (keystore) return decryptSecret(keystore, requirePassphrase("the home's keys"), path);
  if (plain) return plain;
  throw damaged(path);
}

/** Encrypts each secret that is not yet, and gives how many that was. */
export function encryptSecrets(home: string, passphrase: string): number {
  const plain = listSecrets(home).filter((it) => !it.keystore);
  for (const { path, field } of plain) {
    const { [field]: secret, ...rest }: Record<string, unknown> = readHomeJson(path, SecretFile) ?? {};
    if (typeof secret !== "string" || !/^0x[0-9a-f]{64}$/i.test(secret)) throw damaged(path);
    writePrivateJson(path, { ...rest, keystore: encryptSecret(secret as Hex, passphrase) });
  }
  return plain.length;
}

/** What to tell the owner of a home whose secrets are not all encrypted. */
export function plainSecretsWarning(home: string): string | undefined {
  if (isThrowaway(home) || listSecrets(home).every((it) => it.keystore)) return undefined;
  return "Some of the home's keys are not encrypted. Give them a passphrase: quorate keys --encrypt";
}
