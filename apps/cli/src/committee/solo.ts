import { existsSync } from "node:fs";
import { keyAddress, loadKey } from "@quorate/home/keys";
import { withLock } from "@quorate/home/lock";
import type { Home } from "@quorate/home/open";
import { DEFAULT_PORTS } from "@quorate/node/operator/config";
import { defaultConfigPath, readNodeConfig, writeFirstConfig } from "@quorate/node/operator/file";
import { QuorateError } from "@quorate/protocol";
import { getCommittee } from "@quorate/sdk";
import { coinOf } from "@quorate/sdk/internal";
import { formCommittee } from "./form.ts";
import { createInvitation } from "./invitation.ts";
import { addRoleKey, setDefaults } from "./settle-in.ts";

/** Gives a home all that its owner's agents need: a committee of one, an executor, a relayer and their config. */
export function goSolo(
  { folder: home, connection, signer }: Home,
  progress: (message: string) => void,
): Promise<void> {
  return withLock(home, "solo", async () => {
    const file = defaultConfigPath(home);
    if (existsSync(file)) {
      const committeeId = readNodeConfig(file).committer?.committee;
      const members = committeeId ? (await getCommittee(connection, committeeId)).members : [];
      if (members.length === 1 && members[0]?.account === keyAddress(home, "committer")) return;
      throw new QuorateError("conflict", `${file} is not a solo node's config. Choose another --home.`);
    }
    const { deployment } = connection;
    const member = await addRoleKey(home, connection, "committer");
    const executor = await addRoleKey(home, connection, "executor");
    await addRoleKey(home, connection, "relayer");

    const members = [{ account: member, endpoint: `http://127.0.0.1:${DEFAULT_PORTS.listen}` }];
    const { committeeId } = await formCommittee({
      home,
      connection,
      account: loadKey(home, "committer", deployment),
      invitation: createInvitation(deployment, members),
      signal: new AbortController().signal,
      progress,
    });
    await setDefaults(home, { committeeId, executors: [executor] });
    writeFirstConfig(file, { committeeId, key: "committer", owners: [signer().address], withWorkers: true });
  });
}

export async function soloWarnings({ folder, connection }: Home): Promise<string[]> {
  const address = keyAddress(folder, "relayer");
  if (!address || (await connection.client.getBalance({ address })) > 0n) return [];
  return [`The relayer ${address} has no ${coinOf(connection).symbol} for gas. Send it some.`];
}
