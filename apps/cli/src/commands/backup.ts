import { statSync } from "node:fs";
import { choosePassphrase, HOW_TO_GIVE } from "@quorate/home/keys/passphrase";
import { homePassphrase } from "@quorate/home/keys/secrets";
import { requireNetwork } from "@quorate/node/operator/context";
import { invalidInput } from "@quorate/protocol";
import { writeBackup } from "../backup/write.ts";
import { count } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

export async function run({ folder, output }: Context, { args: [file] }: Input<[string]>): Promise<void> {
  requireNetwork(folder);
  const passphrase = homePassphrase(folder) ?? choosePassphrase("the backup");
  if (passphrase === undefined)
    throw invalidInput(`A backup holds keys, so it needs a passphrase. ${HOW_TO_GIVE}`);
  const { createdAt, files } = await writeBackup(folder, file, passphrase);
  const { size: bytes } = statSync(file);
  output.result({ file, bytes, createdAt, files }, [
    `Wrote ${count(files.length, "file")} of ${folder} to ${file}, encrypted, in ${count(bytes, "byte")}.`,
    "Keep it on another machine. It holds no PostgreSQL store, and no file from outside the home.",
  ]);
}
