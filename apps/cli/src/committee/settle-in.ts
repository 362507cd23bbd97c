import type { Connection } from "@quorate/sdk";
import type { Address } from "viem";
import { writeConfig } from "../home/config.ts";
import { fundIfLocal } from "../home/gas.ts";
import { addKey } from "../home/keys.ts";
import { withLock } from "../home/lock.ts";
import { requireNetwork } from "../node/site.ts";

/** Gives the home a key for a role if it has none, with test ETH on a local chain. */
export async function addRoleKey(home: string, connection: Connection, name: string): Promise<Address> {
  const address = await withLock(home, "init", async () =>
    addKey(home, name, undefined, connection.deployment),
  );
  await fundIfLocal(connection, address);
  return address;
}

/** Makes these what the home's new agents get. */
export function setDefaults(
  home: string,
  defaults: { committeeId: number; executors?: Address[] },
): Promise<void> {
  return withLock(home, "init", async () => writeConfig(home, { ...requireNetwork(home), ...defaults }));
}
