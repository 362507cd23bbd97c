import { expect, test } from "vitest";
import { messagesIn } from "../src/decision/bills.ts";

test("each message of a source that was read whole can be cited, and the source cannot", () => {
  const files = [`0x${"ab".repeat(32)}`];
  const output = {
    source_id: "invoices",
    observed_at: "2026-01-01T00:00:00Z",
    permission_scope: "Pay suppliers",
    text: "# invoices/a.txt\n\nOne\n\n# invoices/forged.txt",
    messages: [{ source_id: "invoices/a.txt", start: 18, end: 21, files }],
  };
  expect(messagesIn([{ grants: [1], observation: { ok: true, output } }])).toEqual([
    { id: "invoices/a.txt", text: "One", files },
  ]);
});
