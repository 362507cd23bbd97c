import { existsSync, readdirSync, statSync } from "node:fs";
import { type Deployment, QuorateError, sameJson, schema } from "@quorate/protocol";
import type { Address, Hex } from "viem";
import { type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { z } from "zod";
import { damaged, paths, readHomeJson, writePrivateJson } from "./files.ts";

/** The key that commands sign with when nothing points to another. */
export const DEFAULT_KEY = "owner";

/** Chain IDs are shared and chains are reset, so a deployment is also known by a block and an address. */
const Binding = z.object({ chainId: schema.positive, startBlockHash: schema.hash, registry: schema.address });

const KeyFile = z.object({
  version: z.literal(1),
  address: schema.address,
  privateKey: schema.hash,
  /** The one deployment that the key signs for. */
  deployment: Binding,
});

function bindingOf({ chainId, startBlockHash, contracts }: Deployment): z.output<typeof Binding> {
  return { chainId, startBlockHash, registry: contracts.AgentRegistry };
}

export function saveKey(home: string, name: string, privateKey: Hex, deployment: Deployment): void {
  const { address } = privateKeyToAccount(privateKey);
  writePrivateJson(paths.key(home, name), {
    version: 1,
    address,
    privateKey,
    deployment: bindingOf(deployment),
  });
}

export function listKeys(home: string): string[] {
  const files = existsSync(paths.keys(home)) ? readdirSync(paths.keys(home)) : [];
  return files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -".json".length));
}

/** The name of the home's key for `address`, if it has one. */
export function findKey(home: string, address: Address): string | undefined {
  return listKeys(home).find((name) => readHomeJson(paths.key(home, name), KeyFile)?.address === address);
}

/** Loads a key to sign for `deployment`, which the caller has checked against the chain that it reaches. */
export function loadKey(home: string, name: string, deployment: Deployment): PrivateKeyAccount {
  const names = listKeys(home);
  const found = names.find((it) => it.toLowerCase() === name.toLowerCase());
  if (!found) {
    // The name is not repeated, since someone may have typed a private key in its place.
    const message = `${home} has no key of that name. Name one of its keys: ${names.join(", ")}.`;
    throw names.length > 0 ? new QuorateError("not_found", message) : damaged(paths.keys(home));
  }
  const path = paths.key(home, found);
  requirePrivate(path);
  const file = readHomeJson(path, KeyFile);
  if (!file) throw damaged(path);
  if (!sameJson(file.deployment, bindingOf(deployment))) {
    throw new QuorateError(
      "wrong_chain",
      `The key ${path} was made for another deployment, on chain ${file.deployment.chainId}. Use a key made for this one.`,
    );
  }
  const account = privateKeyToAccount(file.privateKey);
  if (account.address !== file.address) throw damaged(path);
  return account;
}

/** Refuses a secret that other users of the machine can read. Windows has no such modes. */
export function requirePrivate(path: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
  if (process.platform !== "win32" && (mode & 0o077) !== 0) {
    throw new QuorateError("forbidden", `Other users can reach ${path}. Run: chmod 600 ${path}`);
  }
}
