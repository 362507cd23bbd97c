import { storageError } from "@quorate/protocol";
import type { Tethered } from "../tether.ts";
import { openFront } from "./front.ts";
import { type Journal, type JournalEntry, openJournal, unreadable } from "./journal.ts";
import { spawnAnvil } from "./process.ts";
import { createRecorder, type Recorder } from "./recorder.ts";
import { replay } from "./replay.ts";
import { createRpc } from "./rpc.ts";

/**
 * anvil behind a journal. anvil's own `--state` is written on a timer and at a clean exit, so a kill would
 * lose blocks that nodes have already stored.
 */
export async function startDurable(port: number, stateFile: string): Promise<Tethered> {
  const journal = openJournal(stateFile);
  let anvil: Tethered | undefined;
  try {
    const entries = readOrBegin(journal, stateFile);
    const [first] = entries;
    if (first?.kind !== "genesis") throw unreadable(stateFile, "it has no genesis");
    const genesis = ["--timestamp", String(first.timestamp)];
    anvil = await spawnAnvil(0, ["--no-mining", "--order", "fifo", "--no-request-size-limit", ...genesis]);
    const { pid, stop: kill } = anvil;
    const rpc = createRpc(anvil.url);
    await replay(rpc, entries).catch((error) => Promise.reject(unreadable(stateFile, error)));

    const sinceSnapshot = entries.length - 1 - entries.findLastIndex(({ kind }) => kind === "snapshot");
    const recorder = await createRecorder(rpc, journal, sinceSnapshot);
    let failure: unknown;
    // A chain that is ahead of its journal must not go on.
    const write: Recorder["write"] = (call) =>
      recorder.write(call).catch((error) => {
        failure ??= storageError(stateFile, error);
        return kill().then(() => Promise.reject(error));
      });
    const front = await openFront(port, rpc, { ...recorder, write });

    const closed = anvil.exited.then(async () => {
      front.close();
      await recorder.settled().catch(() => {});
      journal.close();
    });
    const exited = closed.then(() => (failure ? Promise.reject(failure) : undefined));
    // Only those who watch for it need to hear why.
    exited.catch(() => {});
    return { url: front.url, pid, exited, stop: () => kill().then(() => closed) };
  } catch (error) {
    await anvil?.stop();
    journal.close();
    throw error;
  }
}

function readOrBegin(journal: Journal, stateFile: string): JournalEntry[] {
  try {
    const entries = journal.read();
    if (entries.length > 0) return entries;
    journal.append({ kind: "genesis", timestamp: Math.floor(Date.now() / 1_000) });
    return journal.read();
  } catch (error) {
    throw unreadable(stateFile, error);
  }
}
