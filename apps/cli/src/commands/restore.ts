import { requirePassphrase } from "@quorate/home/keys/passphrase";
import { restoreBackup } from "../backup/restore.ts";
import { count } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

export async function run({ folder, output }: Context, { args: [file] }: Input<[string]>): Promise<void> {
  const { createdAt, files } = await restoreBackup(folder, file, () => requirePassphrase(file));
  output.result({ home: folder, createdAt, files }, [
    `Restored ${count(files.length, "file")} to ${folder}, as they were at ${createdAt}.`,
    "Make sure that the old node has stopped, since two must not share keys. Then run quorate doctor.",
  ]);
}
