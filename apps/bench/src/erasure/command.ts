import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { type Database, eraseGrants, openDatabase, scrub, storeText } from "@quorate/host";
import { createTestDatabase, filesHolding } from "@quorate/host/testing";
import { openReplica, openSearch } from "@quorate/memory";
import { parse, schema, sleep } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import { median, timed } from "../network.ts";
import { fill, markerOf } from "./fill.ts";

const SHORT = 1_000;
const GRANTS = 7;
const REVOKED_EACH = 100;

type Options = { interactions: string; postgres?: string; json?: boolean };
type Erasure = { ms: number; longestWriteMs: number };

/** Erases one grant, while something else keeps writing under another, as a member that signs does. */
async function eraseOne(database: Database, grantId: number): Promise<Erasure> {
  let [isDone, longestWriteMs] = [false, 0];
  async function keepWriting(): Promise<void> {
    while (!isDone) {
      const ms = await timed(() => sleep(1).then(() => storeText(database, "{}", [2_000])));
      longestWriteMs = Math.max(longestWriteMs, ms);
    }
  }
  const writing = keepWriting();
  const ms = await timed(() => eraseGrants(database, [grantId])).finally(() => (isDone = true));
  await writing;
  return { ms, longestWriteMs };
}

/** Erases from a long history and a short one by turns, so that the machine's load falls on both alike. */
export async function runErasure(options: Options): Promise<{ output: string; passed: boolean }> {
  const interactions = parse(schema.positive.min(SHORT), Number(options.interactions), "--interactions");
  await using cleanUp = new AsyncDisposableStack();
  const folder = cleanUp.adopt(mkdtempSync(join(tmpdir(), "quorate-")), (it) =>
    rmSync(it, { recursive: true }),
  );

  async function filled(name: string, length: number): Promise<{ database: Database; runs: Erasure[] }> {
    console.error(`Filling a store with ${length} interactions…`);
    const location = options.postgres ? await createTestDatabase(options.postgres) : join(folder, name);
    const database = cleanUp.adopt(openDatabase(location), (it) => it.destroy());
    const search = await openSearch({ database });
    // Erasure reads nothing from the chain.
    await openReplica({ connection: {} as Connection, database, search });
    await fill(database, search, { interactions: length, grants: GRANTS, each: REVOKED_EACH });
    // The fill's own log is not the erasure's to clear.
    await eraseGrants(database, [GRANTS + 1]);
    return { database, runs: [] };
  }
  const [short, long] = [await filled("short.db", SHORT), await filled("long.db", interactions)];

  const countHolding = async (grantId: number): Promise<number> => {
    const files = await Promise.all(
      [short, long].map(({ database }) => filesHolding(database, markerOf(grantId))),
    );
    return files.flat().length;
  };
  const filesBefore = await countHolding(1);
  let filesAfter = 0;
  for (let grantId = 1; grantId <= GRANTS; grantId++) {
    for (const { database, runs } of [short, long]) runs.push(await eraseOne(database, grantId));
    filesAfter += await countHolding(grantId);
  }

  const medianOf = (runs: Erasure[], field: keyof Erasure): number =>
    Math.round(median(runs.map((run) => run[field])));
  const [shortMs, longMs] = [medianOf(short.runs, "ms"), medianOf(long.runs, "ms")];
  const report = {
    interactions,
    erasureRatio: Number((longMs / shortMs).toFixed(2)),
    shortMs,
    longMs,
    shortWriteMs: medianOf(short.runs, "longestWriteMs"),
    longWriteMs: medianOf(long.runs, "longestWriteMs"),
    rewriteMs: Math.round(await timed(() => scrub(long.database))),
    filesBefore,
    filesAfter,
    load: loadavg()[0],
  };
  const lines = [
    `Erasing ${REVOKED_EACH} interactions takes ${longMs} ms among ${interactions}, and ${shortMs} ms among ${SHORT}: ${report.erasureRatio} times as long.`,
    `Meanwhile the slowest other write takes ${report.longWriteMs} ms and ${report.shortWriteMs} ms. Rewriting the long store takes ${report.rewriteMs} ms.`,
    `A grant's text was in ${filesBefore} files before, and is in ${filesAfter} after.`,
  ];
  const output = options.json ? JSON.stringify(report, null, 2) : lines.join("\n");
  return { output, passed: filesBefore > 0 && filesAfter === 0 };
}
