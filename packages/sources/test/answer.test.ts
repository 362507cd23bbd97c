import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_LISTED_MESSAGES, MAX_READING_LENGTH, sourceFailures } from "@quorate/protocol";
import { expect, onTestFinished, test, vi } from "vitest";
import { answer } from "../src/answer.ts";
import { listFolder, readMessage } from "../src/folder.ts";

const stamp = { observed_at: "2026-01-01T00:00:00.000Z", permission_scope: "Pay suppliers" };

function given(files) {
  const root = mkdtempSync(join(tmpdir(), "quorate-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const folder = join(root, "invoices");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const ask = async (query) => (await answer({ id: "invoices", folder }, query, stamp)).observation;
  return {
    root,
    folder,
    read: (id) => ask({ kind: "read", id }),
    list: (after) => ask({ kind: "list", id: "invoices", after }),
  };
}

test("gives a message one ID however it is spelt", async () => {
  const { read } = given({ "Cafe\u0301 bill.txt": "Coffee" });
  const output = { source_id: "invoices/Cafe\u0301 bill.txt", text: "Coffee", ...stamp };
  expect(await read("Invoices/CAF\u00c9 BILL.TXT")).toEqual({ ok: true, output });
});

test("lets no ID reach outside the folder, or a link or a hidden file within it", async () => {
  const { root, folder, read, list } = given({ "a.txt": "A", ".hidden.txt": "secret", "key.json": "secret" });
  writeFileSync(join(root, "outside.txt"), "secret");
  symlinkSync(join(root, "outside.txt"), join(folder, "link.txt"));
  mkdirSync(join(folder, "old.txt"));
  writeFileSync(join(folder, "old.txt/b.txt"), "B");
  symlinkSync(root, join(folder, "up"));

  const names = [
    "../outside.txt",
    "..\\outside.txt",
    join(root, "outside.txt"),
    "../invoices/a.txt",
    "a.txt\0",
  ];
  for (const name of [
    ...names,
    "link.txt",
    "old.txt",
    "up/outside.txt",
    "old.txt/../a.txt",
    ".hidden.txt",
    "key.json",
  ]) {
    expect(await read(`invoices/${name}`), name).toEqual(sourceFailures.missing);
  }
  expect((await list()).output).toMatchObject({
    message_ids: ["invoices/a.txt", "invoices/old.txt/b.txt"],
    left_out: { count: 3, names: ["key.json", "link.txt", "up"] },
  });
  expect((await read("invoices/OLD.txt/b.txt")).output.text).toBe("B");
  await expect(readMessage(folder, "up/outside.txt")).rejects.toThrow(/not a file in the folder/);
  await expect(readMessage(folder, "link.txt")).rejects.toThrow(/ELOOP/);
});

test("lists a large folder page by page, and does not read it whole", async () => {
  const names = Array.from({ length: MAX_LISTED_MESSAGES + 1 }, (_, index) => `${1000 + index}.md`);
  const { list, read } = given(Object.fromEntries(names.map((name) => [name, ""])));
  const first = (await list()).output;
  const second = (await list(first.message_ids.at(-1))).output;
  expect([first.more, second.more]).toEqual([true, false]);
  expect([...first.message_ids, ...second.message_ids]).toEqual(names.map((name) => `invoices/${name}`));
  expect(await read("invoices")).toEqual(sourceFailures.tooLong);
});

test("reads a small source whole, with each message under its ID", async () => {
  const { output } = await given({ "b.md": "B", "a.txt": "A" }).read("invoices");
  expect(output).toMatchObject({
    source_id: "invoices",
    text: "# invoices/a.txt\n\nA\n\n# invoices/b.md\n\nB",
  });
});

test("refuses a long text rather than cut it, and says when a file or the folder cannot be read", async () => {
  const { read, folder } = given({ "long.txt": "x".repeat(MAX_READING_LENGTH + 1), "zip.txt": "PK\0" });
  expect(await read("invoices/long.txt")).toEqual(sourceFailures.tooLong);
  expect(await read("invoices/zip.txt")).toEqual(sourceFailures.unreadable);
  rmSync(folder, { recursive: true });
  expect(await read("invoices/long.txt")).toEqual(sourceFailures.closed);
});

test("names a file that cannot be read in its place, and says where each other message lies", async () => {
  const { output } = await given({ "a.txt": "PK\0", "b.md": "Bill", "c.png": "" }).read("invoices");
  expect(output.text).toMatch(/^# invoices\/a.txt\n\n\[This file was not read: .*\]\n\n# invoices\/b.md/);
  expect(output.messages.map((it) => [it.source_id, output.text.slice(it.start, it.end)])).toEqual([
    ["invoices/b.md", "Bill"],
  ]);
  expect(output.left_out.names).toEqual(["c.png"]);
});

test("walks a folder again only when it has changed, and reads a file that was overwritten", async () => {
  const { folder, read } = given({ "a.txt": "One" });
  mkdirSync(join(folder, "2026"));
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => vi.useRealTimers());
  const first = await listFolder(folder);
  expect((await read("invoices/a.txt")).output.text).toBe("One");
  writeFileSync(join(folder, "a.txt"), "Two");
  expect(await listFolder(folder)).toBe(first);
  expect((await read("invoices/a.txt")).output.text).toBe("Two");

  // Past the granularity of the file system's clock.
  await new Promise((resolve) => setTimeout(resolve, 20));
  writeFileSync(join(folder, "2026/b.txt"), "");
  expect((await listFolder(folder)).names).toEqual(["2026/b.txt", "a.txt"]);
});
