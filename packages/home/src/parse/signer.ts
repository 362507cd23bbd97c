import { invalidInput } from "@quorate/protocol";
import type { Address } from "viem";
import { listKeys, readKey } from "../keys/index.ts";
import type { Home } from "../open.ts";
import { looksLikeAddress, looksLikeName, resolveAddress } from "./address.ts";
import { quote } from "./typed.ts";

/** Who signs: an address, an ENS name, or the name of one of the home's keys. */
export async function resolveSigner({ folder, config, connection }: Home, typed: string): Promise<Address> {
  if (looksLikeName(typed) || looksLikeAddress(typed)) return resolveAddress(connection, typed);
  const names = listKeys(folder);
  const name = names.find((it) => it.toLowerCase() === typed.trim().toLowerCase());
  if (name) return readKey(folder, name, config.deployment).file.address;
  throw invalidInput(
    `${quote(typed)} is neither an address nor a key. Give an address, an ENS name, or one of: ${names.join(", ")}.`,
  );
}
