import { fundIfLocal } from "@quorate/home/gas";
import { addKey, listKeys, readKey, readPrivateKey } from "@quorate/home/keys";
import { choosePassphrase, HOW_TO_GIVE } from "@quorate/home/keys/passphrase";
import { encryptSecrets, homePassphrase, isThrowaway } from "@quorate/home/keys/secrets";
import { withLock } from "@quorate/home/lock";
import { openHome } from "@quorate/home/open";
import { invalidInput } from "@quorate/protocol";
import { formatCoin } from "@quorate/sdk/internal";
import { table } from "../output/table.ts";
import type { Context, Input } from "./command.ts";

export async function run(
  context: Context,
  { options: { add, keyFile, encrypt } }: Input<[], { add?: string; keyFile?: string; encrypt?: boolean }>,
): Promise<void> {
  if (keyFile !== undefined && add === undefined)
    throw invalidInput("The key needs a name. Give --add NAME.");
  const { folder, connection } = await openHome(context);
  const { client, deployment } = connection;
  if (encrypt) await withLock(folder, "init", async () => encryptHome(folder));
  if (add !== undefined) {
    const privateKey = keyFile === undefined ? undefined : readPrivateKey(keyFile);
    const address = await withLock(folder, "init", async () => addKey(folder, add, privateKey, deployment));
    await fundIfLocal(connection, address);
  }
  const keys = await Promise.all(
    listKeys(folder).map(async (name) => {
      const { address, keystore } = readKey(folder, name, deployment).file;
      return { name, address, balance: await client.getBalance({ address }), encrypted: !!keystore };
    }),
  );
  context.output.result(
    keys,
    table(
      keys.map((it) => [
        it.name,
        it.address,
        formatCoin(connection, it.balance),
        it.encrypted ? "encrypted" : "",
      ]),
    ),
  );
}

function encryptHome(home: string): void {
  if (isThrowaway(home))
    throw invalidInput("The local network's keys are throwaway, and stay unencrypted. Use another --home.");
  const passphrase = homePassphrase(home) ?? choosePassphrase("the home's keys");
  if (passphrase === undefined) throw invalidInput(`There is no passphrase to encrypt with. ${HOW_TO_GIVE}`);
  encryptSecrets(home, passphrase);
}
