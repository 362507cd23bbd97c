import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_LISTED_MESSAGES, MAX_READING_LENGTH, sourceFailures } from "@quorate/protocol";
import { expect, onTestFinished, test } from "vitest";
import { answer } from "../src/answer.ts";
import { readMessage } from "../src/folder.ts";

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

test("lets no ID reach outside the folder, or a link, a subfolder or a hidden file within it", async () => {
  const { root, folder, read, list } = given({ "a.txt": "A", ".hidden.txt": "secret", "key.json": "secret" });
  writeFileSync(join(root, "outside.txt"), "secret");
  symlinkSync(join(root, "outside.txt"), join(folder, "link.txt"));
  mkdirSync(join(folder, "old.txt"));
  writeFileSync(join(folder, "old.txt/b.txt"), "secret");

  const names = [
    "../outside.txt",
    "..\\outside.txt",
    join(root, "outside.txt"),
    "../invoices/a.txt",
    "a.txt\0",
  ];
  for (const name of [...names, "link.txt", "old.txt", "old.txt/b.txt", ".hidden.txt", "key.json"]) {
    expect(await read(`invoices/${name}`), name).toEqual(sourceFailures.missing);
  }
  expect((await list()).output.message_ids).toEqual(["invoices/a.txt"]);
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
