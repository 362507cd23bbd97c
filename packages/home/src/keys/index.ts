import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { type Deployment, QuorateError, sameJson, schema } from "@quorate/protocol";
import type { Address, Hex } from "viem";
import { generatePrivateKey, type PrivateKeyAccount, privateKeyToAccount } from "viem/accounts";
import { z } from "zod";
import { damaged, paths, readHomeJson, writePrivateJson } from "../files.ts";
import { Keystore } from "./keystore.ts";
import { protect, reveal } from "./secrets.ts";

/** The key that commands sign with when nothing points to another. */
export const ORCHESTRATOR_KEY = "orchestrator";

export const DEFAULT_KEY = "owner";

/** Chain IDs are shared and chains are reset, so a deployment is also known by a block and an address. */
const Binding = z.object({ chainId: schema.positive, startBlockHash: schema.hash, registry: schema.address });

const KeyFile = z.object({
  version: z.literal(1),
  address: schema.address,
  privateKey: schema.hash.optional(),
  keystore: Keystore.optional(),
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
    ...protect(home, "privateKey", privateKey),
    deployment: bindingOf(deployment),
  });
}

/** Saves a key, a random one unless it is given, and gives its address. A key of that name is never replaced. */
export function addKey(
  home: string,
  name: string,
  privateKey: Hex | undefined,
  deployment: Deployment,
): Address {
  if (!/^[a-z][a-z0-9-]{0,31}$/.test(name)) {
    const message = "That is not a key's name. Use up to 32 lower-case letters, digits and hyphens.";
    throw new QuorateError("invalid_input", message);
  }
  if (!listKeys(home).includes(name)) saveKey(home, name, privateKey ?? generatePrivateKey(), deployment);
  const { address } = readKey(home, name, deployment).file;
  if (!privateKey || privateKeyToAccount(privateKey).address === address) return address;
  throw new QuorateError(
    "conflict",
    `The key "${name}" is ${address} already. Give the new one another name: quorate keys --add NAME --key-file FILE`,
  );
}

/** Reads a private key from a file or a pipe. Errors quote neither it nor `path`, where a key may have been typed. */
export function readPrivateKey(path: string): Hex {
  try {
    const privateKey = schema.hash.parse(
      readFileSync(path, "utf8")
        .trim()
        .replace(/^(0x)?/, "0x"),
    );
    privateKeyToAccount(privateKey);
    return privateKey;
  } catch {
    const message =
      "--key-file gives no private key. Name a file that holds its 64 hex digits and nothing else.";
    throw new QuorateError("invalid_input", message);
  }
}

export function listKeys(home: string): string[] {
  const files = existsSync(paths.keys(home)) ? readdirSync(paths.keys(home)) : [];
  return files.filter((file) => file.endsWith(".json")).map((file) => file.slice(0, -".json".length));
}

/** The address of the home's key of that name, if it has one. It takes no passphrase. */
export function keyAddress(home: string, name: string): Address | undefined {
  return readHomeJson(paths.key(home, name), KeyFile)?.address;
}

/** The name of the home's key for `address`, if it has one. */
export function findKey(home: string, address: Address): string | undefined {
  return listKeys(home).find((name) => keyAddress(home, name) === address);
}

/** A key's file, checked as far as it can be without a passphrase. */
export function readKey(
  home: string,
  name: string,
  deployment: Deployment,
): { path: string; file: z.output<typeof KeyFile> } {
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
  return { path, file };
}

/** Loads a key to sign for `deployment`, which the caller has checked against the chain that it reaches. */
export function loadKey(home: string, name: string, deployment: Deployment): PrivateKeyAccount {
  const { path, file } = readKey(home, name, deployment);
  const account = privateKeyToAccount(reveal(path, file.privateKey, file.keystore));
  if (account.address !== file.address) throw damaged(path);
  return account;
}

/** Refuses a secret that other users of the machine can read. Windows has no such modes. */
export function requirePrivate(path: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
  if (process.platform !== "win32" && (mode & 0o077) !== 0) {
    throw new QuorateError("forbidden", `Other users can access ${path}. Run: chmod 600 ${path}`);
  }
}
