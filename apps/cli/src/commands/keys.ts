import { formatEther } from "viem";
import { fundIfLocal } from "../home/gas.ts";
import { addKey, listKeys, loadKey, readPrivateKey } from "../home/keys.ts";
import { withLock } from "../home/lock.ts";
import { openHome } from "../home/open.ts";
import { invalid } from "../input/invalid.ts";
import { table } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { options: { add, keyFile } }: Input<[], { add?: string; keyFile?: string }>,
): Promise<void> {
  if (keyFile !== undefined && add === undefined) throw invalid("The key needs a name. Give --add NAME.");
  const { folder, connection } = await openHome(context);
  const { client, deployment } = connection;
  if (add !== undefined) {
    const privateKey = keyFile === undefined ? undefined : readPrivateKey(keyFile);
    const address = await withLock(folder, "init", async () => addKey(folder, add, privateKey, deployment));
    await fundIfLocal(connection, address);
  }
  const keys = await Promise.all(
    listKeys(folder).map(async (name) => {
      const { address } = loadKey(folder, name, deployment);
      return { name, address, balance: await client.getBalance({ address }) };
    }),
  );
  context.output.result(
    keys,
    table(keys.map((it) => [it.name, it.address, `${formatEther(it.balance)} ETH`])),
  );
}
