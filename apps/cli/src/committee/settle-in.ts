import { writeConfig } from "@quorate/home/config";
import { fundIfLocal } from "@quorate/home/gas";
import { addKey } from "@quorate/home/keys";
import { withLock } from "@quorate/home/lock";
import { requireNetwork } from "@quorate/node/operator/context";
import type { Connection } from "@quorate/sdk";
import type { Address } from "viem";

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
