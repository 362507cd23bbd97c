import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openJournal } from "../src/anvil/journal.ts";

it("does not call a journal corrupt because there is no room to write", () => {
  const folder = mkdtempSync(join(tmpdir(), "quorate-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "chain.sqlite");
  const genesis = { kind: "genesis", timestamp: 1 };
  const journal = openJournal(file);
  journal.append(genesis);
  journal.close();

  const script = `
    const { openJournal } = await import(${JSON.stringify(new URL("../src/anvil/journal.ts", import.meta.url))});
    try { openJournal(process.argv[1]) } catch ({ code, message }) { console.log(JSON.stringify({ code, message })) }`;
  // The child alone may write no file past one block.
  const limited = [
    "-c",
    'ulimit -f 1; exec "$@"',
    "sh",
    process.execPath,
    "--input-type=module",
    "-e",
    script,
    file,
  ];
  const { code, message } = JSON.parse(spawnSync("sh", limited, { encoding: "utf8" }).stdout);
  expect([code, message]).toEqual(["unavailable", expect.stringMatching(/chain\.sqlite .* full/)]);

  const reopened = openJournal(file);
  expect(reopened.read()).toEqual([genesis]);
  reopened.close();
});
