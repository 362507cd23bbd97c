import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findDrift, writeFiles } from "../src/folder.ts";

const files = { "a.md": "A\n", "b.md": "B\n", "c.md": "C\n" };

function written() {
  const folder = mkdtempSync(join(tmpdir(), "quorate-reference-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

test("the check notices a stale, a missing and an extra file, and writing mends all three", () => {
  const folder = written();
  writeFileSync(join(folder, "a.md"), "Edited by hand\n");
  rmSync(join(folder, "b.md"));
  writeFileSync(join(folder, "d.md"), "D\n");
  expect(findDrift(folder, files)).toEqual([
    { name: "a.md", fault: "stale" },
    { name: "b.md", fault: "missing" },
    { name: "d.md", fault: "extra" },
  ]);
  writeFiles(folder, files);
  expect(findDrift(folder, files)).toEqual([]);
});

test("hidden files and Windows' line endings are no drift", () => {
  const folder = written();
  writeFileSync(join(folder, ".DS_Store"), "");
  writeFileSync(join(folder, "a.md"), "A\r\n");
  expect(findDrift(folder, files)).toEqual([]);
});
