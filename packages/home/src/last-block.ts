// A command that follows another must see what that one did, even through an RPC with a backend that lags.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import type { Connection } from "@quorate/sdk";
import { noteBlock, onBlockNoted } from "@quorate/sdk/internal";
import { paths } from "./files.ts";

/** Carries the block of a home's last transaction from one command to the next. Nothing depends on the file. */
export function shareLastBlock(folder: string, connection: Connection): void {
  const path = paths.lastBlock(folder);
  try {
    const number = Number(readFileSync(path, "utf8"));
    if (Number.isSafeInteger(number)) noteBlock(connection, number, statSync(path).mtimeMs);
  } catch {
    // No command has sent anything yet.
  }
  onBlockNoted(connection, (number) => {
    try {
      writeFileSync(path, `${number}\n`, { mode: 0o600 });
    } catch {
      // The transaction is mined, and a home that is read-only is no reason to say otherwise.
    }
  });
}
