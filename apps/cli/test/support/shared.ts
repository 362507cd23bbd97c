import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { listKeys } from "@quorate/home/keys";
import { openHome } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { ETH } from "@quorate/protocol";
import { getBalance } from "@quorate/sdk";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { inject } from "vitest";
import { createAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { commandsOn, inChild } from "./binary.ts";

// The `dev` that the command tests share.

const dev = inject("dev");
/** `folder` is for files that a test writes, and is outside the home. */
export const { about, folder } = dev;
export const home = await openHome({ folder: dev.home });
export const { connection } = home;
export const { run, json, failure } = commandsOn(dev.home);
/** The same, each in a process of its own. */
export const apart = commandsOn(dev.home, inChild);

export const newAddress = () => privateKeyToAddress(generatePrivateKey());
export const balanceOf = (holder, asset = ETH) => getBalance(connection, asset, holder);

export function write(text) {
  const path = join(dev.folder, `${crypto.randomUUID().slice(0, 8)}.yaml`);
  writeFileSync(path, text);
  return path;
}

/** Makes an agent without the cost of a process, for a test that is about something else. */
export async function given(text, owner = about.owner) {
  return (await createAgent(home, readAgentFile(write(text)), { owner, unsigned: false })).agent;
}

/** How many transactions the home's keys have sent, the relayer's among them. */
export async function transactionCount() {
  const addresses = await Promise.all(listKeys(home.folder).map((name) => resolveSigner(home, name)));
  const counts = await Promise.all(
    addresses.map((address) => connection.client.getTransactionCount({ address })),
  );
  return counts.reduce((a, b) => a + b);
}
