import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { countEventTriggers } from "@quorate/committer";
import { paths } from "@quorate/home/files";
import { openDatabase } from "@quorate/host";
import { expect, onTestFinished, test, vi } from "vitest";
import { callsCheck } from "../../src/doctor/calls.ts";
import { commandsOn, scratch } from "../support/binary.ts";
import { home } from "../support/shared.ts";

test("a new trigger is listed with its next slot, and doctor counts the calls of one on an event", async () => {
  const { path, remove } = scratch();
  onTestFinished(remove);
  const { json } = commandsOn(home.folder);
  const file = join(path, "leap.yaml");
  const trigger = '{ name: leap, schedule: "0 9 29 2 *", timezone: Asia/Tokyo, ask: Hello. }';
  const quiet = '{ name: quiet, contract: USDC, event: "Never()", ask: Hello. }';
  writeFileSync(file, `name: leap-year\ntriggers: [${trigger}, ${quiet}]\n`);
  await json("agent", "create", file);
  const next = expect.stringMatching(/-02-29T00:00:00.000Z$/);
  expect(await json("trigger", "list", "leap-year")).toEqual([
    { name: "leap", next, last: null, outcome: null, failures: [], problem: null },
    { name: "quiet", next: null, last: null, outcome: null, failures: [], problem: null },
  ]);

  const database = await openDatabase(paths.store(home.folder, "committer-1"));
  onTestFinished(() => database.destroy());
  await vi.waitFor(async () => expect(await countEventTriggers(database)).toBe(1), 120_000);
  const check = callsCheck(home.connection, { confirmations: 1 }, { eventTriggers: 2 });
  expect(await check.run()).toContain("23,029 calls a day when idle (2,658 of them for 2 event triggers)");
});
